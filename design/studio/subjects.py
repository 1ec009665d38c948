"""What a finding is about: on the board, in the file, and by the name that the designer gave it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ludograph.boards.board import Edge, Node
from ludograph.boards.support.errors import KeyPath, listing
from ludograph.rules.game import Game
from ludograph.rules.map.game import MapGame
from ludograph.rules.schema import read_edge
from ludograph.rules.track.build import EDGE_KEYS

_PROSE = {"name", "about", "credits", "brief", "variants", "label", "text"}


class Subject(NamedTuple):
    name: str = ""
    keys: KeyPath = ()
    places: Sequence[str] = ()
    edges: Sequence[int] = ()  # by the ids that the board's scene gives them


def pointed_at(game: Game, subjects: Sequence[str], path: KeyPath = ()) -> dict[str, Any]:
    """For the page. `path` is where the file has it, for a finding with no subject."""
    found = [_subject(game, subject) for subject in subjects if subject] or [_at(game, path)]
    keys = found[0].keys
    line = game.document.line(keys) if _is_written(game.document.contents, keys[:2]) else None
    return {
        "name": listing(names, 3) if (names := [each.name for each in found if each.name]) else "",
        "places": [*dict.fromkeys(place for each in found for place in each.places)],
        "edges": [edge for each in found for edge in each.edges],
        "keys": list(keys),
        "line": line,
    }


def users_of(game: Game, contents: Mapping[str, Any], keys: Sequence[str]) -> list[str]:
    """The squares, edges, cards and rules that name what the file has at these keys."""
    names = re.compile(rf"(?<!\w){re.escape(keys[-1])}(?!\w)")
    paths = [path for path, line in _lines((), contents) if names.search(line) and not _PROSE & {path[0], *path[2:]}]
    return [*dict.fromkeys(_user(game, path) for path in paths if path[: len(keys)] != tuple(keys))]


def _user(game: Game, path: KeyPath) -> str:
    match path:
        case ("decks", _, "cards", card, *_):
            return f"the card {card}"
    return _at(game, path).name or ".".join(key for key in path if isinstance(key, str))


def _subject(game: Game, subject: str) -> Subject:
    """A name may hold dots, so a subject is held against what the game has, and is not split."""
    family, _, rest = subject.partition(".")
    match family:
        case "seat":
            own = game.board.nodes.items() if game.has_places else ()
            starts = [str(node) for node, data in own if data["kind"] == "start" and data.get("paths") == (int(rest),)]
            return Subject(f"Seat {rest}", ("rules", "players"), starts)
        case "actions" | "strategies":
            return Subject(rest, (family, rest) if rest in getattr(game.file, family, ()) else _asked(game, rest))
        case "cards":
            return next(_cards(game, rest), Subject())
        case "sites":
            return next((_place(game, node) for node in game.board.nodes if str(node) == rest), Subject())
        case "edges":
            return _edges(game, rest)
    return Subject()


def _at(game: Game, path: KeyPath) -> Subject:
    """A rule may stand on a square or on an edge."""
    match path:
        case ("squares" | "sites", name, *_):
            return _subject(game, f"sites.{name}")._replace(keys=path)
        case ("board", str(key), int(number), *_) if key in EDGE_KEYS.values():
            edge = read_edge("track", getattr(game.file.board, key)[number], game.parameters)  # type: ignore[attr-defined]
            return _edges(game, f"{edge.source}.{edge.target}")._replace(keys=path)
    return Subject(keys=path)


def _asked(game: Game, name: str) -> KeyPath:
    """An action with no table of its own may be a question: the line of the rule that asks it."""
    asks = re.compile(rf"""\(\s*["']{re.escape(name)}["']""")
    rules = {key: table for key, table in game.document.contents.items() if key not in ("strategies", "variants")}
    return next((path for path, line in _lines((), rules) if asks.search(line)), ())


def _lines(path: KeyPath, value: object) -> Iterator[tuple[KeyPath, str]]:
    if isinstance(value, str):
        yield from (((*path, at) if "\n" in value else path, line) for at, line in enumerate(value.split("\n")))
    elif isinstance(value, Mapping | list):
        for key, each in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _lines((*path, key), each)


def _cards(game: Game, rest: str) -> Iterator[Subject]:
    for card in game.rulebook.cards.printed:
        if f"{card.deck}.{card.name}" == rest:
            place = _subject(game, f"sites.{card.name}") if game.rulebook.file.decks[card.deck].each else Subject()
            yield Subject(place.name or card.name, ("decks", card.deck, "cards", card.name), place.places)


def _place(game: Game, node: Node) -> Subject:
    site, label = _site(game, node), game.board.nodes[node].get("label")
    noun = "site" if game.kind == "map" else "square"
    name = f"{label} ({noun} {site})" if label and label != site else f"{noun.capitalize()} {site}"
    return Subject(name, (f"{noun}s", site), [site])


def _edges(game: Game, rest: str) -> Subject:
    """Parallel edges are one subject."""
    every = (
        [next(iter(lanes.values())) for lanes in game.atlas.lanes] if isinstance(game, MapGame) else game.board.edges
    )

    def spellings(edge: Edge) -> list[str]:
        if game.kind == "map":
            return [".".join(_site(game, end) for end in ends) for ends in (edge[:2], edge[1::-1])]
        return [] if edge.two_way else [f"{edge.source}.{edge.target}"]

    if not (found := [edge for edge in every if rest in spellings(edge)]):
        return Subject()
    first = found[0]
    ends = (str(game.board.nodes[end].get("label") or _site(game, end)) for end in first[:2])
    name = (" ↔ " if first.two_way else " → ").join(ends)
    if labels := [*dict.fromkeys(str(edge.attributes["label"]) for edge in found if edge.attributes.get("label"))]:
        name = f"{listing(labels)} ({name})"
    return Subject(name, _keys_of(game, first), edges=[edge.serial for edge in found])


def _keys_of(game: Game, edge: Edge) -> KeyPath:
    """An edge of the main track or of a grid, or one that an edit added, has no item of its own."""
    key = EDGE_KEYS[edge.kind]
    ends = [_site(game, end) for end in edge[:2]]
    for number, item in enumerate(getattr(game.file.board, key)):  # type: ignore[attr-defined]
        written = [str(end) for end in read_edge(edge.kind, item, game.parameters)[:2]]
        if written == ends or (edge.two_way and written == ends[::-1]):
            return ("board", key, number)
    return ("board",)


def _site(game: Game, node: Node) -> str:
    return str(game.board.nodes[node].get("site", node))


def _is_written(contents: Any, keys: KeyPath) -> bool:
    for key in keys:
        contents = contents.get(key) if isinstance(contents, Mapping) else None
    return bool(keys) and contents is not None
