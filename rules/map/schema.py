"""The vocabulary of a map game's file."""

from typing import Annotated, Any, Literal

from pydantic import Field

from ludograph.boards.support import limits
from ludograph.rules.artwork import Artwork
from ludograph.rules.play.counters import Counter
from ludograph.rules.play.schema import Ending, Listed, Scoring, Text
from ludograph.rules.play.terms import Type
from ludograph.rules.schema import FileTable, Flag, GameFile, Whole

Size = Annotated[Whole, Field(ge=1, le=limits.STATE)]


class MapBoard(FileTable):
    sites: Any = None  # a count, or a list of names
    grid: tuple[Size, Size] | None = None
    hexes: tuple[Size, Size] | None = None
    bridges: list[Any] = []
    directed: Flag = False
    layers: Annotated[Whole, Field(ge=1, le=limits.LAYERS)] = 1
    layer_names: list[str] = []
    spare_bridges: Annotated[Whole, Field(ge=0, le=limits.STATE)] | None = None


class Pieces(FileTable):
    supply: Annotated[Whole, Field(ge=0, le=limits.PLAY_NUMBER)] | None = None  # for each player in each layer


class MapCounter(Counter):
    of: Literal["game", "player", "site", "slot", "bridge", "lane"] = "game"  # type: ignore[assignment]
    holds: Literal["number", "player", "site"] = "number"

    @property
    def type(self) -> Type:
        return self.holds


class Phase(FileTable):
    rounds: Annotated[Whole, Field(ge=0, le=limits.ROUNDS)] | None = None
    until: Text | None = None
    next: str | None = None


class Action(FileTable):
    choose: str = ""
    when: Text | None = None
    dice: Any = None
    do: str = ""
    then: str = ""
    wins: Text | None = None
    phase: Annotated[list[str] | None, Listed] = None
    seats: Annotated[list[Annotated[Whole, Field(ge=1, le=limits.SEATS)]] | None, Listed] = None
    follow_up: Flag = False


class MapRules(Scoring):
    players: Annotated[Whole, Field(ge=1, le=limits.SEATS)] = 2
    first: Annotated[Whole, Field(ge=1)] = 1
    roll: Any = None
    stuck: Literal["pass", "lose", "end"] = "pass"


class MapFile(GameFile):
    kind: Literal["map"]
    board: MapBoard
    sites: dict[str, dict[str, Any]] = {}
    pieces: Pieces = Field(default_factory=Pieces)
    counters: dict[str, MapCounter] = {}
    define: dict[str, Text] = {}
    phases: dict[str, Phase] = {}
    actions: dict[str, Action] = {}
    endings: dict[str, Ending] = {}
    rules: MapRules = Field(default_factory=MapRules)
    layout: Artwork = Field(default_factory=Artwork)
