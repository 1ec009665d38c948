"""Effects as designers write them on squares, such as "Miss a turn". A phrase is understood whole or not at all."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from ludograph.boards.board import Attributes, Node
from ludograph.design.exchange.importing import cells

FIRST, LAST = ("start", "begin", "beginning"), ("finish", "goal", "end")
_COUNTS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = rf"(\d{{1,6}}|{'|'.join(_COUNTS)})"
_STEPS = rf"(?:by )?{_COUNT}(?: (?:square|space|step|field|tile|place)s?)?"
_GO = r"(?:(?:go|move|jump|step|walk|fall|slide) )?"
_TURN = r"(?:turn|go|round)s?"
_PHRASES = [
    ("lose_turns", 1, rf"(?:miss|lose|skip|wait|sit out)(?: (?:a|your|the))?(?: next)?(?: {_COUNT})? {_TURN}"),
    ("again", True, r"(?:roll|throw|spin|go|play)(?: the di[c]?e)? again|re-?roll"),
    ("again", True, r"(?:(?:take|have|get) )?(?:an extra|another|extra|bonus) (?:turn|go|roll|throw)"),
    ("end_turn", True, r"end (?:of |your )?turn"),
    ("move", 1, rf"{_GO}(?:forwards?|ahead|advance|on) {_STEPS}|{_GO}{_STEPS} (?:forwards?|ahead)|{_GO}\+ ?{_STEPS}"),
    ("move", 1, rf"move {_COUNT} (?:square|space|step|field|tile)s?"),
    ("move", -1, rf"{_GO}(?:back|backwards?|retreat) {_STEPS}|{_GO}{_STEPS} (?:back|backwards?)|{_GO}- ?{_STEPS}"),
]
_TO = re.compile(
    r"(?:(?:go|move|jump|advance|return|climb|slide|fall|back|ladder|snake|chute|shortcut) "
    r"(?:(?:straight|directly|back|forward|ahead|on|up|down) )*to|goto|->|\u2192) ?"
    r"(?:(?:the|square|space|field|tile) )*(.+)"
)


def read_phrase(text: str) -> dict[str, Any] | None:
    """The keys of an effect. `to` is still the designer's word for a square, in lower case."""
    effect: dict[str, Any] = {}
    words = re.sub(r"[\u2013\u2212]", "-", text.casefold()).replace("_", " ")
    for part in re.split(r"[.!,;]* (?:and then|and|then|&) |[.!,;]+ ", words.strip(".! ")):
        found = _read_part(part)
        if not found or found.keys() & effect.keys():
            return None
        effect |= found
    clashes = {"move", "to"} <= effect.keys() or ("again" in effect and effect.keys() & {"lose_turns", "end_turn"})
    return None if clashes else effect


def _read_part(part: str) -> dict[str, Any]:
    for key, unit, pattern in _PHRASES:
        if found := re.fullmatch(pattern, part):
            count = next(filter(None, found.groups()), "")
            return {key: unit * (_COUNTS.index(count) if count in _COUNTS else int(count)) if count else unit}
    if re.fullmatch(r"start (?:again|over)|restart", part):
        return {"to": "start"}
    return {"to": found[1]} if (found := _TO.fullmatch(part)) else {}


def read_order(text: str, squares: Mapping[str, Node], *, numbered: bool = False) -> dict[str, Any]:
    """With the square that it means. It is empty if that is not known, unless it is a number on a `numbered` board."""
    if "to" not in (order := read_phrase(text) or {}):
        return order
    number = cells.number(order["to"])
    square = number if numbered and isinstance(number, int) else squares.get(cells.folded(order["to"]))
    return {} if square is None else order | {"to": square}


def by_word(squares: Mapping[Node, Attributes]) -> dict[str, Node]:
    """By their names, by labels that only one has, and by words such as Start."""
    labels = [(cells.folded(str(data["label"])), node) for node, data in squares.items() if "label" in data]
    uses = Counter(label for label, _ in labels)
    kinds = {"start": FIRST, "goal": LAST}
    found = {word: node for node, data in squares.items() for word in kinds.get(data["kind"], ())}
    found |= {cells.folded(str(node)): node for node in squares}
    return found | {label: node for label, node in labels if uses[label] == 1 and not cells.is_number(label)}
