"""Setting up a position of a track game."""

from typing import Any, cast

from ludograph.boards.support.errors import LudographError
from ludograph.rules.engine.arranging import Arrangement, arrange, instead
from ludograph.rules.engine.counters import Cell
from ludograph.rules.engine.records import Pawn
from ludograph.rules.track.lowering import LoweredTrack


def arrange_track(lowered: LoweredTrack, arrangement: Arrangement) -> None:
    book = lowered.book
    for key in arrangement.parts.keys() & {"pieces", "claims"}:
        raise LudographError(f"a track has no {key}; set its pawns and counters.")

    def put_pawn(pawn: Pawn, square: int) -> None:
        pawn.place, pawn.held = (
            instead(pawn.place, square),
            instead(pawn.held, int(bool(book.state.squares[square].until))),
        )

    def holder(_: str, name: Any) -> tuple[list[Any], list[Cell]]:
        return book.state.squares[book.lexicon.counters.place(name)].values, lowered.columns.cells

    arrange(book, arrangement, put_pawn, holder)
    book.rough_size = 0
    for number, seat in enumerate(book.state.seats[1:], 1):
        for place in (pawn.place.value for pawn in cast(Any, seat.pawns)):
            if lowered.has_paths and not seat.path[place].on_path:
                square = book.state.squares[place].name
                raise LudographError(f"square {square} is not on the path of seat {number}; put its pawn elsewhere.")
