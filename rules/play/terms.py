"""Rules once they are checked: typed terms, which both the interpreter and the compiler read."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, NamedTuple

from ludograph.boards.support.errors import KeyPath

Type = str | tuple["Type", ...]
NUMBER, FLAG, TEXT, PLAYER, NOTHING = "number", "condition", "text", "player", "nothing"
BLANKS: dict[Type, Any] = {NUMBER: 0, FLAG: False, TEXT: "", PLAYER: 0}  # any other type has None


class Place(NamedTuple):
    """Where a term was written."""

    path: KeyPath
    text: str


class Loop(NamedTuple):
    """How the compiled engine runs through a word's values: `item` is made from each {i} of a range."""

    start: str
    stop: str
    step: str = "1"
    item: str = "{i}"


@dataclass(frozen=True)
class Word:
    """One thing that rules can ask or do, with its meaning in both engines."""

    takes: tuple[Type, ...]
    gives: Type
    run: str | Callable[..., Any]  # a method of the reference position, or a function that takes the position first
    code: str | Loop  # {0}, {1} are its arguments, s is the state, and {at} numbers the place for a fault
    most: str = ""  # for a loop: which of the game's sizes bounds it
    keep: Word | None = None  # for a loop: the test for the values that count
    changes: bool = False
    option: str = ""  # names its last argument, a condition that is false unless it is given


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
    number: Word  # gives each value an index below the size that `number.most` names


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
class Routine:
    """What an engine calls: a value, a list of values or a block, for one player and what that player chose."""

    me: Variable
    chosen: tuple[Variable, ...]
    body: Term | Values | Block
    place: Place


def words_in(routines: Sequence[Routine]) -> set[Word]:
    return {each.word for each in parts(tuple(routines)) if isinstance(each, Call)}


def parts(thing: object) -> Iterator[object]:
    """This and all that it is made of."""
    yield thing
    if isinstance(thing, tuple) and not isinstance(thing, Place):
        for each in thing:
            yield from parts(each)
    elif is_dataclass(thing) and not isinstance(thing, Word | Constant | Variable):
        for field in fields(thing):
            yield from parts(getattr(thing, field.name))
