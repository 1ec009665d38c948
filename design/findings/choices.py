"""Which choices are dead, and which dominant? Use points to the suspects, and restricted play decides."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ludograph.analysis.play.usage import Choice
from ludograph.boards.support.errors import listing
from ludograph.design.answers.balance import Restriction
from ludograph.design.findings.bench import Bench, Played
from ludograph.design.findings.going_without import Loss, is_needed, loss_without
from ludograph.design.findings.players import Yardstick
from ludograph.design.findings.readings import MATTERS, Reading
from ludograph.design.findings.uses import REFUSED, REFUSED_BY_SEARCH, TOLERATED, Use, uses
from ludograph.design.views.text.balance_words import part_name, percent
from ludograph.rules.engine.parts import Part
from ludograph.rules.schema import agent_name

_MOST_TESTS, _TEST_GAMES, _SHARE = 8, 5_000, 0.3  # of each kind; for each test; of the budget for all
_MOST_SINGLY = 3  # choices that are shunned, or places that are dead; more are taken together
_SURE = 1.5  # times the error of a gain, as several choices are tried
_DEAD_HARM = 0.05
_BLIND = "greedy sees only one move ahead, so let standing count whatever it brings later."


class Trials:
    """`main` is the play that counts. The `witnesses` are others who play well enough for their choices to matter."""

    def __init__(self, bench: Bench, main: Played, witnesses: Mapping[str, Played], yardstick: Yardstick) -> None:
        assert main.usage
        self._bench, self._main, self._yardstick = bench, main, yardstick
        self._uses = uses(main.usage.choices)
        self._witnesses = {name: uses(each.usage.choices) for name, each in witnesses.items() if each.usage}
        self._name = listing(names := dict.fromkeys(map(agent_name, main.game.agents)))
        self._searches = any(name.startswith("mcts") for name in names)
        self._strategies = set(main.game.rulebook.file.strategies)
        self._is_told = self._strategies.issuperset(names)
        taking = {(each.part.subject, each.action) for each in main.usage.choices if each.action}
        self._actions_taking = Counter(subject for subject, _ in taking)
        self.restrictions: list[Restriction] = []
        self.remarks: list[str] = []

    def readings(self) -> list[Reading]:
        # To move a pawn by the throw is no more a choice than to pass.
        plain = ["actions.pass", *(["actions.move"] if self._main.game.parts.turnings else [])]
        judged = [subject for subject in self._uses if subject not in plain]
        idle = sorted(filter(self._may_be_dead, judged), key=lambda subject: self._uses[subject].liking.value or 0)
        sought = sorted(filter(self._may_be_dominant, judged), key=lambda subject: -self._uses[subject].choice.takers)
        together = [subject for subject in idle if self._uses[subject].is_shunned]
        together = together if len(together) > _MOST_SINGLY else []
        singly = [subject for subject in idle if subject not in together]
        if untested := [*singly[_MOST_TESTS:], *sought[_MOST_TESTS:]]:
            self.remarks.append(f"These may be dead or dominant too, but were not tested: {listing(untested, 8)}.")
        groups, sought = [*filter(None, [together]), *([each] for each in singly[:_MOST_TESTS])], sought[:_MOST_TESTS]
        self._games = self._bench.games(_SHARE / max(len(groups) + len(sought), 2), self._main.work, _TEST_GAMES)
        self._bench.expect(len(groups) + len(sought), 0.98)
        dead = [reading for group in groups for reading in self._dead(group)]
        found = {each.subject for each in dead if each.is_finding}
        sought = [subject for subject in sought if not self._is_the_only_way(self._uses[subject].choice.part, found)]
        return [*(reading for subject in sought for reading in self._dominant(subject)), *self._merged(dead)]

    def _opinions(self, subject: str) -> dict[str, Use]:
        """By agent. The main players' comes first."""
        others = {name: each[subject] for name, each in self._witnesses.items() if subject in each}
        return {self._name: self._uses[subject]} | others

    def _thoughts(self, subject: str) -> list[Use]:
        """A strategy takes what it is told to, and leaves out whatever its author did."""
        told = {*self._strategies, *([self._name] if self._is_told else [])}
        return [use for name, use in self._opinions(subject).items() if name not in told]

    def _may_be_dead(self, subject: str) -> bool:
        own = self._uses[subject]
        if any((use.liking.low or 0) > 1 for use in self._opinions(subject).values()):
            return False
        if self._searches and (own.liking.value or 0) >= TOLERATED:
            return False
        return any(use.is_shunned for use in self._thoughts(subject)) or (own.is_doubted and not self._is_told)

    def _may_be_dominant(self, subject: str) -> bool:
        refusals = [use.refusal.value or 0 for use in self._thoughts(subject)]
        is_sought = self._uses[subject].is_sought(REFUSED_BY_SEARCH if self._searches else REFUSED)
        return is_sought and min(refusals, default=0) <= REFUSED_BY_SEARCH

    def _dead(self, subjects: Sequence[str]) -> Iterator[Reading]:
        """If a player misses none of several, none of them is missed. Otherwise each half is tried."""
        loss, matters = self._without(subjects), self._yardstick.matters
        value, low, high = (each or 0 for each in loss.size)
        if low > 0 and value >= matters / 2:
            if len(subjects) > 1 and len(self.restrictions) < _MOST_TESTS:
                yield from (*self._dead(subjects[: len(subjects) // 2]), *self._dead(subjects[len(subjects) // 2 :]))
            elif len(subjects) > 1:
                self.remarks.append(f"These are seldom taken, but are missed if all are gone: {listing(subjects, 8)}.")
            return
        does_harm = value < -matters / 2 and value + _SURE * loss.size.error < 0
        for subject in subjects:
            is_shunned, name = any(use.is_shunned for use in self._thoughts(subject)), self._name_of(subject)
            why = "good play hardly wants it, and does not miss it" if is_shunned else "a player does better without it"
            blind = [_BLIND] if [*self._opinions(subject)] == ["greedy"] else []
            if is_shunned or does_harm:
                yield Reading(
                    kind="dead",
                    subject=subject,
                    topic=f"{name} is dead",
                    size=loss.size,
                    matters=matters,
                    is_proven=value < matters and high < 3 * matters,
                    harm=_DEAD_HARM,
                    headline=f"{_capital(name)} is dead: {why}.",
                    evidence=" ".join([self._rates(subject), loss.evidence, *blind]),
                    source=loss.result,
                )

    def _dominant(self, subject: str) -> Iterator[Reading]:
        loss, name = self._without([subject]), self._name_of(subject)
        reading = Reading(
            kind="dominant",
            subject=subject,
            topic=f"{name} is dominant",
            size=loss.size,
            matters=self._yardstick.matters,
            claims=_MOST_TESTS,
            harm=min(1, MATTERS * (loss.size.value or 0) / self._yardstick.matters),
            headline=f"{_capital(name)} is dominant: good play takes it when it can, and loses without it.",
            evidence=f"{self._rates(subject)} {loss.evidence}",
            source=loss.result,
        )
        if reading.is_finding and is_needed(self._bench, self._main, self._written(subject)):
            self.remarks.append(f"{_capital(name)} is not called dominant, as there is no game without it.")
        else:
            yield reading

    def _is_the_only_way(self, part: Part, dead: set[str]) -> bool:
        """At a fork whose other ways are dead, the fault is theirs."""
        if part.family != "edges" or not self._main.game.parts.turnings:
            return False
        ways = (each.choice.part for each in self._uses.values() if each.choice.part.family == "edges")
        return all(way == part or way.subject in dead for way in ways if way.names[0] == part.names[0])

    def _without(self, subjects: Sequence[str]) -> Loss:
        loss = loss_without(self._bench, self._main, [*map(self._written, subjects)], self._yardstick, self._games)
        self.restrictions.append(Restriction(subjects, loss.size, self._games))
        return loss

    def _written(self, subject: str) -> str:
        """A card that is not to be played may still be thrown away."""
        return f"{subject} in {self._uses[subject].choice.action}" if self._actions_taking[subject] > 1 else subject

    def _name_of(self, subject: str) -> str:
        return part_name(self._uses[subject].choice.part)

    def _rates(self, subject: str) -> str:
        choice = self._uses[subject].choice
        (first, own), *others = ((name, _taken(use.choice)) for name, use in self._opinions(subject).items())
        rates = [f"{first} takes {own} of its offers", *(f"{name} {rate}" for name, rate in others)]
        return f"Where chance would take {choice.by_chance / choice.offers:.0%}, {listing(rates)}."

    def _merged(self, dead: Sequence[Reading]) -> Iterator[Reading]:
        """Many dead places are one finding about the board."""
        for family in ("actions", "cards", "sites", "edges"):
            members = [each for each in dead if each.subject.startswith(f"{family}.")]
            found = [each for each in members if each.is_finding]
            if family in ("actions", "cards") or len(found) <= _MOST_SINGLY:
                yield from members
                continue
            names = listing((" - ".join(self._uses[each.subject].choice.part.names) for each in found), 12)
            headline = f"{len(found)} {family} are dead, as good play hardly wants or misses them: {names}."
            evidence = f"Take {self._name_of(found[0].subject)}. {found[0].evidence}"
            yield replace(found[0], headline=headline, evidence=evidence)


def _taken(choice: Choice) -> str:
    return percent(choice.rate) + (" (mostly for want of a better move)" if choice.tied > choice.picks / 2 else "")


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
