"""Which choices, throws and scores would give a secret away, if they were told.

All is worked out from the rules' text and nothing from a position, since even a silence must not depend on a secret.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from ludograph.rules.engine.narrator import Viewer
from ludograph.rules.engine.records import Routine
from ludograph.rules.engine.rulebook import Rulebook
from ludograph.rules.engine.state import State
from ludograph.rules.engine.words import cards
from ludograph.rules.language.terms import (
    Bind,
    Branch,
    Break,
    Call,
    Constant,
    For,
    Loop,
    Question,
    Repeat,
    Rule,
    Statement,
    Term,
    Variable,
    Word,
    is_pause,
    parts,
    words_in,
)

_PUTTING = (cards.move_card, cards.card_on_top, cards.card_underneath)
_UNTRACEABLE = (cards.zone_of, cards.discards, cards.playable)  # they may reach a hidden zone without naming it


class Discretion:
    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._whole = {cutter.routine: cutter.rule for cutter in book.routines.cut}
        self._puts_back = any(deck.put_back for deck in book.file.decks.values())
        self._readings: dict[Routine, list[tuple[str, bool]]] = {}

    @cached_property
    def actions(self) -> set[int]:
        """The numbers of those that may put something into a secret."""
        return {at for at, rule in self._own_actions.items() if self._flow(rule).hides(rule.body, is_steered=True)}

    @cached_property
    def dice(self) -> set[int]:
        """Likewise of those whose own dice may decide it."""
        return {at for at, rule in self._own_actions.items() if self._flow(rule).hides_what_follows(_throws(rule))}

    @cached_property
    def pauses(self) -> set[Routine]:
        """The parts of rules that wait for an answer or a die which may decide it, or for an answer that shows one."""
        return {
            part
            for cutter in self._book.routines.cut
            for part, pause in cutter.waits.items()
            if _shows_a_secret(pause.value) or self._flow(cutter.rule).hides_what_follows({*pause.variables})
        }

    @cached_property
    def playing(self) -> set[int]:
        """The numbers of the actions that play a card."""
        rules = self._own_actions.items()
        return {at for at, rule in rules if any(word.kernel == cards.play for word in words_in([rule]))}

    def may_know(self, viewer: Viewer, score: Routine, seat: int) -> bool:
        """Whether the viewer sees all that this score of the seat's may rest on."""
        if viewer is None:
            return True
        if score not in self._readings:
            self._readings[score] = [*self._secrets_read(score.rule)]
        return all(_sees(viewer, seen_by, seat if is_own else 0) for seen_by, is_own in self._readings[score])

    def _secrets_read(self, rule: Rule) -> Iterator[tuple[str, bool]]:
        """Who sees each, and whether it is surely that of the player who is scored."""
        calls = [each for each in parts(rule.body) if isinstance(each, Call)]
        counted = [id(call.arguments[0]) for call in calls if call.word.kernel == cards.count_cards]
        for call in calls:
            if id(call) in counted:  # everybody may count a zone
                counted.remove(id(call))
            elif call.word.hidden:
                yield call.word.hidden, call.arguments[:1] == (rule.me,)
            elif call.word.kernel in _UNTRACEABLE and self._book.has_secrets:
                yield "nobody", False

    @cached_property
    def _own_actions(self) -> dict[int, Rule]:
        own = (
            (at, each.do) for at, each in enumerate(self._book.state.actions) if each.name in self._book.file.actions
        )
        return {at: self._whole.get(do, do.rule) for at, do in own}

    def _flow(self, rule: Rule) -> "_Flow":
        return _Flow(rule, puts_back=self._puts_back)


