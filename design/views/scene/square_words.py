"""What is written on a square: its name, its label, and what it does, in a few words and as a sign."""

import re
import textwrap
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ludograph.boards.board import Attributes
from ludograph.design.views.prose.speaker import Speaker

_SIGNS = {
    "to": "\u2192",
    "next": "\u2192",
    "repeat": "\u00bb\u00bb",
    "draw": "?",
    "lose_turns": "zz",
    "hold": "\u25a5",
    "trap": "\u25a5",
    "again": "\u21bb",
    "end_turn": "\u25a0",
}
_IF, _PASSING, _IN_WORDS = "if", "\u21b7", "\u2605"
# By a sign's first character.
_MEANINGS = {
    "\u00bb": "move on",
    "\u00ab": "go back",
    "\u2192": "go to",
    "?": "draw a card",
    "z": "miss turns",
    "\u25a5": "held",
    "\u21bb": "throw again",
    "\u25a0": "the turn ends",
    "+": "gain",
    "\u2212": "pay",
    "\u25c6": "safe",
    "\u21b7": "a rule for all who pass",
    "i": "only under a condition",
    "\u2605": "a rule that takes words to tell",
}


class Deed(NamedTuple):
    """What a square does. Both parts are empty for a plain square."""

    sign: str
    text: str


def deed_of(attributes: Attributes, speaker: Speaker) -> Deed:
    """A sign never tells a part of a rule as if it were the whole."""
    deeds = []
    if (effect := attributes.get("effect")) and (text := speaker.summary(effect)):
        deeds.append(Deed(_sign(effect), text))
    if (rule := attributes.get("passing")) and (text := speaker.summary({"do": rule})):
        deeds.append(Deed(_PASSING, f"pass: {text}"))
    if attributes.get("safe") is True:
        deeds.append(Deed("\u25c6", "safe"))
    sign = _IN_WORDS if len(deeds) > 1 else deeds[0].sign if deeds else ""
    text = "; ".join(deed.text for deed in deeds)
    return Deed(sign, re.sub("[\u201c\u201d]", "", text))  # a tile has no room for quotes


def edge_sign(attributes: Attributes) -> str:
    return _IF if "when" in attributes else _IN_WORDS if attributes.get("do") else ""


def sign_key(signs: Iterable[str]) -> list[tuple[str, str]]:
    """What these signs mean, for a reader who is too far off to read the words."""
    used, whole = {sign[:1] for sign in signs}, {"z": "zz", "i": _IF}
    return [(whole.get(sign, sign), meaning) for sign, meaning in _MEANINGS.items() if sign in used]


def on_tile(name: str, label: str, deed: Deed) -> dict[str, str]:
    """By their lettering in `look`. A long name takes the roomier place of the label."""
    if len(name) > 4 or name == label.lower():
        title = lines(label or name, 10, 2 if deed.text else 3)
        words = {"title": title, "sign": "" if "\n" in title else deed.sign, "deed": lines(deed.text, 12, 1)}
    elif not label:
        words = {"corner": name, "sign": deed.sign, "deeds": lines(deed.text, 11, 3)}
    elif len(label) <= 11 and len(deed.text) > 12:
        words = {"corner": name, "sign": deed.sign, "high label": label, "low deeds": lines(deed.text, 12, 2)}
    else:
        words = {"corner": name, "sign": deed.sign, "label": lines(label, 11, 2), "deed": lines(deed.text, 12, 1)}
    words |= {"high name" if deed.sign else "far name": lines(name, 6, 1), "far sign": deed.sign}
    return {lettering: text for lettering, text in words.items() if text}


def caption(name: str, label: str) -> str:
    """A tile's name in one short line, for when pawns hide it. A bare number follows from its neighbours'."""
    if len(name) > 4 or name == label.lower():
        return lines(label or name, 9, 1)
    return lines(f"{name} {label}", 9, 1) if label else ""


def on_disc(name: str, label: str, deed: Deed) -> dict[str, str]:
    """A round square has its words outside it."""
    aside = "\n".join(lines(text, 20, 1) for text in (label, deed.text) if text)
    words = {"inside": lines(name, 6, 1), "low sign": deed.sign, "aside": aside}
    return {lettering: text for lettering, text in words.items() if text}


def lines(text: str, width: int, most: int) -> str:
    """Painters shrink a line that is a little too long, so a word is cut only when it is far too long."""
    if len(text) <= width:
        return text
    found = textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
    if len(found) > most:
        found[most - 1 :] = [" ".join(found[most - 1 :])]
    longest = width + width // 3
    return "\n".join(line if len(line) <= longest else f"{line[: longest - 1]}\u2026" for line in found)


def _sign(effect: Mapping[str, Any]) -> str:
    if effect.get("when") not in (None, ""):
        return _IF
    match [(key, value) for key, value in effect.items() if (value or key == "to") and key != "nth"]:
        case [("move", int(steps))]:
            return f"\u00bb{steps}" if steps > 0 else f"\u00ab{-steps}"
        case [("do", rule)] if gain := re.fullmatch(r"\s*me\.\w+ *([-+])= *(\d+)\s*", rule):
            return gain[1].replace("-", "\u2212") + gain[2]
        case [(key, _)]:
            return _SIGNS.get(key, _IN_WORDS)
    return _IN_WORDS
