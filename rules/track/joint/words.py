"""What a track game's conditions and counters can ask. A square is its number in the board's order, from 1."""

from functools import partial
from typing import Any

from ludograph.boards.board import Board
from ludograph.rules.play.attributes import UNUSABLE, attribute_types
from ludograph.rules.play.counters import add_counters
from ludograph.rules.play.naming import named_place
from ludograph.rules.play.terms import BLANKS, FLAG, NUMBER, PLAYER, TEXT, Loop, Type, Word
from ludograph.rules.play.vocabulary import common
from ludograph.rules.track.joint import records as r
from ludograph.rules.track.schema import TrackFile

SQUARE = "square"


def _of_throw(name: str, gives: Type, field: int) -> Word:
    code = f"s[k.throw(s) + {field}]"
    return Word((), gives, lambda state: state.throw.facts[name], f"({code} != 0)" if gives == FLAG else code)


FACTS = {
    "roll": _of_throw("roll", NUMBER, r.TOTAL),
    "double": _of_throw("double", FLAG, r.DOUBLE),
    "card": _of_throw("card", TEXT, r.CARD),
    "high": _of_throw("high", NUMBER, r.HIGH),
    "low": _of_throw("low", NUMBER, r.LOW),
}
TO_GO = Word((PLAYER,), NUMBER, "to_go", "k.to_go(s, {0})")
_PAWNS = Loop(
    "k.pawns_of(s, {0})", f"k.pawns_of(s, {{0}}) + s[{r.PAWN_COUNT}] * ({{0}} != 0)", item="k.square_at(s, {i})"
)


class TrackWords:
    def __init__(self, file: TrackFile, board: Board) -> None:
        self.attributes: dict[str, Type] = {}  # those that rules use, in the order of their fields
        self.vocabulary = words = common()
        words.names |= FACTS
        words.attributes[PLAYER] |= {
            "pawns": Word((PLAYER,), SQUARE, "squares_of", _PAWNS, most="pawns"),
            "to_go": TO_GO,
            "home": Word((PLAYER,), NUMBER, "at_home", "k.at_home(s, {0})"),
            "place": "1 + sum(other.to_go < it.to_go for other in players)",
            "last": "all(other.to_go < it.to_go for other in players if other != it)",
        }
        words.attributes[SQUARE] = {"pawns": "(player for player in players for at in player.pawns if at == it)"}
        for name, of_type in attribute_types(board.nodes.values()).items():
            if of_type is None:
                words.hints[SQUARE, name] = UNUSABLE
            else:
                words.attributes[SQUARE].setdefault(name, partial(self._attribute, board, name, of_type))
        words.forms["square"] = partial(named_place, SQUARE, {name: at + 1 for name, at in board.index.items()})
        add_counters(words, file.counters)

    def _attribute(self, board: Board, name: str, of_type: Type) -> Word:
        self.attributes.setdefault(name, of_type)
        code = f"s[k.square_record(s, {{0}}) + {r.ATTRIBUTES + list(self.attributes).index(name)}]"

        def get(_: object, square: int | None) -> Any:
            return (board.nodes[board.names[square - 1]] if square else {}).get(name, BLANKS[of_type])

        return Word((SQUARE,), of_type, get, f"({code} != 0)" if of_type == FLAG else code)
