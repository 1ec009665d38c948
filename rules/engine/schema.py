"""The tables that tracks and maps share."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, ConfigDict, Field, ValidationInfo, model_validator

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown
from ludograph.rules.expressions import whole
from ludograph.rules.language.terms import FLAG
from ludograph.rules.schema import FileTable, Flag, GameFile, Listed, Roll, Seating, Whole, written_as


def _as_text(value: object) -> object:
    return str(value).lower() if isinstance(value, int) else value


Text = Annotated[
    str, BeforeValidator(_as_text, json_schema_input_type=str | int | bool)
]  # of a rule; true and 3 need no quotes
# A rule or, where there is a throw, also a roll, a card's name or a list.
Condition = Annotated[Any, written_as(str | int | bool | list[Any])]
Bound = Annotated[Whole, Field(ge=-limits.PLAY_NUMBER, le=limits.PLAY_NUMBER)]


def _read_sight(written: object) -> object:
    seats = written if isinstance(written, list) else [written]
    if written in ("all", "owner", "others", "nobody"):
        return written
    if not (seats and all(type(seat) is int and 1 <= seat <= limits.SEATS for seat in seats)):
        raise LudographError(
            f'cannot read {shown(written)}; write "all", "owner", "others", "nobody", or seats: [1, 2].'
        )
    return tuple(seats)


def _read_kinds(written: object, info: ValidationInfo) -> object:
    names = isinstance(written, list) and all(isinstance(each, str) and each for each in written)
    kinds = written if isinstance(written, list) else range(min(whole(written, info.context or {}), limits.FIELDS + 1))
    if (isinstance(written, list) and not names) or not 2 <= len(kinds) <= limits.FIELDS or len({*kinds}) < len(kinds):
        remedy = f'list 2 to {limits.FIELDS} different names, such as ["red", "blue"], or give their number'
        raise LudographError(f"cannot count by {shown(written)}; {remedy}.")
    return tuple(kinds)


_SIGHT = Literal["all", "owner", "others", "nobody"] | int | list[int]
Sight = Annotated[Any, BeforeValidator(_read_sight, json_schema_input_type=_SIGHT)]


class Hidable(FileTable):
    of: str = "game"
    seen_by: Sight = "all"

    def viewers(self, owner: int) -> int:
        """A bit for each seat that sees it."""
        if isinstance(self.seen_by, tuple):
            return sum(1 << seat for seat in {*self.seen_by})
        return {"all": -1, "nobody": 0, "owner": 1 << owner, "others": ~(1 << owner)}[self.seen_by]

    @property
    def hidden(self) -> str:
        return "" if self.seen_by == "all" else str(self.seen_by)

    @model_validator(mode="after")
    def _check_owner(self) -> Self:
        if self.seen_by in ("owner", "others") and self.of != "player":
            remedy = 'add of = "player", or name the seats that see it'
            raise LudographError(
                f"only what a player has can be seen by {shown(self.seen_by)}; {remedy}.", ("seen_by",)
            )
        return self


class CounterTable(Hidable):
    """A change that would pass a bound stops at it."""

    of: Literal["game", "player"] = "game"
    holds: Literal["number", "flag", "text", "player"] = "number"
    by: Annotated[tuple[Any, ...], BeforeValidator(_read_kinds, json_schema_input_type=int | str | list[str])] = ()
    start: Any = 0  # it may be a table by kind and, for a player's counter, a list by seat
    min: Bound = 0
    max: Bound = 1_000

    @property
    def type(self) -> str:
        return FLAG if self.holds == "flag" else self.holds

    @model_validator(mode="after")
    def _check_bounds(self) -> Self:
        if self.min > self.max:
            raise LudographError(f"min, {self.min}, is above max, {self.max}; lower it, or raise max.", ("min",))
        if self.hidden and self.holds == "text":
            raise LudographError("text cannot be hidden, as nobody could guess at it; use a card.", ("seen_by",))
        if self.hidden and self.holds == "number" and "max" not in self.model_fields_set:
            remedy = "add a max that is as low as can be"
            raise LudographError(f"players guess at a hidden counter between min and max; {remedy}.", ("seen_by",))
        return self


class CardTable(FileTable):
    """Any other key is an attribute."""

    model_config = ConfigDict(extra="allow")

    count: Annotated[Whole, Field(ge=0, le=limits.CARDS)] = 1
    text: str = ""
    when: Condition = None
    do: str = ""


class ZoneTable(Hidable):
    of: Literal["game", "player", "site", "square"] = "game"
    holds: Annotated[list[str] | None, Listed] = None  # the decks whose cards may lie there
    refill: str | None = None  # the zone that is shuffled into it when it is empty


class DeckTable(Hidable):
    of: Literal["game", "player"] = "game"
    seen_by: Sight = "nobody"
    holds: Annotated[list[str], Listed] = []  # other decks that are shuffled into it
    each: Literal["site", "bridge", "square"] | None = None  # has a card
    put_back: Flag = False
    cards: dict[str, CardTable] = {}


class PhaseTable(FileTable):
    rounds: Annotated[Whole, Field(ge=0, le=limits.ROUNDS)] | None = None
    until: Text | None = None
    next: str | None = None


class ActionTable(FileTable):
    about: str = ""
    choose: str = ""
    when: Condition = None
    dice: Roll = None
    do: str = ""
    then: str = ""
    wins: Text | None = None
    phase: Annotated[list[str] | None, Listed] = None
    seats: Annotated[list[Annotated[Whole, Field(ge=1, le=limits.SEATS)]] | None, Listed] = None
    follow_up: Flag = False
    cost: Text | None = None  # in action points


class EndingTable(FileTable):
    about: str = ""
    when: Text | None = None  # without it, only end() reaches the ending
    winners: Text | None = None  # asked of each player; without it, the best score wins


class PreferenceTable(FileTable):
    action: Annotated[list[str], Listed]
    when: Text | None = None
    value: Text | None = None


def _as_preference(written: object) -> object:
    return {"action": written} if isinstance(written, str) else written


class StrategyTable(FileTable):
    about: str = ""
    prefer: list[
        Annotated[PreferenceTable, BeforeValidator(_as_preference, json_schema_input_type=str | PreferenceTable)]
    ] = []
    value: dict[str, Text] = {}  # by action
    ties: Literal["random", "first"] = "random"


class Scoring(Seating):
    set_up: str = ""
    before_turn: str = ""
    each_turn: str = ""
    for_players: tuple[Whole, Whole] | None = None
    cooperative: Flag = False
    score: Text | None = None
    tie_break: Annotated[list[Text], Listed] = []
    standing: Text | None = None

    @model_validator(mode="after")
    def _check_player_count(self) -> Self:
        least, most = self.for_players or (self.players, self.players)
        if not least <= self.players <= most:
            counts = f"{least} to {most}" if least < most else least
            remedy = "choose such a number, or change for_players"
            raise LudographError(f"the game is for {counts} players, not {self.players}; {remedy}.", ("players",))
        return self


class PlayFile(GameFile):
    rules: Scoring = Field(default_factory=Scoring)
    counters: dict[str, CounterTable] = {}
    define: dict[str, Text] = {}
    phases: dict[str, PhaseTable] = {}
    actions: dict[str, ActionTable] = {}
    endings: dict[str, EndingTable] = {}
    decks: dict[str, DeckTable] = {}
    zones: dict[str, ZoneTable] = {}
    dice: dict[str, Roll] = {}
    strategies: dict[str, StrategyTable] = {}
    metrics: dict[str, Text] = {}
