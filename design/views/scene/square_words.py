"""What is written on a square: its name, its label, and what it does, in a few words and as a sign."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ludograph.boards.board import Attributes

_MINUS = "\u2212"
_ANY = "\u2605"


class Deed(NamedTuple):
    """One thing that a square does."""

    sign: str
    text: str


def deed_of(attributes: Attributes) -> Deed:
    """All that a square does. The sign is that of the first thing, and both are empty for a plain square."""
    effect = attributes.get("effect", {})
    deeds = [*_of_effect(effect)]
    if deeds and effect.get("when") not in (None, True):
        simple = re.fullmatch(r"(?:me\.)?([^\W\d]\w*)", str(effect["when"]))
        deeds[0] = deeds[0]._replace(text=f"{deeds[0].text} {f'if {_spaced(simple[1])}' if simple else 'at times'}")
    if attributes.get("passing"):
        sign, text = _of_rule(str(attributes["passing"]))
        deeds.append(Deed(sign, f"pass: {text}"))
    if attributes.get("safe") is True:
        deeds.append(Deed("\u25c6", "safe"))
    return Deed(deeds[0].sign if deeds else "", ", ".join(deed.text for deed in deeds))


def on_tile(name: str, label: str, deed: Deed) -> dict[str, str]:
    """By their lettering in `look`. A long name takes the roomier place of the label."""
    if len(name) > 4 or name == label.lower():
        words = {"title": lines(label or name, 10, 2 if deed.text else 3)}
    else:
        words = {"corner": name, "label": lines(label, 10, 2)}
    has_room = not (label or "title" in words)
    words["deeds" if has_room else "deed"] = lines(deed.text, 10, 2) if has_room else lines(deed.text, 15, 1)
    words["sign"] = "" if "title" in words else deed.sign
    words |= {"high name" if deed.sign else "far name": lines(name, 6, 1), "far sign": deed.sign}
    return {lettering: text for lettering, text in words.items() if text}


def on_disc(name: str, label: str, deed: Deed) -> dict[str, str]:
    """A round square has its words outside it."""
    aside = lines(": ".join(filter(None, [label, deed.text])), 28, 1)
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


def _of_effect(effect: Mapping[str, Any]) -> Iterator[Deed]:
    if isinstance(steps := effect.get("move"), int) and steps:
        yield Deed(f"\u00bb{steps}", f"ahead {steps}") if steps > 0 else Deed(f"\u00ab{-steps}", f"back {-steps}")
    elif steps:
        yield Deed("\u00bb", f"move {steps}")
    if "to" in effect:
        yield Deed("\u2192", f"go to {effect['to']}")
    if "next" in effect:
        nth = "next" if effect.get("nth", 1) == 1 else f"#{effect['nth']}"
        wanted = (key if value is True else str(value) for key, value in effect["next"].items())
        yield Deed("\u2192", f"to {nth} {' '.join(wanted)}")
    if "draw" in effect:
        yield Deed("?", f"draw {_spaced(effect['draw'])}")
    if turns := effect.get("lose_turns"):
        yield Deed("\u2016", "miss a turn" if turns == 1 else f"miss {turns} turns")
    if "hold" in effect:
        until = effect["hold"]["until"]
        yield Deed("\u2016", f"held till {' or '.join(map(str, until)) if isinstance(until, tuple) else until}")
    for key, deed in _FLAGS.items():
        if effect.get(key):
            yield deed
    if effect.get("do"):
        yield _of_rule(effect["do"])


_FLAGS = {
    "trap": Deed("\u2016", "held till met"),
    "again": Deed("\u21bb", "throw again"),
    "repeat": Deed("\u00bb\u00bb", "move again"),
    "end_turn": Deed("\u25a0", "turn ends"),
}


def _of_rule(rule: str) -> Deed:
    """Only a rule that is one change of a counter, or one call, has a short form that is sure to be true."""
    if change := re.fullmatch(r"\s*(?:me\.)?(\w+) *([-+])= *(\w+)\s*", rule):
        name, amount = _spaced(change[1]), change[2].replace("-", _MINUS) + _spaced(change[3])
        return Deed(amount if change[3].isdigit() else _ANY, f"{name} {amount}")
    if call := re.fullmatch(r"\s*(\w+)\(([^()]*)\)\s*", rule):
        amounts = [part.strip() for part in call[2].split(",") if part.strip().isdigit()]
        return Deed(_ANY, " ".join([_spaced(call[1]), *amounts]))
    return Deed(_ANY, "special")


def _spaced(name: str) -> str:
    return name.replace("_", " ")
