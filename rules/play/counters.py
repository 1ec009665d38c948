"""Bounded counters: the game's, each player's, or one on each part of a board."""

from collections.abc import Hashable, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError
from ludograph.rules.expressions import Scope, whole
from ludograph.rules.play import faults
from ludograph.rules.play.faults import Fault
from ludograph.rules.play.terms import BLANKS, NOTHING, NUMBER, PLAYER, Type, Word
from ludograph.rules.play.vocabulary import Vocabulary
from ludograph.rules.schema import FileTable, Whole

Bound = Annotated[Whole, Field(ge=-limits.PLAY_NUMBER, le=limits.PLAY_NUMBER)]


class Counter(FileTable):
    """A change that would pass a bound stops at it."""

    of: Literal["game", "player"] = "game"
    start: Any = 0  # for a player's counter, it may be a list by seat
    min: Bound = 0
    max: Bound = 1_000

    @property
    def type(self) -> Type:
        return NUMBER

    @property
    def span(self) -> tuple[int, int]:
        """The least and the most in the compiled engine."""
        return (self.min, self.max) if self.type == NUMBER else (0, limits.STATE)

    @model_validator(mode="after")
    def _check_bounds(self) -> Self:
        if self.min > self.max:
            raise LudographError(f"min, {self.min}, is above max, {self.max}; lower it, or raise max.", ("min",))
        return self

    def written_start(self, seat: int) -> object:
        if not isinstance(self.start, list):
            return self.start
        if self.of != "player" or len(self.start) < seat:
            remedy = "only a player's counter takes a list, with a value for each seat"
            raise LudographError(f"the list of starts does not fit; {remedy}.", ("start",))
        return self.start[seat - 1]

    def number(self, written: object, parameters: Scope) -> int:
        if not self.min <= (number := whole(written, parameters)) <= self.max:
            problem = f"the counter starts at {number}, outside {self.min} to {self.max}"
            raise LudographError(f"{problem}; change start, min or max.", ("start",))
        return number

    def clamped(self, value: Any) -> Any:
        return min(max(value, self.min), self.max) if self.type == NUMBER else value


Counts = dict[tuple[str, Hashable], Any]  # by counter and holder; the game is holder 0


def add_counters(vocabulary: Vocabulary, counters: Mapping[str, Counter]) -> None:
    """Those of the game and of players. Each counter has its own column, in the order of the file."""
    limits.within(len(counters), limits.FIELDS, "counters")
    for column, (name, counter) in enumerate(counters.items()):
        if counter.of in ("game", "player"):
            known: dict[str, Any] = vocabulary.names if counter.of == "game" else vocabulary.attributes[PLAYER]
            check_free(name, known)
            known[name], setter = _words(name, counter, column)
            vocabulary.setters[known[name]] = setter


def check_free(name: str, known: Mapping[str, Any]) -> None:
    if name in known or name == "me" or not name.isidentifier():
        remedy = "use letters, digits and underscores, and no word that rules already have"
        raise LudographError(f"a counter cannot be called {name}; {remedy}.", ("counters", name))


def _words(name: str, counter: Counter, column: int) -> tuple[Word, Word]:
    takes: tuple[Type, ...]

    def put(position: Any, *arguments: Any) -> None:
        *holder, value = arguments
        if holder == [0]:
            raise Fault(faults.NOTHING_THERE)
        position.counts[name, sum(holder)] = counter.clamped(value)

    def get(position: Any, seat: int = 0) -> Any:
        return position.counts.get((name, seat), BLANKS.get(counter.type))

    if counter.of == "game":
        takes, address, holder, value = (), f"s[h.COUNTERS] + {column}", "1", "{0}"
    else:
        takes, address, holder, value = (PLAYER,), f"s[h.COUNTERS] + {{0}} * s[h.COUNTER_ROW] + {column}", "{0}", "{1}"
    setting = f"m.count(s, {holder}, {address}, {column}, {value}, {{at}})"
    return Word(takes, counter.type, get, f"s[{address}]"), Word(
        (*takes, counter.type), NOTHING, put, setting, changes=True
    )
