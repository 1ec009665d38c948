"""What an analysis or a simulation found. Results are plain data."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from ludograph.analysis.rows import HasRows, Row, Sheet
from ludograph.boards.support import limits
from ludograph.boards.support.deferred import Deferred, deferrable
from ludograph.boards.support.errors import LudographError
from ludograph.rules.game import Game, Outline
from ludograph.rules.schema import agent_names, agents_text

FORMAT = 1
EXACT_HAS_NO_GAMES = "an exact answer plays no games, so there is no row for each; use --method simulation."
_LOOP_HAS_NO_GAMES = (
    "a game on a loop with no goal never ends, so there is no row for each; "
    "leave out --each-game for a row for each square."
)
_BY_SQUARE = ("position", "visits", "long_run", "turn_end")
BULKY = ("metrics", "lengths", *_BY_SQUARE, "uses", "traps", "fractions")  # the fields that grow with the board
_COLUMNS = (
    *("game", "edits", "players", "agents", "metric", "square", "value", "low", "high"),
    *("method", "games", "seed", "format"),
)


class NotExact(Exception):
    """The exact method cannot answer. The text says why, and fits after "Simulated, because"."""

    def __init__(self, why: str, remedy: str = "") -> None:
        """The remedy names an option, which not every command has."""
        super().__init__(f"{why} ({remedy})" if remedy else why)
        self.why = why


class Estimate(NamedTuple):
    """A value with its error bound if it is exact, or its 95% interval if it is simulated. None is undefined."""

    value: float | None = None
    low: float | None = None
    high: float | None = None

    @property
    def error(self) -> float:
        """How far the truth may lie from the value."""
        if self.value is None or self.low is None or self.high is None:
            return math.inf
        return max(self.high - self.value, self.value - self.low)

    def mapped(self, function: Callable[..., float | None]) -> "Estimate":
        return Estimate(*(None if number is None else function(number) for number in self))

    def minus(self, other: "Estimate") -> "Estimate":
        """The difference, with bounds that hold however the two errors are related."""
        (value, low, high), (less, least, most) = self, other
        return Estimate(
            None if value is None or less is None else value - less,
            None if low is None or most is None else low - most,
            None if high is None or least is None else high - least,
        )


def around(value: float, error: float = 0, least: float = -math.inf, most: float = math.inf) -> Estimate:
    """value ± error, kept within what is possible."""
    numbers = float(value), float(value - error), float(value + error)
    if least < numbers[1] <= numbers[2] < most:
        return Estimate(*numbers)
    return Estimate(*(min(max(n, least), most) if math.isfinite(n) else None for n in numbers))


def chance(value: float, error: float = 0) -> Estimate:
    return around(value, error, 0.0, 1.0)


Metrics = dict[str, Estimate]
BySquare = Mapping[str, float]


class Lengths(NamedTuple):
    """The distribution of the length of the games that end."""

    chances: list[float]  # of ending in round 0, 1, 2, ...
    beyond: float = 0.0  # of lasting longer than that
    ratio: float = 0.0  # by which `beyond` shrinks in each further round


@dataclass(frozen=True)
class GameToMake(Deferred):
    outline: Outline


@deferrable("game", *BULKY)
@dataclass(frozen=True, kw_only=True)
class Result(HasRows):
    """The answer for one game. `to_dict()` is the JSON that the command line prints."""

    game: Game = field(compare=False)
    method: str
    metrics: Mapping[str, Estimate]
    chooses: bool = field(default=False, repr=False)  # whether the agents matter
    lengths: Lengths | None = field(default=None, repr=False)
    after: int | None = None
    position: BySquare = field(default_factory=dict, repr=False)
    visits: BySquare = field(default_factory=dict, repr=False)
    uses: Mapping[str, float] = field(default_factory=dict, repr=False)  # of cards, sites and edges, in a game
    long_run: BySquare = field(default_factory=dict, repr=False)
    turn_end: BySquare = field(default_factory=dict, repr=False)
    traps: tuple[str, ...] = ()
    fractions: Mapping[str, Fraction] = field(default_factory=dict, repr=False)
    games: int | None = None
    seed: int | None = None
    max_rounds: int | None = field(default=None, repr=False)  # these two are kept so that a game can be replayed
    memory: float = field(default=limits.SOLVER_GIGABYTES, repr=False)
    assumptions: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    play_again: Callable[["Result"], Sheet] | None = field(default=None, repr=False, compare=False)

    @property
    def outline(self) -> Outline:
        """Of its game. In a large comparison, to ask for the game itself is to make it again."""
        held: Game | GameToMake = vars(self)["game"]
        return held.outline

    @property
    def together(self) -> bool:
        """Whether there is nobody to beat: one player, or a co-operative game."""
        return self.outline.players == 1 or self.outline.cooperative

    def failed(self, metrics: Mapping[str, Estimate], reason: str) -> "Result":
        """For a variant that could not be answered. There may be no such game, so it holds this one."""
        return Result(game=vars(self)["game"], method=self.method, metrics=metrics, warnings=(reason,))

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "game": self.outline.label,
            "edits": list(self.outline.edits),
            "players": self.outline.players,
            "agents": agent_names(self.outline.agents),
            "rotate": self.outline.rotate,
            "method": self.method,
            "games": self.games,
            "seed": self.seed,
            "metrics": {name: estimate._asdict() for name, estimate in self.metrics.items()},
            "lengths": self.lengths._asdict() if self.lengths else None,
            "after": self.after,
            "position": dict(self.position),
            "visits": dict(self.visits),
            "uses": dict(self.uses),
            "long_run": dict(self.long_run),
            "turn_end": dict(self.turn_end),
            "traps": list(self.traps),
            "fractions": {name: str(fraction) for name, fraction in self.fractions.items()},
            "assumptions": list(self.assumptions),
            "warnings": list(self.warnings),
        }

    def sheet(self) -> Sheet:
        """A row for each metric, and for each figure of each square."""
        about = self.about()
        return Sheet.of(_COLUMNS, (about | row for row in self._figures()))

    def game_sheet(self) -> Sheet:
        if reason := self.why_no_games:
            raise LudographError(reason)
        return self.games_after(naming(self.outline))

    @property
    def why_no_games(self) -> str:
        """Why a row for each game would say nothing, if it would not."""
        if self.method == "exact":
            return EXACT_HAS_NO_GAMES
        if self.play_again is None:
            return "this variant could not be played, so there is no row for each game; its warnings say why."
        return _LOOP_HAS_NO_GAMES if self.long_run else ""

    def games_after(self, about: Row) -> Sheet:
        """A row for each game of a simulation, which starts with these cells."""
        assert self.play_again is not None
        return self.play_again(self).after(about | {"players": self.outline.players})

    def about(self) -> Row:
        """The cells that all its usual rows share."""
        seats = {"players": self.outline.players, "agents": agents_text(self.outline.agents)}
        how = {"method": self.method, "games": self.games, "seed": self.seed, "format": FORMAT}
        return naming(self.outline) | seats | how

    def _figures(self) -> Iterator[Row]:
        by_square = {
            f"{figure}.{square}": {"square": square, "value": value}
            for figure in _BY_SQUARE
            for square, value in getattr(self, figure).items()
        }
        for metric, estimate in self.metrics.items():  # some figures of squares are metrics too, and so have bounds
            yield {"metric": metric} | by_square.pop(metric, {}) | estimate._asdict()
        for metric, cells in by_square.items():
            yield {"metric": metric} | cells
        for subject, count in self.uses.items():
            yield {"metric": f"uses.{subject}", "value": count}


def naming(game: Outline) -> Row:
    """The cells that say which game a row is about."""
    return {"game": game.label, "edits": "; ".join(game.edits)}
