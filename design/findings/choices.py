"""Which choices are dead, and which dominant? Use points to the suspects, and restricted play decides."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from ludograph.boards.support.errors import listing
from ludograph.design.answers.balance import Restriction
from ludograph.design.findings.bench import Bench, Played
from ludograph.design.findings.going_without import Loss, is_needed, loss_without
from ludograph.design.findings.players import Field
from ludograph.design.findings.readings import MATTERS, Reading
from ludograph.design.findings.uses import REFUSED, REFUSED_BY_SEARCH, TOLERATED, Use, uses
from ludograph.design.views.text.balance_words import part_name, percent
from ludograph.rules.engine.parts import Part
from ludograph.rules.schema import agent_name

_MOST_TESTS, _TEST_GAMES, _SHARE = 8, 5_000, 0.3  # of each kind; for each test; of the budget for all
_MOST_SINGLY = 3  # choices that are shunned, or places that are dead; more are taken together
_SURE = 1.5  # times the error of a gain, as several choices are tried
_DISPUTED, _LIKED_BY_WEAKER = 0.6, 1.3  # a refusal, and a liking
_DEAD_HARM = 0.05
_BLIND = "greedy sees only one move ahead, so let standing count whatever it brings later."


class Trials:
    """`main` is the play that counts. Others of the field are witnesses: those who think, and equal strategies."""

    def __init__(self, bench: Bench, main: Played, field: Field) -> None:
        assert main.usage
        self._bench, self._main, self._yardstick = bench, main, field.yardstick
        self._uses = uses(main.usage.choices)
        self._name = listing(names := dict.fromkeys(map(agent_name, main.game.agents)))
        self._searches = any(name.startswith("mcts") for name in names)
        self._strategies = set(field.strategies)
        self._weaker = {other for other in field.own if any(field.beats(name, other) for name in names)}
        unheard = {*names, "random", *(self._weaker & self._strategies)}
        self._witnesses = {n: uses(own.usage.choices) for n, own in field.own.items() if n not in unheard and own.usage}
        self._is_told = self._strategies.issuperset(names)
        thinkers = self._witnesses.keys() - self._strategies
        self._outplays_thinkers = bool(thinkers) and thinkers <= self._weaker
        taking = {(each.part.subject, each.action) for each in main.usage.choices if each.action}
        self._actions_taking = Counter(subject for subject, _ in taking)
        self.restrictions: list[Restriction] = []
        self.remarks: list[str] = []

    def readings(self, show: Callable[[Sequence[Reading]], None]) -> list[Reading]:
        """`show` is given those so far after each trial."""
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
        self._bench.expect(len(groups) + len(sought), 0.98, "Is any choice dead, or dominant?")
        dead: list[Reading] = []
        for group in groups:
            dead += self._dead(group)
            show([*self._merged(dead)])
        found = {each.subject for each in dead if each.is_finding}
        sought = [subject for subject in sought if not self._is_the_only_way(self._uses[subject].choice.part, found)]
        # The only action that is not dead says no more than they do.
        living = [subject for subject in judged if subject.startswith("actions.") and subject not in found]
        dominant: list[Reading] = []
        for subject in sought:
            for each in self._dominant(subject):
                dominant.append(replace(each, harm=_DEAD_HARM / 2) if [subject] == living and found else each)
            show([*dominant, *self._merged(dead)])
        return [*dominant, *self._merged(dead)]

    def _opinions(self, subject: str) -> dict[str, Use]:
        """By agent. The main players' comes first."""
        others = {name: each[subject] for name, each in self._witnesses.items() if subject in each}
        return {self._name: self._uses[subject]} | others

    def _thoughts(self, subject: str) -> list[Use]:
        """A strategy takes what it is told to, and leaves out whatever its author did."""
        told = {*self._strategies, *([self._name] if self._is_told else [])}
        return [use for name, use in self._opinions(subject).items() if name not in told]

    def _is_shunned(self, subject: str) -> bool:
        """A strategy does weigh the parts of an action that it takes. That counts if it is the best player by far."""
        own = self._uses[subject]
        is_judge = own.choice.part.family != "actions" and self._outplays_thinkers
        return any(use.is_shunned for use in self._thoughts(subject)) or (is_judge and own.is_shunned)

    def _may_be_dead(self, subject: str) -> bool:
        own, opinions = self._uses[subject], self._opinions(subject).items()
        if any((use.liking.low or 0) > (_LIKED_BY_WEAKER if name in self._weaker else 1) for name, use in opinions):
            return False
        if own.is_often_forced or (self._searches and (own.liking.value or 0) >= TOLERATED):
            return False
        return self._is_shunned(subject) or (own.is_doubted and not self._is_told)

    def _may_be_dominant(self, subject: str) -> bool:
        own = self._uses[subject]
        refusals = [use.refusal.value or 0 for use in self._thoughts(subject)]
        is_sought = own.is_sought(REFUSED_BY_SEARCH if self._searches else REFUSED)
        equals = (
            use for name, use in self._opinions(subject).items() if name not in {*self._weaker, *self._strategies}
        )
        # A card in hand can wait, so a search is in no hurry to play even the best.
        is_disputed = not own.choice.part.is_held and any((use.refusal.value or 0) > _DISPUTED for use in equals)
        return is_sought and min(refusals, default=0) <= REFUSED_BY_SEARCH and not is_disputed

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
            is_shunned, name = self._is_shunned(subject), self._name_of(subject)
            why = "a player does better without it" if does_harm else "good play hardly wants it, and does not miss it"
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
                    evidence=" ".join([self._rates(subject), loss.evidence, *self._instead(subject), *blind]),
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
        if reading.is_finding and (peer := self._like_it(subject, loss)):
            self.remarks.append(
                f"{_capital(name)} is not called dominant, as {self._name_of(peer)} is missed about as much."
            )
        elif (
            reading.is_finding
            and not subject.startswith("cards.")
            and is_needed(self._bench, self._main, self._written(subject))
        ):
            self.remarks.append(f"{_capital(name)} is not called dominant, as there is no game without it.")
        else:
            yield reading

    def _like_it(self, subject: str, loss: Loss) -> str:
        """To go without any card costs something, and clogs a hand. So the best ordinary one is tried too."""
        part, own = (choice := self._uses[subject].choice).part, choice.takers_win.low or 0
        deck = {name: use.choice for name, use in self._uses.items() if use.choice.part[:1] == ("cards",) == part[:1]}
        peers = {name: each for name, each in deck.items() if each.part.names[0] == part.names[0] and name != subject}
        # Chance fills a hand, so there its takers' wins do show cause.
        if part.is_held and all(own > (each.takers_win.value or 0) + MATTERS for each in peers.values()):
            return ""
        if not (ordinary := [name for name in peers if not self._may_be_dominant(name)]):
            return ""
        peer = max(ordinary, key=lambda name: peers[name].picks)
        tried = next((each.loss for each in self.restrictions if each.subjects == [peer]), None)
        usual = (tried or self._without([peer]).size).value or 0
        return peer if (loss.size.value or 0) < 2 * usual + self._yardstick.matters else ""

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
        _, *others = self._opinions(subject).items()
        rates = [f"{self._name} takes {percent(choice.rate)} of its offers"]
        rates += [
            f"{name} takes {percent(use.choice.rate)}"
            for name, use in others
            if name not in self._weaker or use.is_shunned
        ]
        tied = f" {self._name} mostly takes it in a tie." if choice.tied > choice.picks / 2 else ""
        return f"Where chance would take {choice.by_chance / choice.offers:.0%}, {listing(rates)}.{tied}"

    def _instead(self, subject: str) -> list[str]:
        """An action may be dead because another is too good."""
        actions = [use.choice for use in self._uses.values() if use.choice.part.family == "actions"]
        most = max(actions, key=lambda each: each.picks) if subject.startswith("actions.") else None
        return [f"The action that is picked most is {most.action}."] if most else []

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
            yield replace(found[0], headline=headline, evidence=evidence, also=tuple(e.subject for e in found[1:]))


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
