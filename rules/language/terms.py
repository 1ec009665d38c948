"""Rules once they are checked: typed terms, from which `codegen.py` writes a kernel."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields, is_dataclass
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple, cast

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
    pauses: bool = False  # it puts steps on the agenda, and what it gives comes when they are done
    only_waits: bool = False  # its pause leaves the game as it was
    renews: bool = False  # it gives its first argument as that is now, and a name for that follows suit
    guard: Word | None = None  # whether a player may see what it reads: it takes the first arguments, and the player
    hidden: str = ""  # the `seen_by` of the counter or zone that it names, unless all see that
    names: str = ""  # what the texts are that it takes or gives, among the vocabulary's `named`
    total_of: str = ""  # the type as which its argument takes a [ ], to give one part of this total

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
    shift: Term | None = None  # it is added to the word's fixed numbers, to pick one of a row of counters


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
class Row(Group):
    """Counters by kind, such as a player's goods of each colour."""

    kinds: tuple[str | int, ...] = ()


@dataclass(frozen=True)
class Total:
    """`sum`, `min`, `max`, `span` or `union` of the values, or the `first`. It is `default` if there are none."""

    type: Type
    how: str
    values: Values
    default: Term


@dataclass(frozen=True)
class Tally(Total):
    """The sum of a list of variables, which a [ ] can still pick from."""

    @property
    def items(self) -> Group:
        return cast(Group, cast(For, self.values.clauses[0]).source)


@dataclass(frozen=True)
class Question:
    """A player picks one of the moves that the values list. It gives that move, or a pass if there is none."""

    type: Type
    player: Term
    values: Values
    optional: bool  # whether they may pass anyway
    name: str  # as the move is called
    chosen: tuple[tuple[str, Type], ...]  # the name and type of each thing that it chooses
    place: Place


Term = Constant | Variable | Call | Choice | Group | Total | Question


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
class Line(Spread):
    """A spread with at most one step from each value. It gives just the values, and not its start."""

    is_simple: bool = False  # whether it can meet itself nowhere but at its start


@dataclass(frozen=True)
class Listed:
    """The values, which are all listed before the first is used."""

    values: Values


@dataclass(frozen=True)
class Members:
    """Those of a set of bits, from the lowest."""

    bits: Term
    lowest: Word  # it gives the first member, of so many as `lowest.most` names


@dataclass(frozen=True)
class For:
    variables: tuple[Variable, ...]
    source: Call | Group | Pairs | Spread | Listed | Members


@dataclass(frozen=True)
class Only:
    test: Term
    is_built_in: bool = False  # such as that a site is still on the map


@dataclass(frozen=True)
class Sieve(Only):
    """A last filter that needs no branch: the item may be worked out anyway, and is kept if the test holds."""


@dataclass(frozen=True)
class Bind:
    variables: tuple[Variable, ...]  # several take a tuple apart
    value: Term
    renews: bool = False  # the name of a thing that has moved


Clause = For | Only | Bind


@dataclass(frozen=True)
class Values:
    """A comprehension. It is never stored in a variable, so it needs no memory of its own."""

    clauses: tuple[Clause | Statement, ...]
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


@dataclass(frozen=True)
class Loop:
    """Again and again, until a `Break`. Its body must see to it that one comes."""

    body: Block


@dataclass(frozen=True)
class Break:
    pass


Statement = Bind | Call | Branch | Repeat | Loop | Break
Block = tuple[Statement, ...]


@dataclass(frozen=True, eq=False)
class Rule:
    """What the turn machine calls for one player and one move: a value, a list of moves, or a block."""

    me: Variable
    move: Variable
    given: tuple[Bind, ...]  # what the move chose
    body: Term | Values | Block
    place: Place
    sifted_by: Word | None = None  # it takes the start and end of the moves that were listed, and gives a new end


OUT = Variable(NUMBER, "out")  # in a rule that lists moves, the address for the next


def words_in(rules: Sequence[Rule]) -> set[Word]:
    return {each.word for each in parts(tuple(rules)) if isinstance(each, Call)}


def pauses(thing: object) -> bool:
    """Whether chance or a player may have to act in the middle of it."""
    return any(is_pause(each) for each in parts(thing))


def changes_game(thing: object) -> bool:
    """Whether what is read before it and after it may differ."""
    words = (each.word for each in parts(thing) if isinstance(each, Call))
    return any(word.changes or (word.pauses and not word.only_waits) for word in words)


def is_pause(thing: object) -> bool:
    return isinstance(thing, Question) or (isinstance(thing, Call) and thing.word.pauses)


def free_variables(thing: object) -> list[Variable]:
    """Those that it uses and does not set."""
    pieces = list(parts(thing))
    setting = (
        each for each in pieces if isinstance(each, For | Repeat) or (isinstance(each, Bind) and not each.renews)
    )
    own = {variable for each in setting for variable in each.variables}
    own |= {each.here for each in pieces if isinstance(each, Spread)}
    return [*dict.fromkeys(each for each in pieces if isinstance(each, Variable) and each not in own)]


def shape_of(thing: object) -> tuple[object, ...]:
    """Equal for two that differ only in the names of their variables."""
    names: dict[Variable, int] = {}

    def own(part: object) -> object:
        if isinstance(part, Variable):
            return names.setdefault(part, len(names)), part.type
        if isinstance(part, tuple) and not isinstance(part, Place):
            return len(part)
        return part if isinstance(part, Word | Constant) or not is_dataclass(part) else type(part)

    return tuple(map(own, parts(thing)))


def parts(thing: object) -> Iterator[object]:
    """This and all that it is made of."""
    waiting = [thing]
    while waiting:
        yield (each := waiting.pop())
        if type(each) is tuple:
            waiting += reversed(each)
        else:
            for name in _made_of(type(each)):  # type: ignore[arg-type]
                waiting.append(getattr(each, name))


def own_parts(thing: Any) -> Sequence[Any]:
    return thing if type(thing) is tuple else [getattr(thing, name) for name in reversed(_made_of(type(thing)))]  # type: ignore[arg-type]


def with_parts(thing: Any, change: Callable[[Any], Any]) -> Any:
    """It, with each of its own parts changed, from the first."""
    if type(thing) is tuple:
        return tuple(map(change, thing))
    return type(thing)(*map(change, own)) if (own := own_parts(thing)) else thing


@cache
def _made_of(kind: type) -> list[str]:
    """Its fields, from the last."""
    is_whole = not is_dataclass(kind) or issubclass(kind, Word | Constant | Variable)
    return [] if is_whole else [field.name for field in reversed(fields(kind))]
