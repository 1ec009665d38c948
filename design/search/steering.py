"""Steering a search by a brief. A whole `balance` of each candidate would take too long, so its signs stand for it."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ludograph.analysis.result import Estimate, Result
from ludograph.analysis.sampling.batches import Tally
from ludograph.analysis.settings import Settings
from ludograph.design.answers.balance import Balance
from ludograph.design.answers.brief import UNWANTED, Brief
from ludograph.design.findings.bench import BUDGET, MOST_GAMES, Played, as_played
from ludograph.design.findings.survey import of_course, of_table, player_counts
from ludograph.design.findings.uses import REFUSED, uses
from ludograph.design.search.candidates import Candidates, Constraints, Listed, Move, candidates
from ludograph.design.search.judging import play_on
from ludograph.design.search.numbers import number_edits
from ludograph.rules.game import Game

QUICK = BUDGET / 20_000  # the most work in a game of the players that a search picks for itself
_CANDIDATES, _OF_THE_BOARD = 60, 8  # in one elimination
_CHECK = BUDGET / 12  # the work of the games of a full check; an elimination plays about five times those
_FEWEST_GAMES = 900
_AIM = 0.6  # of the size at which a reading matters, so that fresh games will hardly reach that
_CHOICE = 0.1  # a dead or a dominant choice counts as so many games lost


class Seating(NamedTuple):
    players: int
    agents: str | None = None


@dataclass(frozen=True)
class Steering:
    """It plays a candidate. The result's metric UNWANTED says how far that is from having none of those findings."""

    brief: Brief
    seatings: Sequence[Seating]  # the game's own comes first
    thinkers: int | None  # which of them shows dead choices: a strategy takes what it is told to
    found: frozenset[tuple[str, str]]  # the kinds and subjects of the base's findings
    excused: frozenset[str]  # choices that look dead or dominant in the base, and are not

    @classmethod
    def of(cls, base: Balance, brief: Brief, players: int | None) -> "Steering":
        game, kinds = base.game, {each.kind for each in brief.avoided.values()}
        counts = player_counts(game, players) if kinds & {"seat", "role", "broken"} else []
        seatings = [Seating(game.players), *(Seating(count) for count in counts if count != game.players)]
        is_told = {*game.agents} <= {*getattr(game.file, "strategies", ())}
        found = frozenset((each.kind, each.subject) for each in base.findings)
        has_dead = any(kind == "dead" and brief.avoids(kind, subject) for kind, subject in found)
        if needs_thinkers := is_told and has_dead and game.rulebook.ranked:
            seatings.append(Seating(game.players, "greedy"))
        odd = {name for name, use in uses(base.choices).items() if use.life < 1 or use.is_sought(REFUSED)}
        thinkers = -1 if needs_thinkers else None if is_told else 0
        return cls(brief, seatings, thinkers, found, frozenset(odd - {each[1] for each in found}))

    def games(self, base: Balance) -> int:
        return int(min(MOST_GAMES, max(_FEWEST_GAMES, _CHECK / (len(self.seatings) * base.work or 1))))

    def __call__(self, game: Game, before: Tally, games: range, settings: Settings) -> tuple[Result, Tally]:
        runs, tally = [], Tally()
        for at, seating in enumerate(self.seatings):
            own = {name.partition(" ")[2]: sums for name, sums in before.items() if name.startswith(f"{at} ")}
            result, sample = play_on(game.seated(*seating), own, games, replace(settings, closely=game.has_places))
            runs.append(as_played(result, sample))
            tally |= {f"{at} {name}": sums for name, sums in sample.total.items()}
        excesses = [*self._of_readings(runs), *self._of_dominant(runs[0])]
        excesses += () if self.thinkers is None else self._of_dead(runs[self.thinkers])
        excess = sum(each for each in excesses if each > 0) or max(excesses, default=0)
        return replace(runs[0].result, metrics={**runs[0].result.metrics, UNWANTED: Estimate(excess)}), tally

    def propose(self, moves: Sequence[Move], game: Game, rules: Constraints) -> list[Candidates]:
        """The numbers of the cards at fault, then the others, and a few of the board's many edits."""
        subjects = sorted(subject for kind, subject in self.found if self.brief.avoids(kind, subject))
        pools = candidates(game, moves, rules, feet=False)
        chance, board = random.Random(len(game.edits)), []
        for pool in pools:
            board += [pool.edits(at) for at in chance.sample(range(len(pool)), min(len(pool), _OF_THE_BOARD))]
        deletions = candidates(game, [move for move in moves if move[0] == "delete"], rules)
        board = [*(pool.edits(at) for pool in deletions for at in range(len(pool))), *board]
        named = [{*subject.split(".")[1:]} for subject in subjects if subject.startswith(("sites.", "edges."))]
        board.sort(key=lambda edits: not any(names <= {*edits[0].split()} for names in named))
        numbers = [[edit] for edit in number_edits(game, rules, subjects)][
            : _CANDIDATES - min(len(board), _OF_THE_BOARD)
        ]
        return [Listed([*numbers, *dict.fromkeys(map(tuple, board))][:_CANDIDATES])]

    def _of_readings(self, runs: Sequence[Played]) -> Iterator[float]:
        tables = (run for run, seating in zip(runs, self.seatings, strict=True) if not seating.agents)
        for each in (*(reading for run in tables for reading in of_table(run)), *of_course(runs[0])):
            if self.brief.avoids(each.kind, each.subject) and each.size.value is not None:
                yield each.size.value - _AIM * each.matters

    def _of_dead(self, run: Played) -> Iterator[float]:
        """A choice that was dead is still so if it is never on offer."""
        known = uses(run.usage.choices if run.usage else ())
        there = {part.subject for part in run.game.parts.all} if run.usage else set()
        for subject in sorted({*known, *(each for each in there if ("dead", each) in self.found)} - self.excused):
            if self.brief.avoids("dead", subject):
                yield _CHOICE * max(1 - (known[subject].life if subject in known else 0), -1)

    def _of_dominant(self, run: Played) -> Iterator[float]:
        for subject, use in uses(run.usage.choices if run.usage else ()).items():
            is_suspect = ("dominant", subject) in self.found or use.is_sought(REFUSED)
            if is_suspect and self.brief.avoids("dominant", subject) and subject not in self.excused:
                yield _CHOICE * max(1 - (use.refusal.value or 0) / (1.5 * REFUSED), -1)
