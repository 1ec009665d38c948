"""Which choices are dead, and which dominant? Use points to the suspects, and restricted play decides."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from ludograph.analysis.play.usage import Choice, Usage
from ludograph.analysis.result import Estimate
from ludograph.boards.support.errors import listing
from ludograph.design.answers.balance import Restriction
from ludograph.design.findings.bench import Bench, Played
from ludograph.design.findings.players import Yardstick
from ludograph.design.findings.readings import Reading, difference, shifted
from ludograph.design.views.text.balance_words import part_name, percent
from ludograph.design.views.text.digits import write
from ludograph.rules.engine.parts import Part
from ludograph.rules.restrictions import restricted
from ludograph.rules.schema import agent_name

# As a share of what its peers or chance would give it. A search is noisy, and takes even a useless choice at times.
SHUNNED, _DOUBTED, _TOLERATED = 0.15, 0.6, 0.8
_SELDOM = 0.25  # picks, for each seat that had the offer in a game
REFUSED, _REFUSED_BY_SEARCH = 0.2, 0.55  # of the offers that chance would turn down
_STANDS_OUT = 0.1  # in the rate of picks, or in its takers' wins
_MOST_TESTS, _TEST_GAMES, _SHARE = 4, 5_000, 0.3
_MOST_SINGLY = 3  # dead sites or edges, that each get a finding
_DEAD_HARM = 0.05
_NEVER_JUDGED = ("actions.pass",)


class Use(NamedTuple):
    """A choice, as one kind of player takes it."""

    choice: Choice
    expected: float  # the rate of picks that would mark it as neither liked nor disliked
    peers_rate: float
    peers_win: float

    @property
    def liking(self) -> Estimate:
        return self.choice.rate.mapped(lambda rate: rate / self.expected)

    @property
    def is_shunned(self) -> bool:
        value, _, high = self.liking
        is_seldom = self.choice.picks < _SELDOM * self.choice.faced
        return value is not None and value < SHUNNED and (high or 0) < 2 * SHUNNED and is_seldom

    @property
    def refusal(self) -> Estimate:
        """How often it is turned down, as a share of how often chance would do so."""
        by_chance = 1 - self.choice.by_chance / self.choice.offers
        return shifted(self.choice.rate, -1, -1).mapped(lambda share: share / by_chance)

    def is_sought(self, most_refusal: float) -> bool:
        """If all the cards of a deck are snapped up, that says nothing about one."""
        rate, wins, (refusal, _, high) = self.choice.rate.value or 0, self.choice.takers_win.low or 0, self.refusal
        stands_out = rate > self.peers_rate + _STANDS_OUT or wins > self.peers_win + _STANDS_OUT / 2
        return stands_out and (refusal or 0) <= most_refusal and (high or 0) < (1 + most_refusal) / 2


def uses(choices: Iterable[Choice]) -> dict[str, Use]:
    """By subject. A card is judged where it is first got, and a part by the action that takes the most of its kind."""
    groups: defaultdict[tuple[str, str], defaultdict[tuple[bool, str], list[Choice]]]
    groups, found = defaultdict(lambda: defaultdict(list)), {}
    for choice in (each for each in choices if each.offers and not each.part.is_luck):
        part = choice.part
        if part.family == "actions":
            found[part.subject] = Use(choice, choice.by_chance / choice.offers, 0, 0)
        else:
            groups[part.family, part.names[0] if part.family == "cards" else ""][part.is_held, choice.action].append(
                choice
            )
    for ways in groups.values():
        _, peers = min(ways.items(), key=lambda way: (way[0][0], -sum(each.uses for each in way[1])))
        picks, offers, by_chance, wins, takers = (
            sum(getattr(each, name) for each in peers) for name in ("picks", "offers", "by_chance", "wins", "takers")
        )
        for each in peers if picks else ():
            expected = each.by_chance / each.offers * min(1, picks / by_chance)
            others = (
                (picks - each.picks) / (offers - each.offers or 1),
                (wins - each.wins) / (takers - each.takers or 1),
            )
            found[each.part.subject] = Use(each, expected, *others)
    return found


class Trials:
    """`main` is the play that counts. The `witnesses` are others who play well enough for their choices to matter."""

    def __init__(self, bench: Bench, main: Played, witnesses: Mapping[str, Played], yardstick: Yardstick) -> None:
        assert main.usage
        self._bench, self._main, self._yardstick = bench, main, yardstick
        self._uses, self._witnesses = uses(main.usage.choices), {n: uses(w.usage.choices) for n, w in witnesses.items() if w.usage}
        self._agents = [*map(agent_name, main.game.agents)]
        self._searches = any(name.startswith("mcts") for name in self._agents)
        self._strategies = set(main.game.rulebook.file.strategies)
        self.restrictions: list[Restriction] = []
        self.remarks: list[str] = []

    def readings(self) -> list[Reading]:
        idle, sought = self._idle(), self._sought()
        own = [subject for subject in idle if self._uses[subject].is_shunned]
        singly = [[subject] for subject in idle if subject not in own or len(own) <= _MOST_TESTS][: 2 * _MOST_TESTS]
        groups = [*([own] if len(own) > _MOST_TESTS else []), *singly]
        runs = len(groups) + len(sought)
        self._games = self._bench.games(_SHARE / max(runs, 2), self._main.work, _TEST_GAMES)
        self._bench.expect(runs, 0.98)
        dead = [reading for group in groups for reading in self._dead(group)]
        dominant = [reading for subject in sought for reading in self._dominant(subject, dead)]
        return [*dominant, *_merged(dead, self._uses)]

    @cached_property
    def _judged(self) -> list[str]:
        """To move a pawn by the throw is no more a choice than to pass."""
        plain = [*_NEVER_JUDGED, *(["actions.move"] if self._main.game.parts.turnings else [])]
        return [subject for subject in self._uses if subject not in plain]

    def _opinions(self, subject: str) -> dict[str, Use]:
        """The main players' comes first."""
        others = {name: each[subject] for name, each in self._witnesses.items() if subject in each}
        return {listing(dict.fromkeys(self._agents)): self._uses[subject]} | others

    def _idle(self) -> list[str]:
        """A strategy leaves out whatever its author did, so some player who thinks must shun it."""
        found = []
        for subject in self._judged:
            opinions, (value, _, high) = self._opinions(subject), self._uses[subject].liking
            is_shunned = any(use.is_shunned for name, use in opinions.items() if name not in self._strategies)
            is_doubted = self._searches and (value or 0) < _DOUBTED and (high or 0) < _TOLERATED
            is_liked = any((use.liking.low or 0) > 1 for use in opinions.values())
            if (is_shunned or is_doubted) and not is_liked and not (self._searches and (value or 0) >= _TOLERATED):
                found.append(subject)
        return sorted(found, key=lambda subject: self._uses[subject].liking.value or 0)

    def _sought(self) -> list[str]:
        refusals = _REFUSED_BY_SEARCH if self._searches else REFUSED
        found = [subject for subject in self._judged if self._uses[subject].is_sought(refusals)]
        found.sort(
            key=lambda subject: -self._uses[subject].choice.takers * (self._uses[subject].choice.rate.value or 0)
        )
        if untested := found[2 * _MOST_TESTS :]:
            self.remarks.append(
                f"These are also taken whenever they can be, but were not tested: {listing(untested, 8)}."
            )
        return found[: 2 * _MOST_TESTS]

    def _dead(self, subjects: Sequence[str]) -> Iterator[Reading]:
        """If a player misses none of several, none of them is missed."""
        loss, played, evidence = self._without(subjects)
        matters = self._yardstick.matters
        if (loss.low or 0) > 0 and (loss.value or 0) >= matters / 2:
            if len(subjects) > 1:
                self.remarks.append(f"These are seldom taken, but are missed if all are gone: {listing(subjects, 8)}.")
            return
        for subject in subjects:
            opinions, part = self._opinions(subject), self._uses[subject].choice.part
            shunning = [name for name, use in opinions.items() if use.is_shunned and name not in self._strategies]
            if not (shunning or (loss.high or 0) < 0):  # the noise of a search is proof only if it does harm
                continue
            rates = listing(f"{name} in {percent(use.choice.rate)}" for name, use in opinions.items())
            blind = " greedy sees only one move ahead, so see that standing counts what it brings later."
            is_clear = (loss.value or 0) < matters and (loss.high or 0) < 3 * matters
            yield Reading(
                kind="dead",
                subject=subject,
                topic=f"{part_name(part)} is dead",
                size=loss,
                matters=matters,
                is_proven=is_clear,
                harm=_DEAD_HARM,
                headline=f"{_capital(part_name(part))} is dead: good play hardly takes it, and does not miss it.",
                evidence=(
                    f"Of the times that it is on offer, it is taken by {rates}; by chance it would be "
                    f"{self._uses[subject].choice.by_chance / self._uses[subject].choice.offers:.0%}. {evidence}"
                    + (blind if [*opinions] == ["greedy"] else "")
                ),
                source=played.result,
            )

    def _dominant(self, subject: str, dead: Sequence[Reading]) -> Iterator[Reading]:
        choice = self._uses[subject].choice
        if self._is_the_only_way(choice.part, {each.subject for each in dead if each.is_finding}):
            return
        loss, played, evidence = self._without([subject])
        others = (f"{name} in {percent(use.choice.rate)}" for name, use in self._opinions(subject).items())
        reading = Reading(
            kind="dominant",
            subject=subject,
            topic=f"{part_name(choice.part)} is dominant",
            size=loss,
            matters=self._yardstick.matters,
            claims=2 * _MOST_TESTS,
            harm=min(1, 0.05 * (loss.value or 0) / self._yardstick.matters),
            headline=f"{_capital(part_name(choice.part))} is dominant: good play takes it when it can, and loses without it.",
            evidence=f"Of the times that it is on offer, it is taken by {listing(others)}. {evidence}",
            source=played.result,
        )
        if reading.is_finding and self._is_needed(subject):
            self.remarks.append(
                f"{_capital(part_name(choice.part))} is how the game is played, so it is not called dominant."
            )
        else:
            yield reading

    def _is_the_only_way(self, part: Part, dead: set[str]) -> bool:
        """At a fork whose other ways are dead, the fault is theirs."""
        if part.family != "edges" or not self._main.game.parts.turnings:
            return False
        ways = (each.choice.part for each in self._uses.values() if each.choice.part.family == "edges")
        return all(way == part or way.subject in dead for way in ways if way.names[0] == part.names[0])

    def _is_needed(self, subject: str) -> bool:
        """Whether a game in which all go without it is no game: it does not end, or nobody scores."""
        main, agents = self._main, [restricted(name, [self._written(subject)]) for name in self._agents]
        cap = 3 * int(main.figure("length.q99").value or 100) + 10
        played = self._bench.play(main.game.seated(agents=agents), 24, max_rounds=cap)
        before, after = (each.figure("score.best").value or each.figure("score.total").value for each in (main, played))
        if before and 0 <= (after or 0) / before < 0.05:
            return True
        return (played.figure("win.any").value or 0) < (main.figure("win.any").value or 0) / 2 and (
            not main.result.together or not played.figure("win.any").value
        )

    def _without(self, subjects: Sequence[str]) -> tuple[Estimate, Played, str]:
        """What a player loses by it, the games that show that, and a sentence."""
        main, game, (metric, sign, _) = self._main, self._main.game, self._yardstick
        agents = [restricted(name, map(self._written, subjects)) for name in self._agents]
        what = "it" if len(subjects) == 1 else f"it nor {len(subjects) - 1} others like it"
        if main.result.together:
            played = self._bench.play(game.seated(agents=agents[: len(game.file.rules.agents)]), self._games)
            usual, found = main.figure(metric), played.figure(metric)
            loss = shifted(difference(usual, found), 0, sign)
            aim = {"win.any": "the chance to win", "score.total": "the score", "length.mean": "the mean length"}[metric]
            said = f"With {'no use of' if len(subjects) == 1 else 'neither'} {what}, {aim} is {write(metric, found, decimals=1)}"
            said += f", against {write(metric, usual, decimals=1)}."
        else:
            # Among equals the restricted player takes each seat in turn. Otherwise it is whoever wins the most.
            are_equals = len({*self._agents}) == 1 and self._agents[0] != "optimal"
            rotate = are_equals or (game.file.rules.rotate and "optimal" not in self._agents)
            shares = [
                main.figure(f"agents.{name}.win" if rotate else f"win.{at}") for at, name in enumerate(self._agents, 1)
            ]
            at = max(range(game.players), key=lambda at: shares[at].value or 0)
            lineup = [*self._agents[:at], agents[at], *self._agents[at + 1 :]]
            played = self._bench.play(game.seated(agents=lineup, rotate=rotate), self._games)
            found = played.figure(f"agents.{agents[at]}.win" if rotate else f"win.{at + 1}")
            usual = Estimate(*[(played.figure("win.any").value or 0) / game.players] * 3) if are_equals else shares[at]
            loss = shifted(found, -(usual.value or 0), -1) if are_equals else difference(usual, found)
            said = f"A player who {'never takes' if len(subjects) == 1 else 'takes neither'} {what} wins {percent(found)} of games"
            said += f", where {'a fair share is' if are_equals else 'it would win'} {usual.value or 0:.0%}."
        self.restrictions.append(Restriction(subjects, loss, self._games))
        return loss, played, said

    def _written(self, subject: str) -> str:
        """A card that is not to be played may still be thrown away."""
        return f"{subject} in {self._uses[subject].choice.action}" if self._actions_taking[subject] > 1 else subject

    @cached_property
    def _actions_taking(self) -> Counter[str]:
        choices = self._main.usage.choices if self._main.usage else ()
        return Counter(subject for subject, _ in {(each.part.subject, each.action) for each in choices if each.action})


def _merged(dead: Sequence[Reading], known: Mapping[str, Use]) -> Iterator[Reading]:
    """Many dead places are one finding about the board."""
    for family in ("actions", "cards", "sites", "edges"):
        members = [each for each in dead if each.subject.startswith(f"{family}.")]
        found = [each for each in members if each.is_finding]
        if family in ("actions", "cards") or len(found) <= _MOST_SINGLY:
            yield from members
            continue
        names = listing((" - ".join(known[each.subject].choice.part.names) for each in found), 12)
        headline = f"{len(found)} {family} are dead, as good play hardly takes them and does not miss them: {names}."
        first = part_name(known[found[0].subject].choice.part)
        yield replace(found[0], headline=headline, evidence=f"Take {first}. {found[0].evidence}")


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
