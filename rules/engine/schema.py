"""The tables that tracks and maps share."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError
from ludograph.rules.schema import FileTable, Flag, GameFile, Seating, Whole


def _as_text(value: object) -> object:
    return str(value).lower() if isinstance(value, int) else value


Text = Annotated[str, BeforeValidator(_as_text)]  # of a rule; true and 3 need no quotes
Condition = Any  # a rule or, where there is a throw, also a roll, a card's name or a list
Listed = BeforeValidator(lambda value: value if isinstance(value, list) else [value])
Bound = Annotated[Whole, Field(ge=-limits.PLAY_NUMBER, le=limits.PLAY_NUMBER)]


class CounterTable(FileTable):
    """A change that would pass a bound stops at it."""

    of: Literal["game", "player"] = "game"
    start: Any = 0  # for a player's counter, it may be a list by seat
    min: Bound = 0
    max: Bound = 1_000

    @property
    def type(self) -> str:
        return "number"

    @model_validator(mode="after")
    def _check_bounds(self) -> Self:
        if self.min > self.max:
            raise LudographError(f"min, {self.min}, is above max, {self.max}; lower it, or raise max.", ("min",))
        return self


class PhaseTable(FileTable):
    rounds: Annotated[Whole, Field(ge=0, le=limits.ROUNDS)] | None = None
    until: Text | None = None
    next: str | None = None


class ActionTable(FileTable):
    choose: str = ""
    when: Condition = None
    dice: Any = None
    do: str = ""
    then: str = ""
    wins: Text | None = None
    phase: Annotated[list[str] | None, Listed] = None
    seats: Annotated[list[Annotated[Whole, Field(ge=1, le=limits.SEATS)]] | None, Listed] = None
    follow_up: Flag = False


class EndingTable(FileTable):
    when: Text
    winners: Text | None = None  # asked of each player; without it, the best score wins


class Scoring(Seating):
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
