"""The tables that all games share in which players choose."""

from typing import Annotated, Self

from pydantic import BeforeValidator, model_validator

from ludograph.boards.support.errors import LudographError
from ludograph.rules.schema import FileTable, Flag, Seating, Whole


def _as_text(value: object) -> object:
    return str(value).lower() if isinstance(value, int) else value


Text = Annotated[str, BeforeValidator(_as_text)]  # of a rule; true and 3 need no quotes
Listed = BeforeValidator(lambda value: value if isinstance(value, list) else [value])


class Ending(FileTable):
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
