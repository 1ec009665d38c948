"""Who plays this game best? Each strategy and built-in agent meets the others."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from ludograph.analysis.play.agents import plays_for_score
from ludograph.analysis.result import Estimate
from ludograph.boards.support.errors import listing
from ludograph.design.answers.balance import Pairing
from ludograph.design.findings.bench import BUDGET, MOST_GAMES, Bench, Played, affordable
from ludograph.design.findings.readings import MATTERS, Reading, difference, shifted
from ludograph.design.views.text.balance_words import percent
from ludograph.rules.game import Game
from ludograph.rules.knowledge.game import KnowledgeGame

_GLANCE, _PILOT_GAMES, _PAIRING_GAMES, _OWN_GAMES = 4, 24, 2_000, 1_200
_PAIRINGS_SHARE, _OWN_SHARE = 0.22, 0.04
_ITERATIONS, _SOUND_SEARCH = (256, 128, 64, 32, 16), 32
# The most work in one game of a search: to be chosen, to play the main games, and to take part at all.
_WELL_WITHIN, AFFORDABLE, _AT_ALL = BUDGET / 4_000, BUDGET / 2_000, BUDGET / 300
HARDLY_EVER = 0.02


class Yardstick(NamedTuple):
    """What tells better play from worse."""

    metric: str
    sign: int = 1  # -1 if less is better
    matters: float = MATTERS


class Field:
    """The agents that can play a game, and how they do against each other.

    Random players come first, and `glimpse` is given their games at once.
    """

    def __init__(self, bench: Bench, game: Game, asked: Sequence[str], glimpse: Callable[[Played], None]) -> None:
        self._bench, self._game = bench, game
        self.strategies = list(getattr(game.file, "strategies", ()))
        self.left_out: list[str] = []
        bench.expect(1, 0.02, "Who can play this game?")
        self.work = {name: self._alike(name, _GLANCE).work for name in self._agents(asked)}
        if "greedy" not in asked and self.work.get("greedy", 0) > _AT_ALL:
            self.left_out.append("greedy does not play, as it would take too long here; --agents greedy insists.")
            del self.work["greedy"]
        bench.expect(len(self.work), 0.1, "How does each kind of player fare?")
        self.own: dict[str, Played] = {}
        for name, work in self.work.items():
            self.own[name] = self._alike(name, self._games(_OWN_SHARE, work, _OWN_GAMES))
            if name == "random":
                glimpse(self.own[name])
        self.yardstick = self._yardstick()
        self._met = {} if self.own["random"].result.together else self._meet()

    @property
    def pairings(self) -> list[Pairing]:
        if self._met:
            pairs = permutations(self.work, 2)
            return [Pairing(a, b, self._share(a, b), self._meeting(a, b).result.games or 0) for a, b in pairs]
        each = self.own.items() if len(self.own) > 1 else ()
        return [Pairing(name, "", own.figure(self.yardstick.metric), own.result.games or 0) for name, own in each]

    def edge(self, agent: str, rival: str) -> Estimate:
        """How much better it does: half the gap between its wins among such rivals, and theirs among its kind."""
        if not self._met:
            ahead = difference(*(self.own[name].figure(self.yardstick.metric) for name in (agent, rival)))
            return shifted(ahead, 0, self.yardstick.sign)
        first, second = self._share(agent, rival), self._share(rival, agent)
        is_one_match = self._meeting(agent, rival) is self._meeting(rival, agent)
        return (first.minus(second) if is_one_match else difference(first, second)).mapped(lambda gap: gap / 2)

    def beats(self, agent: str, rival: str) -> bool:
        value, low, _ = Estimate() if agent == rival or agent not in self.own else self.edge(agent, rival)
        return (value or 0) >= self.yardstick.matters and (low or 0) > 0

    def best(self, most_work: float) -> str:
        """Of those that can play enough games. An agent that thinks comes before a strategy that is as good."""
        able = [name for name, work in self.work.items() if work <= most_work and name != "random"]
        able = [*(able or [name for name in self.work if name != "random"]), "random"]

        def least_beaten() -> str:
            return min(able, key=lambda name: sum(self.beats(other, name) for other in able))

        leader = least_beaten()
        for rival in able if self._met else ():
            is_ahead = rival != leader and (self.edge(rival, leader).value or 0) >= MATTERS
            if is_ahead and not self.beats(rival, leader):  # so much rests on this that it gets a second look
                for pair in [pair for pair in self._met if {*pair} == {rival, leader}]:
                    self._met[pair] = self._bench.play(self._met[pair].game, 3 * (self._met[pair].result.games or 0))
        return least_beaten()

    def readings(self) -> Iterator[Reading]:
        """A stronger built-in agent that beats a weaker one is no finding."""
        for strategy in self.strategies if self._met else ():
            rivals = [name for name in (self.strategies if len(self.strategies) > 1 else self.work) if name != strategy]
            if rivals != ["random"]:
                yield self._of_strategy(strategy, rivals)
        for circle in permutations(self.work, 3) if self._met else ():
            links = [*zip(circle, (*circle[1:], circle[0]), strict=True)]
            if circle[0] == min(circle) and {*circle} & {*self.strategies} and all(self.beats(*each) for each in links):
                yield self._of_circle(links)
                return

    def _of_strategy(self, strategy: str, rivals: Sequence[str]) -> Reading:
        nearest = min(rivals, key=lambda rival: self.edge(strategy, rival).low or 0)
        met = self._meeting(strategy, nearest)
        stronger = [name for name in self.work if name != strategy and self.beats(name, strategy)]
        is_best = all(self.beats(strategy, name) for name in self.work if name != strategy)
        evidence = f"Even against {nearest} it wins {percent(self._share(strategy, nearest))} of games, "
        evidence += f"where a fair share is {(met.figure('win.any').value or 0) / self._game.players:.0%}."
        evidence += f" It loses to {listing(stronger)}, though." if stronger else ""
        return Reading(
            kind="strategy",
            subject=f"strategies.{strategy}",
            topic=f"the strategy {strategy} beats all others",
            size=(size := self.edge(strategy, nearest)),
            matters=MATTERS,
            claims=len(self.strategies),
            harm=(size.value or 0) / (4 if stronger else 1),
            headline=f"The strategy {strategy} beats every other {'way to play' if is_best else 'strategy'}.",
            evidence=evidence,
            source=met.result,
        )

    def _of_circle(self, links: Sequence[tuple[str, str]]) -> Reading:
        weakest = min(links, key=lambda link: self.edge(*link).low or 0)
        shares = listing(f"{a} beats {b} ({percent(self._share(a, b))})" for a, b in links)
        return Reading(
            kind="strategy",
            topic="strategies beat each other in a circle",
            size=self.edge(*weakest),
            matters=MATTERS,
            claims=len(self.work),
            harm=0,
            headline="Ways to play beat each other in a circle.",
            evidence=f"{shares[0].upper()}{shares[1:]}. So none is best, which may be what you want.",
            source=self._meeting(*weakest).result,
        )

    def _agents(self, asked: Sequence[str]) -> list[str]:
        game = self._game
        if isinstance(game, KnowledgeGame):
            thinking = ["least-known", "least-telling"] if game.fits_full_model else []
            return [*dict.fromkeys(["random", *asked, "risky", *thinking])]
        pilot = self._alike("random", _PILOT_GAMES)
        if (pilot.figure("legal_moves.mean").value or 1) == 1:
            return ["random"]
        if not game.rulebook.ranked:
            self.left_out.append("greedy does not play, as the file has no score or standing.")
        search = [] if any(name.startswith("mcts") for name in asked) else self._search(pilot)
        return [
            *dict.fromkeys(["random", *asked, *(["greedy"] if game.rulebook.ranked else []), *search, *self.strategies])
        ]

    def _search(self, pilot: Played) -> list[str]:
        """Each of its playouts is about half a random game."""
        metrics = pilot.result.metrics
        decisions = sum(each.value or 0 for name, each in metrics.items() if name.startswith("actions."))
        work = pilot.work * decisions / 2
        useful = [n for n in _ITERATIONS if n >= 2 * (metrics["legal_moves.mean"].value or 0)] or _ITERATIONS[:1]
        at_least = [n for n in useful if n >= _SOUND_SEARCH and n * work <= _AT_ALL / 2] or useful
        iterations = next((n for n in at_least if n * work <= _WELL_WITHIN), at_least[-1])
        if (metrics["capped"].value or 0) > 0.5:
            self.left_out.append("mcts does not play, as it learns from random games, and most of those never end.")
        elif iterations * work > _AT_ALL:
            self.left_out.append(
                f"mcts does not play, as it would take too long here; --agents mcts:{iterations} insists."
            )
        else:
            return [f"mcts:{iterations}"]
        return []

    def _alike(self, agent: str, games: int) -> Played:
        return self._bench.play(self._game.seated(agents=agent, rotate=False), games, closely=self._game.has_places)

    def _games(self, share: float, work: float, most: int) -> int:
        """These are side questions, so --games scales their share of the work."""
        asked = self._bench.settings.games or MOST_GAMES
        return affordable(share * asked / MOST_GAMES, work, min(asked, math.ceil(most * max(1, asked / MOST_GAMES))))

    def _yardstick(self) -> Yardstick:
        if not self.own["random"].result.together:
            return Yardstick("win.1")
        if self._game.has_places and plays_for_score(self._game.rulebook):
            best = max(abs(each.figure("score.total").value or 0) for each in self.own.values())
            return Yardstick("score.total", 1, MATTERS * (best or 1))
        wins = [own.figure("win.any").value or 0 for own in self.own.values()]
        if min(wins) > 1 - HARDLY_EVER or max(wins) < HARDLY_EVER:  # then it is better to win soon, or to lose late
            shortest = min(own.figure("length.mean").value or 1 for own in self.own.values())
            return Yardstick("length.mean", -1 if min(wins) > HARDLY_EVER else 1, MATTERS * shortest)
        return Yardstick("win.any")

    def _meet(self) -> dict[tuple[str, str], Played]:
        """Each takes every seat in turn, among rivals who are all another. With two players, one match serves both."""
        rivals, names = self._game.players - 1, list(self.work)
        pairs = [(a, b) for a, b in permutations(names, 2) if rivals > 1 or names.index(a) > names.index(b)]
        work = {(a, b): (self.work[a] + rivals * self.work[b]) / (rivals + 1) for a, b in pairs}
        slow = sum(each > BUDGET * _PAIRINGS_SHARE / len(pairs) / _PAIRING_GAMES for each in work.values())
        self._bench.expect(len(pairs), 0.35, "Which way to play is best?")
        return {
            (a, b): self._bench.play(
                self._game.seated(agents=[a, *[b] * rivals], rotate=True),
                self._games(_PAIRINGS_SHARE / max(slow, 4), work[a, b], _PAIRING_GAMES),
            )
            for a, b in pairs
        }

    def _meeting(self, agent: str, rival: str) -> Played:
        return self._met.get((agent, rival)) or self._met[rival, agent]

    def _share(self, agent: str, rival: str) -> Estimate:
        return self._meeting(agent, rival).figure(f"agents.{agent}.win")
