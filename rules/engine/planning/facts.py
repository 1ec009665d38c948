"""What a plan may rely on: what is true of this game, and what each part of a rule can do."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, TypeGuard

from ludograph.rules.engine.records import Bridge, Lane, Routine, Site, Slot, Span, Square, Thing
from ludograph.rules.engine.shortcuts import Shortcuts
from ludograph.rules.engine.state import State
from ludograph.rules.jit.records import Field, Role
from ludograph.rules.language.terms import (
    Bind,
    Call,
    For,
    Group,
    Members,
    Repeat,
    Rule,
    Spread,
    Term,
    Total,
    Variable,
    Word,
    parts,
    with_parts,
)
from ludograph.rules.language.typecheck import FALSE, TRUE

_BOARD = (Thing, Site, Slot, Bridge, Lane, Span, Square)
_BOARD_LISTS = ("sites", "slots", "bridges", "crossings", "layers", "directions", "opposites", "squares", "all_squares")
_LONG_LISTS = ("sites", "slots", "bridges", "crossings", "squares")
_CHEAP = 12  # reads of memory. They take about as long as one branch that is guessed wrong.


class Facts:
    """`written` has the fields that play changes, and `attributes` the size of each attribute's largest number."""

    def __init__(
        self,
        written: Collection[Field],
        attributes: Mapping[Word, int],
        shortcuts: Shortcuts,
        directions: Collection[str],
    ) -> None:
        self.shortcuts, self.directions = shortcuts, directions
        # Merging sites and adding bridges changes attributes too.
        self.attributes = {} if Slot.field("present") in written or Bridge.field("home") in written else attributes
        board = [*(each for record in _BOARD for each in record.fields().values()), *map(State.field, _BOARD_LISTS)]
        self._fixed = {each for each in board if each.role != Role.SCRATCH and not {each, each.items} & {*written}}

    def is_fixed(self, thing: object) -> bool:
        """Whether it is safe, and gives the same all through play if its variables are the same."""
        words = _words(thing)
        return all(_is_safe(word) and (word in self.attributes or word.kernel.reads <= self._fixed) for word in words)


def is_safe(thing: object) -> bool:
    """Whether it changes nothing and cannot fail, so that it may be worked out sooner, more often or never."""
    return all(map(_is_safe, _words(thing)))


def is_cheap(thing: object) -> bool:
    """Whether it is safe, and to work it out anyway costs less than a branch that is hard to guess."""
    if any(isinstance(each, For) for each in parts(thing)) or not is_safe(thing):
        return False
    kernels = [word.kernel for word in _words(thing)]
    return not any(each.loops for each in kernels) and sum(each.loads for each in kernels) <= _CHEAP


def is_long(loop: For) -> bool:
    """Whether it runs over a whole board. No plan depends on a board's size, so that a new size needs no new code."""
    source = loop.source
    return type(source) in (Spread, Members) or (isinstance(source, Call) and source.word.most in _LONG_LISTS)


def searches(thing: object) -> bool:
    """Whether it is a value that takes a loop over more than a written list."""
    loops = (each for each in parts(thing) if isinstance(each, For))
    return isinstance(thing, Total) and any(not isinstance(each.source, Group) for each in loops)


def is_any(thing: object) -> TypeGuard[Total]:
    """Whether it asks only if there is a way through some clauses."""
    return isinstance(thing, Total) and (thing.how, thing.values.item, thing.default) == ("first", TRUE, FALSE)


def variables_in(thing: object) -> set[Variable]:
    return {each for each in parts(thing) if isinstance(each, Variable)}


def replaced(thing: Any, is_old: Callable[[Any], bool], new: Term) -> Any:
    return new if is_old(thing) else with_parts(thing, lambda part: replaced(part, is_old, new))


def set_by(thing: object) -> Iterator[Variable]:
    """Each variable, as often as it is set."""
    for each in parts(thing):
        if isinstance(each, For | Bind | Repeat):
            yield from each.variables
        elif isinstance(each, Spread):
            yield each.here


def set_again(rule: Rule) -> set[Variable]:
    """The variables that may change while they are in use."""
    return {each for each, times in Counter([rule.me, rule.move, *set_by(rule)]).items() if times > 1}


def _words(thing: object) -> Iterator[Word]:
    return (each.word for each in parts(thing) if isinstance(each, Call))


def _is_safe(word: Word) -> bool:
    runs_rules = Routine.field("function") in word.kernel.reads
    return not (word.can_fail or word.changes or word.pauses or word.kernel.writes or runs_rules)
