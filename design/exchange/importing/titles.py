"""What the title of a column says that it holds."""

import re
import unicodedata
from functools import lru_cache

from ludograph.design.exchange.importing.effects import read_phrase


def _meanings(**texts: str) -> dict[str, str]:
    return {word: meaning for meaning, text in texts.items() for word in text.split()}


_SLOPES = _meanings(
    up="ladder shortcut climb up leiter leitern echelle escalera scala scale",
    down="snake chute down schlange schlangen serpent serpiente serpente slang slangen rutsche toboggan",
)
_ENDS = _meanings(
    start="from start starting source src origin begin beginning entry entrance von anfang de depart debut desde "
    "inicio origen da van",
    end="to end ending target destination dest dst finish exit goto nach bis zu ziel ende vers arrivee fin hasta "
    "destino naar",
    bottom="bottom foot base tail low lower unten bas",
    top="top head mouth high upper oben haut",
)
_NOUNS = _meanings(
    square="square space cell tile field spot feld case casilla casella vak",
    site="site city citie town village node vertex vertice place station location region territory territorie room "
    "port island stadt ort ville ciudad",
    number="no nr num number id index idx position pos nummer numero",
    link="slide jump portal warp teleport transition route bridge edge link connection road",
)
_OTHERS = _meanings(
    label="name label title nom nombre",
    type="type kind direction category typ art tipo",
    effect="effect action event instruction rule special move whathappens effekt aktion effet",
    steps="step offset",
    note="note comment remark description text",
    color="color colour farbe couleur",
    weight="weight",
    x="x lon lng longitude",
    y="y lat latitude",
    neighbours="neighbour neighbor adj adjacent adjacency connected connect border",
    directed="directed oneway",
    undirected="undirected twoway bidirectional",
    next="next",
    track="track",
)
_FILLER = _meanings(any="the of at on it go goe lead send take land landing point coord coordinate aller gehe board")
_KNOWN = {*_SLOPES, *_ENDS, *_NOUNS, *_OTHERS, *_FILLER}
KINDS = {1: "ladder", -1: "snake"}
DIRECTIONS = {"directed": True, "oneway": True, "undirected": False, "twoway": False, "both": False}


def words_of(text: str) -> list[str]:
    """In lower case and the singular, with no accents."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", letters.replace("#", " no ").replace("->", " to "))
    words = re.findall(r"[^\W\d_]+|\d+", parted.casefold())
    return [one if word not in _KNOWN and (one := word.removesuffix("s")) in _KNOWN else word for word in words]


@lru_cache(maxsize=1024)
def slope_of(text: str) -> int:
    """1 if it speaks of ladders, -1 of snakes, and 0 of both or neither."""
    found = {_SLOPES.get(word) for word in words_of(text)}
    return ("up" in found) - ("down" in found)


def slope_of_heading(text: str) -> int:
    """A title such as "Down the river" says nothing about the slides below it."""
    is_plain = text.endswith(":") or all(word in _KNOWN or word.isdigit() for word in words_of(text))
    return slope_of(text) if is_plain else 0


@lru_cache(maxsize=1024)
def is_bare_kind(text: str) -> bool:
    """Whether it only says what the board's edge will: "Ladder", say, or "one-way"."""
    word = "".join(words_of(text))
    return word in _SLOPES or word in DIRECTIONS or word in ("slide", "track", "bridge")


def hints_at_slides(title: str) -> bool:
    return any(_ENDS.get(word) == "end" for word in words_of(title)) or is_about(title, "link")


def is_about(text: str, *nouns: str) -> bool:
    return any(_NOUNS.get(word, "link" if word in _SLOPES else "") in nouns for word in words_of(text))


@lru_cache(maxsize=4096)
def read(meaning: str) -> tuple[str, int, str]:
    """The role of a column, the slope of its slides, and the kind of thing that it speaks of."""
    words = words_of(re.sub(r"(?<=.)[(\[].*", "", meaning))
    if meaning in ("", "-"):
        return "", 0, ""
    nouns = {_NOUNS[word] for word in words if word in _NOUNS}
    noun = next((each for each in ("site", "square", "link", "number") if each in nouns), "")
    rest = [word for word in words if word not in _NOUNS and word not in _SLOPES and word not in _FILLER]
    ends, slope = {_ENDS[word] for word in rest if word in _ENDS}, slope_of(meaning)
    others = "".join(word for word in rest if word not in _ENDS)
    if others in ("a", "1", "b", "2") and not ends and noun in ("square", "site"):
        return "from" if others in "a1" else "to", slope, noun
    unnumbered = others.rstrip("0123456789")
    if unnumbered != others and not ends and _OTHERS.get(unnumbered, unnumbered or noun) in ("neighbours", "link"):
        return "neighbours", 0, noun  # Neighbour 1, Neighbour 2 and so on
    if others in _OTHERS and (not ends or (ends == {"end"} and _OTHERS[others] == "neighbours")):
        return _OTHERS[others], 0, noun
    if ends and (others in ("", "move") or others.isdigit()):
        sides = ends - {"start", "end"} or ends
        if len(sides) > 1:
            return "pair", slope, noun
        slope = slope or -bool({"head", "mouth", "tail"} & set(rest))
        return {"start": "from", "end": "to"}.get(side := sides.pop(), side), slope, noun
    if not rest and (noun == "link" or any(word in _SLOPES for word in words)):
        return "slides", slope, noun
    if not rest and noun:
        return noun, 0, noun
    return "flag" if read_phrase(meaning) else "attribute", 0, ""