class _Flow:
    """How values pass through the names of one block."""

    def __init__(self, rule: Rule, *, puts_back: bool) -> None:
        self._block, self._puts_back = rule.body, puts_back
        self._steering: set[object] = set()  # the names and words that depend on what is asked about
        self._origins: defaultdict[Variable, list[object]] = defaultdict(list)
        for each in parts(rule.body):
            if isinstance(each, Bind | For | Repeat) and not (isinstance(each, Bind) and each.renews):
                origin = each.value if isinstance(each, Bind) else each.source if isinstance(each, For) else each.values
                for name in each.variables if not is_pause(origin) else ():
                    self._origins[name].append(origin)

    def hides_what_follows(self, sources: set[object]) -> bool:
        """Whether these names or words may decide what goes into a secret, as its value or by a test on the way."""
        self._steering, known = set(sources), 0
        while known < len(self._steering):
            known = len(self._steering)
            if self.hides(self._block, is_steered=False):
                return True
        return False

    def hides(self, block: object, *, is_steered: bool) -> bool:
        """`is_steered` says that it depends on those whether the block runs at all."""
        assert isinstance(block, tuple)
        found = False
        for statement in block:
            head, bodies = _opened(statement)
            is_touched = is_steered or self._depends(head)
            if isinstance(statement, Loop | Repeat) and any(isinstance(each, Break) for each in parts(bodies)):
                is_touched |= any(self._depends(each.test) for each in parts(bodies) if isinstance(each, Branch))
            if is_touched and isinstance(statement, Bind | Repeat) and not is_pause(head):
                self._steering |= {*statement.variables}
            found |= is_touched and any(self._makes_a_secret(each) for each in parts(head) if isinstance(each, Call))
            for body in bodies:
                found |= self.hides(body, is_steered=is_touched)
        return found

    def _depends(self, thing: object) -> bool:
        return any(each in self._steering for each in parts(thing) if isinstance(each, Variable | Word))

    def _makes_a_secret(self, call: Call) -> bool:
        """A card that a player has picked, or chance, is no matter here: the engine knows who has seen it."""
        word = call.word
        if word.kernel in _PUTTING:
            target = call.arguments[1]
            goes_unseen = not isinstance(target, Call) or bool(target.word.hidden) or target.word.kernel in _UNTRACEABLE
        else:
            goes_unseen = word.kernel == cards.show_card or (word.kernel == cards.discard_card and self._puts_back)
        return (word.changes and bool(word.hidden)) or (goes_unseen and self._is_looked_up(call.arguments[0], set()))

    def _is_looked_up(self, card: object, seen: set[Variable]) -> bool:
        """Whether the rule itself may find the card in a hidden zone."""
        for each in parts(card):
            if isinstance(each, Call) and (each.word.hidden or each.word.kernel in _UNTRACEABLE):
                return True
            if isinstance(each, Constant) and each.type == cards.CARD and each.value:
                return True
            if isinstance(each, Variable) and each not in seen:
                seen.add(each)
                if self._is_looked_up(tuple(self._origins[each]), seen):
                    return True
        return False


def _opened(statement: Statement) -> tuple[object, tuple[Sequence[Statement], ...]]:
    """What it works out first, and the blocks inside it."""
    match statement:
        case Branch(test, then, otherwise):
            return test, (then, otherwise)
        case Repeat(_, values, body):
            return values, (body,)
        case Loop(body):
            return (), (body,)
        case Bind(_, value):
            return value, ()
    return statement, ()


def _throws(rule: Rule) -> set[object]:
    return {word for word in words_in([rule]) if State.field("throw") in word.kernel.reads}


def _shows_a_secret(pause: Term) -> bool:
    """As `me.agrees("keep", me.bid)` does, in which nothing is picked."""
    if not isinstance(pause, Question) or pause.values.clauses:
        return False
    return any(isinstance(each, Word) and each.hidden for each in parts(pause.values))


def _sees(viewer: int, seen_by: str, owner: int) -> bool:
    """An owner of 0 may be anybody."""
    if seen_by in ("owner", "others"):
        return bool(viewer and owner) and (viewer == owner) == (seen_by == "owner")
    return str(viewer) in re.findall(r"\d+", seen_by)
