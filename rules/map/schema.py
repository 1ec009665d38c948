"""The vocabulary of a map game's file."""

from typing import Annotated, Any, Literal

from pydantic import Field

from ludograph.boards.support import limits
from ludograph.rules.artwork import Artwork
from ludograph.rules.engine.schema import CounterTable, PlayFile, Scoring
from ludograph.rules.schema import FileTable, Flag, Whole

Size = Annotated[Whole, Field(ge=1, le=limits.STATE)]


class MapBoard(FileTable):
    sites: Any = None  # a count, or a list of names
    grid: tuple[Size, Size] | None = None
    hexes: tuple[Size, Size] | None = None
    bridges: list[Any] = []
    directed: Flag = False
    layers: Annotated[Whole, Field(ge=1, le=limits.LAYERS)] = 1
    layer_names: list[str] = []
    directions: Literal[4, 6, 8] | dict[str, str] | None = None  # of a lattice, or each with its opposite
    spare_bridges: Annotated[Whole, Field(ge=0, le=limits.STATE)] | None = None


class Pieces(FileTable):
    supply: Any = None  # for each player in each layer; it may be a table by kind, and a list by seat
    pawns: Annotated[Whole, Field(ge=0, le=limits.PAWNS)] = 0  # for each player
    start: Any = None  # their site, or a list by seat, in which a list has a site for each pawn


class MapCounter(CounterTable):
    of: Literal["game", "player", "site", "slot", "bridge", "lane"] = "game"  # type: ignore[assignment]
    holds: Literal["number", "flag", "text", "player", "site"] = "number"  # type: ignore[assignment]


class MapRules(Scoring):
    players: Annotated[Whole, Field(ge=1, le=limits.SEATS)] = 2
    first: Annotated[Whole, Field(ge=1)] = 1
    roll: Any = None
    action_points: Annotated[Whole, Field(ge=1, le=limits.RANGE)] | None = None
    stuck: Literal["pass", "lose", "end"] = "pass"


class MapFile(PlayFile):
    kind: Literal["map"]
    board: MapBoard = Field(default_factory=MapBoard)  # cards and dice need none
    sites: dict[str, dict[str, Any]] = {}
    pieces: Pieces = Field(default_factory=Pieces)
    counters: dict[str, MapCounter] = {}  # type: ignore[assignment]
    rules: MapRules = Field(default_factory=MapRules)
    layout: Artwork = Field(default_factory=Artwork)
