"""The vocabulary of a map game's file."""

from typing import Annotated, Any, Literal

from pydantic import Field

from ludograph.boards.board import Node
from ludograph.boards.support import limits
from ludograph.rules.artwork import Artwork
from ludograph.rules.engine.schema import CounterTable, PlayFile, Scoring
from ludograph.rules.schema import EdgeTable, FileTable, Flag, Places, PlaceTable, Roll, Whole, written_as

Size = Annotated[Whole, Field(ge=1, le=limits.STATE)]


class SiteTable(PlaceTable):
    owner: Annotated[int, Field(ge=0)] | None = None
    height: Whole | None = None
    piece: Any = None
    only_if: Any = None


class BridgeTable(EdgeTable):
    directed: Flag | None = None
    owner: Annotated[int, Field(ge=0)] | None = None
    layers: Places = None
    direction: Any = None


class MapBoard(FileTable):
    sites: Places = None
    grid: tuple[Size, Size] | None = None
    hexes: tuple[Size, Size] | None = None
    bridges: Annotated[list[Any], written_as(list[tuple[Node, Node] | BridgeTable])] = []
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
    roll: Roll = None
    action_points: Annotated[Whole, Field(ge=1, le=limits.RANGE)] | None = None
    stuck: Literal["pass", "lose", "end"] = "pass"


class MapFile(PlayFile):
    kind: Literal["map"]
    board: MapBoard = Field(default_factory=MapBoard)  # cards and dice need none
    sites: Annotated[dict[str, dict[str, Any]], written_as(dict[str, SiteTable])] = {}
    pieces: Pieces = Field(default_factory=Pieces)
    counters: dict[str, MapCounter] = {}  # type: ignore[assignment]
    rules: MapRules = Field(default_factory=MapRules)
    layout: Artwork = Field(default_factory=Artwork)
