"""Rules once they are checked: typed terms, from which `codegen.py` writes a kernel."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, is_dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from ludograph.boards.support.errors import KeyPath
from ludograph.rules.jit.kernels import Kernel

Type = str | tuple["Type", ...]
NUMBER, FRACTION, FLAG, TEXT, PLAYER, NOTHING = "number", "fraction", "condition", "text", "player", "nothing"
BLANKS: dict[Type, Any] = {
    NUMBER: 0,
    FRACTION: Fraction(0),
    FLAG: False,
    TEXT: "",
    PLAYER: 0,
}  # any other type has None


class Place(NamedTuple):
    """Where a term was written."""

    path: KeyPath
    text: str


@dataclass(frozen=True)
class Word:
    """One thing that rules can ask or do. If it has `most`, its kernel gives a list, and the word many values."""

    kernel: Kernel
    takes: tuple[Type, ...]
    gives: Type
    changes: bool = False  # the game, so that it is a statement
    option: str = ""  # names its last argument, a condition that is false unless it is given
    fixed: tuple[int, ...] = ()  # more arguments for the kernel
    most: str = ""  # which of the game's sizes bounds the list
    keep: Word | None = None  # the test for the items that count
    each: Word | None = None  # what it gives of each item

    @property
    def can_fail(self) -> bool:
        return "at" in self.kernel.parameters


@dataclass(frozen=True)
class Constant:
    type: Type
    value: Any
    origin: object = None  # where it was written; a definition that is used twice gives the same constant twice


@dataclass(frozen=True)
class Variable:
    type: Type
    name: str  # made up by the checker, so users' text never reaches generated code


@dataclass(frozen=True)
class Call:
    type: Type
    word: Word
    arguments: tuple[Term, ...]
    place: Place


@dataclass(frozen=True)
class Choice:
    type: Type
    test: Term
    then: Term
    otherwise: Term


@dataclass(frozen=True)
class Group:
    type: Type
    items: tuple[Term, ...]


@dataclass(frozen=True)
class Total:
    """`sum`, `min`, `max` or `span` of the values, or the `first`. It is `default` if there are none."""

    type: Type
    how: str
    values: Values
    default: Term


Term = Constant | Variable | Call | Choice | Group | Total


@dataclass(frozen=True)
class Pairs:
    """Each two different values, once, as (earlier, later)."""

    values: Values


@dataclass(frozen=True)
class Spread:
    """All that can be reached from `start`, nearest first, as (value, distance)."""

    start: Term
    here: Variable
    onward: Values
    number: Word  # numbers the values from 1, up to the size that `number.most` names


@dataclass(frozen=True)
class For:
    variables: tuple[Variable, ...]
    source: Call | Group | Pairs | Spread


@dataclass(frozen=True)
class Only:
    test: Term


@dataclass(frozen=True)
class Bind:
    variables: tuple[Variable, ...]  # several take a tuple apart
    value: Term


Clause = For | Only | Bind


@dataclass(frozen=True)
class Values:
    """A comprehension. It is never stored in a variable, so it needs no memory of its own."""

    clauses: tuple[Clause, ...]
    item: Term


@dataclass(frozen=True)
class Branch:
    test: Term
    then: Block
    otherwise: Block


@dataclass(frozen=True)
class Repeat:
    """The values are listed first, so the body may change the board that they come from."""

    variables: tuple[Variable, ...]
    values: Values
    body: Block


Statement = Bind | Call | Branch | Repeat
Block = tuple[Statement, ...]


@dataclass(frozen=True, eq=False)
class Rule:
    """What the turn machine calls for one player and one move: a value, a list of moves, or a block."""

    me: Variable
    move: Variable
    given: tuple[Bind, ...]  # what the move chose
    body: Term | Values | Block
    place: Place


OUT = Variable(NUMBER, "out")  # in a rule that lists moves, the address for the next


def words_in(rules: Sequence[Rule]) -> set[Word]:
    return {each.word for each in parts(tuple(rules)) if isinstance(each, Call)}


def parts(thing: object) -> Iterator[object]:
    """This and all that it is made of."""
    yield thing
    if isinstance(thing, tuple) and not isinstance(thing, Place):
        for each in thing:
            yield from parts(each)
    elif is_dataclass(thing) and not isinstance(thing, Word | Constant | Variable):
        for field in fields(thing):
            yield from parts(getattr(thing, field.name))
