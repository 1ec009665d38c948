"""From a click or a stroke on the table to the edits that put places there."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, islice, pairwise
from string import ascii_lowercase, ascii_uppercase

from ludograph.boards.board import Node
from ludograph.boards.layouts import Point
from ludograph.boards.support.errors import LudographError
from ludograph.design.studio.gestures import link_of
from ludograph.design.studio.ground import Ground
from ludograph.rules.edits.syntax import Edit
from ludograph.rules.game import Game
from ludograph.rules.toml_text import inline
from ludograph.rules.track.game import TrackGame

Placed = tuple[list[str], Node]  # the edits, and the place to pick after them


class Placing:
    def __init__(self, game: Game) -> None:
        self._game, self._ground = game, Ground(game)

    def move(self, place: Node, by: Point) -> Placed:
        x, y = self._ground.spot_of(place)
        return self._moved(place, (x + by[0], y + by[1]))

    def add(self, wanted: Point, after: Node | None) -> Placed:
        """On a track it comes after a square, or else at the end."""
        spot = self._ground.free_spot(wanted)
        if self._game.kind == "map":
            is_numbered = self._game.board.nodes and all(type(each) is int for each in self._ground.places)
            (name,) = self._names(count() if is_numbered else _letters())
            return self._held([_put(name, spot, "add")]), name
        if after is None or self._is_last(after):
            return self._lengthened(after, [spot])
        if not (ways := [edge for edge in self._game.board.edges_of_kind("track") if edge.source == after]):
            return self._laid(after, [spot], None)
        stem = str(after)[:-1] if re.search(r"[0-9][a-z]$", str(after)) else str(after)
        (name,) = self._names(stem + letter for letter in _letters(ascii_lowercase))
        return self._held([link_of(self._game, ways[0]).edit("subdivide", name), _put(name, spot)]), name

    def trace(self, wanted: Point, after: Node | None) -> Placed:
        """The next place goes there, or the first if none was before. Once all have had their turn, a new one does."""
        places = [*self._ground.places]
        if not (left := places if after is None else places[places.index(after) + 1 :]):
            return self.add(wanted, after)
        return self._moved(left[0], wanted)

    def draw(self, origin: Node, stroke: Sequence[Point], end: Node | None) -> Placed:
        """Track along a stroke, with new squares wherever that crosses the bare table."""
        spots = self._ground.spots_along(origin, stroke, end)
        if end is None and not spots:
            raise LudographError("there is no room for a square there; draw further out, or to another square.")
        return (
            self._lengthened(origin, spots) if end is None and self._is_last(origin) else self._laid(origin, spots, end)
        )

    def _moved(self, place: Node, wanted: Point) -> Placed:
        """Only places that have no `pos` can shift with it."""
        edits, board = [_put(place, self._ground.free_spot(wanted, place))], self._game.board
        return edits if len(board.nodes_with("pos")) == len(board.nodes) else self._held(edits, moved=place), place

    def _laid(self, origin: Node, spots: Sequence[Point], end: Node | None) -> Placed:
        """A side route has a letter of its own, which it keeps if it is drawn in parts."""
        used = {_letter_of(name) for name in self._ground.places}
        is_open = all(edge.source != origin for edge in self._game.board.edges_of_kind("track"))
        letter = (is_open and _letter_of(origin)) or next(each for each in _letters() if each not in used)
        names = self._names((f"{letter}{number}" for number in count(1)), len(spots))
        route = [origin, *names, *([] if end is None else [end])]
        return self._held(_route(route, dict(zip(names, spots, strict=True)))), route[-1]

    def _is_last(self, place: Node) -> bool:
        """A goal, or the square of a numbered ring that comes before its start."""
        board = self._game.board
        return bool(board.nodes[place]["kind"] == "goal" or (type(place) is int and self._ring() == place + 1))

    def _ring(self) -> object:
        return self._game.file.board.ring if isinstance(self._game, TrackGame) else None

    def _lengthened(self, last: Node | None, spots: Sequence[Point]) -> Placed:
        """The goal moves on to the last of the new squares."""
        game, first = self._game, 1 + max((name for name in self._ground.places if type(name) is int), default=0)
        ends = [place for place in self._ground.places if self._is_last(place)] if last is None else [last]
        if not isinstance(game, TrackGame) or game.file.board.paths or len(ends) != 1:
            raise LudographError("this track has no one end; pick the square that the new one is to follow.")
        new: dict[Node, Point] = dict(enumerate(spots, first))
        table, last = game.file.board, first + len(spots) - 1
        if self._ring() == first:
            edits = [f"set board.ring={first + len(spots)}", *map(_put, new, spots)]
        elif table.squares == ends[0] == first - 1 and table.goal is None:
            edits = [f"set board.squares={last}", *map(_put, new, spots)]
        else:
            edits = [*_route([*ends, *new], new), with_role(ends[0], "square"), with_role(last, "goal")]
        return self._held(edits), last

    def _held(self, edits: list[str], moved: Node | None = None) -> list[str]:
        """With edits that hold still whatever these would shift, as the layout is worked out again."""
        held: dict[Node, str] = {}
        while True:
            shifted = self._ground.shifted_in(Ground(self._game.edit(*edits, *held.values())))
            if not (more := [place for place in shifted if place != moved and place not in held]):
                return [*edits, *held.values()]
            held |= {place: _put(place, self._ground.spot_of(place)) for place in more}

    def _names(self, liked: Iterable[Node], wanted: int = 1) -> list[Node]:
        return [*islice((name for name in liked if name not in self._ground), wanted)]


def with_role(place: Node, kind: str) -> str:
    return str(Edit("set", "square", (place,), values=(("kind", kind),)))


def _put(place: Node, spot: Point, verb: str = "set") -> str:
    return str(Edit(verb, "square", (place,), values=(("pos", inline(spot)),)))


def _route(route: Sequence[Node], new: Mapping[Node, Point]) -> list[str]:
    squares = [_put(name, spot, "add") for name, spot in new.items()]
    return [*squares, *(str(Edit("add", "track", ends)) for ends in pairwise(route))]


def _letter_of(name: Node) -> str:
    return str(name).rstrip("0123456789")


def _letters(alphabet: str = ascii_uppercase) -> Iterator[str]:
    return (letter * times for times in count(1) for letter in alphabet)
