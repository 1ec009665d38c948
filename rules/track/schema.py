"""The vocabulary of a track game's file."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from ludograph.boards.board import Node
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, listing, shown, under
from ludograph.rules.artwork import Artwork
from ludograph.rules.engine.schema import ActionTable, CardTable, Condition, CounterTable, DeckTable, PlayFile, Scoring
from ludograph.rules.expressions import Scope
from ludograph.rules.schema import EdgeTable, FileTable, Flag, Name, Places, PlaceTable, Roll, Whole, written_as

Count = Annotated[Whole, Field(ge=0, le=limits.MEMORY)]
Positive = Annotated[Whole, Field(ge=1, le=limits.STEPS)]
Pawns = Annotated[Whole, Field(ge=1, le=limits.PAWNS)]
Meet = Literal["share", "capture", "swap", "block", "back", "skip", "undo"]
Point = tuple[float, float]


class OrderTable(FileTable):
    """What a throw, a card or a square makes a pawn do."""

    _STOPPING: ClassVar[tuple[str, ...]] = ("lose_turns", "end_turn")

    move: Annotated[Whole, Field(ge=-limits.STEPS, le=limits.STEPS)] | None = None
    to: Name | None = None
    next: dict[str, Any] | None = None
    nth: Positive = 1
    lose_turns: Count = 0
    end_turn: Flag = False
    again: Flag = False
    when: Condition = None
    do: str = ""

    @property
    def moves(self) -> bool:
        return bool(self.move) or self.to is not None or self.next is not None

    @property
    def stops(self) -> bool:
        """Whether the turn is over, even after a throw that earned another."""
        return any(getattr(self, key) for key in self._STOPPING)

    def _at_most_one(self, *keys: str) -> None:
        given = [key for key in keys if key in self.model_fields_set and getattr(self, key) is not False]
        if len(given) > 1:
            raise LudographError(f"{listing(given)} cannot go together; keep one, and give the other a square or card.")

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        self._at_most_one("move", "to", "next")
        for key in self._STOPPING:
            if self.again and getattr(self, key):
                raise LudographError(f"again cannot go with {key}, which ends the turn; keep one of them.")
        if self.next == {} or (self.next is None and self.nth != 1):
            raise LudographError('say which squares to count, such as next = { color = "red" }.')
        return self


class Card(OrderTable, CardTable):
    """What it says is what a throw or a square's effect would."""

    model_config = ConfigDict(extra="allow")


class TrackAction(ActionTable, OrderTable):
    """After its `do`, it may have a pawn move as a card does."""

    @field_validator("move", "lose_turns", mode="wrap")
    @classmethod
    def _is_fixed(cls, value: object, read: ValidatorFunctionWrapHandler, info: ValidationInfo) -> object:
        try:
            return read(value)
        except ValidationError:
            if not (isinstance(value, str) and {*re.findall(r"[^\W\d]\w*", value)} - {*(info.context or ())}):
                raise
            remedy = "walk by a rule, as in do = 'advance(card.steps)', or write an action for each number"
            raise LudographError(
                f"{info.field_name} must be known before play, and {shown(value)} is not; {remedy}."
            ) from None


class Deck(DeckTable):
    cards: dict[str, Card] = {}  # type: ignore[assignment]

    @property
    def is_plain(self) -> bool:
        """Whether it could serve as a die does, with no zones."""
        return not (self.each or self.holds or self.of != "game" or self.seen_by != "nobody")


class TrackCounter(CounterTable):
    of: Literal["game", "player", "square"] = "game"  # type: ignore[assignment]
    holds: Literal["number", "flag", "text", "player", "square"] = "number"  # type: ignore[assignment]


class Hold(FileTable):
    until: Condition
    tries: Annotated[Count, Field(ge=1)] | None = None
    again: Flag = False
    forfeit: str = ""  # when the last try fails


class Effect(OrderTable):
    """What happens to a pawn that lands on a square."""

    _STOPPING = ("lose_turns", "end_turn", "hold", "trap")

    draw: str | None = None
    hold: Hold | None = None
    trap: Flag = False
    repeat: Flag = False

    @model_validator(mode="after")
    def _check_effect(self) -> Self:
        self._at_most_one("move", "to", "next", "draw", "hold", "trap", "repeat")
        self._at_most_one("draw", "lose_turns")
        return self


