"""All that is on and beside a board at one position. Pages and figures only paint it, and must not change it.

happened  the lines of `story.py` for the last move
turn      the number of the turn in which that was made, or 0
places    by the number of a square or site: its pawns, owner, badges, rows and zones, and on a map its slots
bridges   of a map: the course, colour, owner, badges, rows and lanes of each
panels    the game's and then each seat's: its rows and zones, and a seat's status and the dice that it has to play
cards     each kind of card; a zone counts them by their number in this list
key       what the badges stand for
meanings  of the rows whose names are not the game's own
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from ludograph.boards.board import Attributes, Node
from ludograph.boards.support.errors import LudographError
from ludograph.boards.support.memo import Remembered
from ludograph.design.views.scene import map_parts
from ludograph.design.views.scene.cards import shown_zones
from ludograph.design.views.scene.counters import OF_NODES, Counters
from ludograph.design.views.scene.map_plan import plan_of
from ludograph.design.views.scene.naming import naming_of
from ludograph.design.views.scene.panels import meanings, panels
from ludograph.design.views.scene.story import told
from ludograph.rules.engine.narrator import Viewer
from ludograph.rules.engine.position import Position, previous
from ludograph.rules.engine.telling.sight import Sight, sight_of
from ludograph.rules.map.game import MapGame
from ludograph.rules.track.game import TrackGame

Contents = dict[str, Any]
_Places = dict[int, dict[str, Any]]


def contents(position: Position, viewer: Viewer = None, *, before: Position | None = None) -> Contents:
    """As the seat `viewer` sees it. Viewer 0 is an onlooker, who sees only what all seats see, and None sees all."""
    game, sight, before = position.game, sight_of(position, viewer), before or previous(position)
    tables, may_see = game.file.counters, game.narrator.may_see
    counters = Counters(tables, lambda name, owner: name in tables and not may_see(viewer, tables[name].viewers(owner)))
    return _in_play(game, sight, counters, viewer) | {
        "happened": told(before, position, viewer),
        "turn": before.turns + 1 if before else 0,
        "panels": panels(position, viewer, counters),
        "cards": naming_of(game).cards,
        "meanings": meanings(game),
    }


def at_the_start(game: MapGame | TrackGame) -> Contents:
    """The places, bridges and key before the first move. A game that cannot begin still has its board."""
    counters = Counters(game.file.counters)
    try:
        return _in_play(game, sight_of(game.start(), None), counters, None)
    except LudographError:
        board = game.atlas.board if isinstance(game, MapGame) else game.board
        arcs = [*board.graph.edges(keys=True, data=True)] if isinstance(game, MapGame) else []
        return _board(game, board.nodes, arcs, counters, None)


def _in_play(game: MapGame | TrackGame, sight: Sight, counters: Counters, viewer: Viewer) -> Contents:
    found = _board(game, sight.nodes, sight.arcs, counters, viewer)
    numbers = plan_of(game).numbers if isinstance(game, MapGame) else game.board.index
    places = {number: dict(place) for number, place in found["places"].items()}
    for seat, where in sight.pawns.items():
        for at, count in Counter(where).items():
            places.setdefault(numbers[at], {}).setdefault("pawns", []).append((seat, count))
    for number, zone, shown in shown_zones(sight.zones, game.narrator.card_numbers, game.players):
        if zone.of in OF_NODES and zone.cards:
            place = places.setdefault(numbers[zone.holder], {})
            place.setdefault("zones", {})[number] = shown
            place["badges"] = [*place.get("badges", ()), (f"\u25ae{sum(zone.cards.values())}", "")]
    has_cards = any(zone.of in OF_NODES for zone in sight.zones)
    return found | {"places": places, "key": found["key"] + ([("\u25aen", "cards")] if has_cards else [])}


def _board(
    game: MapGame | TrackGame, nodes: Mapping[Node, Attributes], arcs: Sequence[Any], counters: Counters, viewer: Viewer
) -> Contents:
    """Without pawns and cards."""
    if not isinstance(game, MapGame):
        return {"places": _squares(game, nodes, counters), "bridges": {}, "key": counters.key()}
    plan, last = plan_of(game), _last_made(game)
    slots: defaultdict[Node, list[Attributes]] = defaultdict(list)
    for data in nodes.values():
        slots[data["site"]].append(data)

    def made(key: object, source: object, make: Callable[[], Any]) -> Any:
        """Most moves leave most of a map as it was."""
        if (known := last.get((viewer, key))) is None or known[0] != source:
            known = last[viewer, key] = source, make()
        return known[1]

    def bridges() -> Any:
        numbers = {node: plan.numbers[data["site"]] for node, data in nodes.items()}
        each = (
            map_parts.Arc(numbers[a], numbers[b], nodes[a]["layer"], data["bridge"], data) for a, b, _, data in arcs
        )
        return map_parts.bridges(each, plan, counters)

    places: _Places = {}
    for site, own in slots.items():
        places |= made(("site", site), own, partial(map_parts.sites, own, plan, counters))
    return {"places": places, "bridges": made("bridges", (arcs, [*slots]), bridges), "key": counters.key()}


@Remembered
def _last_made(_: MapGame) -> dict[object, tuple[object, Any]]:
    """By the viewer and the part of the map: what it was made from, and what came of it."""
    return {}


def _squares(game: TrackGame, nodes: Mapping[Node, Attributes], counters: Counters) -> _Places:
    if "square" not in counters.of.values():
        return {}
    return {
        game.board.index[node]: {
            "owner": counters.owner(data),
            "badges": counters.badges(data, OF_NODES),
            "rows": counters.rows(data, OF_NODES),
        }
        for node, data in nodes.items()
    }