class Meeting(FileTable):
    """The attributes of a square that say what happens when pawns meet there."""

    meet: Meet | None = None
    safe: Flag = False
    capacity: Pawns | None = None
    home: Flag = False


class SquareTable(PlaceTable, Meeting):
    """For editors. As `read_effect` does, it refuses the key of an effect that stands outside one."""

    model_config = ConfigDict(json_schema_extra={"propertyNames": {"not": {"enum": ["effects", *Effect.model_fields]}}})

    effect: Effect | None = None
    passing: str = ""


class TrackEdge(EdgeTable):
    back: Flag | None = None
    paths: list[int] = []
    when: Condition = None
    do: str = ""


Squares = Annotated[dict[str, dict[str, Any]], written_as(dict[str, SquareTable])]
Edges = Annotated[list[Any], written_as(list[tuple[Node, Node] | TrackEdge])]

# The attributes of squares and edges that are rules. All others are the designer's own.
SQUARE_RULES = {"effect", "passing", *Meeting.model_fields}
EDGE_RULES = {"weight", "back", "paths", "when", "do"}


class TrackRules(Scoring):
    roll: Roll = "d6"
    finish: Literal["exact", "bounce", "pass"] = "exact"
    enter: Condition = None
    enter_by: Literal["step", "roll"] = "step"
    again: Condition = None
    again_limit: Annotated[Count, Field(ge=1)] | None = None
    again_penalty: OrderTable = Field(default_factory=OrderTable)
    chain_slides: Flag = False
    pawns: Pawns = 1
    meet: Meet = "share"
    capacity: Pawns | None = None
    barrier: Pawns | None = None
    capture_again: Flag = False
    forks: Literal["random", "choose"] = "random"
    roll_on: Flag = False
    bust: Condition = None
    rethrows: Count = 0
    longest_advance: Annotated[Whole, Field(ge=1, le=limits.RANGE)] = 12
    rounds: Annotated[Whole, Field(ge=1, le=limits.ROUNDS)] | None = None


class TrackBoard(FileTable):
    squares: Places = None
    ring: Places = None
    paths: Annotated[list[list[Any]], written_as(list[list[Node]])] = []
    start: Name | None = None
    goal: Places = None
    track: Edges = []
    slides: Edges = []
    bridges: Edges = []
    pattern: str = ""
    legend: Squares = {}


class Scenery(FileTable):
    """A rectangle drawn under the squares."""

    at: Point
    size: Point = (1, 1)
    color: str = ""
    label: str = ""


class TrackLayout(Artwork):
    shape: Literal["rows", "circle", "frame", "path", "curve"] | None = None
    columns: Positive | None = None
    through: list[Point] = []
    paths: list[Annotated[list[Point], Field(min_length=2)]] = []
    scenery: list[Scenery] = []

    @model_validator(mode="after")
    def _check_corners(self) -> Self:
        if (self.shape in ("path", "curve")) != (len(self.through) > 1):
            raise LudographError('the shapes "path" and "curve", and no others, need through = [[x, y], [x, y], ...].')
        return self


class Groups(FileTable):
    """What sets of squares earn in the long run."""

    by: str = "group"
    revenue: str
    cost: str = "0"
    net_after: list[Positive] = []


class TrackFile(PlayFile):
    kind: Literal["track"]
    board: TrackBoard
    squares: Squares = {}
    rules: TrackRules = Field(default_factory=TrackRules)
    counters: dict[str, TrackCounter] = {}  # type: ignore[assignment]
    decks: dict[str, Deck] = {}  # type: ignore[assignment]
    actions: dict[str, TrackAction] = {}  # type: ignore[assignment]
    groups: Groups | None = None
    layout: TrackLayout = Field(default_factory=TrackLayout)


def read_effect(attributes: Mapping[str, Any], parameters: Scope) -> Effect | None:
    """A square's effect. Other attributes are free, so an effect written as one would be ignored without a word."""
    for key, value in attributes.items():
        if key == "effects" or key in Effect.model_fields:
            remedy = "effect" if key == "effects" else f"effect.{key}"
            raise LudographError(f"{key} = {shown(value)} would do nothing; write {remedy} in place of {key}.", (key,))
    if "effect" not in attributes:
        return None
    with under("effect"):
        if not isinstance(attributes["effect"], Mapping):
            raise LudographError(f"the effect is {shown(attributes['effect'])}; write a table: {{ lose_turns = 1 }}.")
        return Effect.read(attributes["effect"], parameters)
