"""All that is on and beside a board at one position. Pages and figures only paint it.

text      what just happened
places    by the number of a square or site: its pawns, owner, badges, rows and zones, and on a map its slots
bridges   of a map: the course, colour, owner, badges, rows and lanes of each
panels    the game's and then each seat's: its rows and zones, and a seat's status
cards     each kind of card; a zone counts them by their number in this list
key       what the badges stand for
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from ludograph.boards.board import Node
from ludograph.boards.support.errors import LudographError, called
from ludograph.design.views.scene import map_parts
from ludograph.design.views.scene.cards import Cards
from ludograph.design.views.scene.counters import OF_NODES, Counters, Row, plain_row
from ludograph.design.views.scene.map_plan import plan_of
from ludograph.rules.engine.position import Position
from ludograph.rules.map.game import MapGame
from ludograph.rules.track.game import TrackGame

if TYPE_CHECKING:
    from ludograph.boards.board import Graph

Contents = dict[str, Any]


def contents(position: Position, viewer: int | None = None, *, before: Position | None = None) -> Contents:
    """As the seat `viewer` sees it, or else all of it. The position `before` says who made the last move."""
    game, graph = position.game, (position.seen_by(viewer) if viewer else position).graph
    counters = Counters(game.file.counters, sees_all=viewer is None)
    cards = Cards(graph.graph, game.file, viewer)
    # While there are hidden cards, a move's name or a rival's score could give them away.
    kept_from = viewer if cards.hides_any and not position.over else None
    return _on_board(game, graph, counters, cards) | {
        "text": _caption(before, position, kept_from),
        "panels": _panels(position, graph.graph, counters, cards, kept_from),
        "cards": cards.kinds(),
    }


def at_the_start(game: MapGame | TrackGame) -> Contents:
    """The places, bridges and key before the first move. A game that cannot begin still has its board."""
    try:
        graph = game.start().graph
    except LudographError:
        graph = (game.atlas.board if isinstance(game, MapGame) else game.board).graph
    return _on_board(game, graph, Counters(game.file.counters), Cards(graph.graph, game.file, None))


def _on_board(game: MapGame | TrackGame, graph: Graph, counters: Counters, cards: Cards) -> Contents:
    numbers: Mapping[Node, int]
    if isinstance(game, MapGame):
        plan, slots = plan_of(game), dict(graph.nodes.items())
        numbers = {node: plan.numbers[data["site"]] for node, data in slots.items()} | plan.numbers
        places = map_parts.sites(slots.values(), plan, counters)
        arcs = (
            map_parts.Arc(numbers[source], numbers[target], slots[source]["layer"], data["bridge"], data)
            for source, target, data in graph.edges(data=True)
        )
        bridges = map_parts.bridges(arcs, plan, counters)
    else:
        numbers, places, bridges = game.board.index, _squares(game, graph, counters), {}

    for seat, where in graph.graph.get("pawns", {}).items():
        for at, count in _stacks(where).items():
            places.setdefault(numbers[at], {}).setdefault("pawns", []).append((seat, count))
    for zone in (zone for zone in cards.zones if zone.of in OF_NODES and zone.shown["cards"]):
        place = places.setdefault(numbers[zone.holder], {})
        place.setdefault("zones", {})[zone.number] = zone.shown
        place.setdefault("badges", []).append((f"\u25ae{sum(zone.shown['cards'].values())}", ""))
    key = counters.key() + ([("\u25aen", "cards")] if any(zone.of in OF_NODES for zone in cards.zones) else [])
    return {"places": places, "bridges": bridges, "key": key}


def _stacks(where: Iterable[Node | None]) -> Counter[Node]:
    """Of the pawns that are on the board."""
    return Counter(at for at in where if at is not None)


def _squares(game: TrackGame, graph: Graph, counters: Counters) -> dict[int, dict[str, Any]]:
    if "square" not in counters.of.values():
        return {}
    return {
        game.board.index[node]: {
            "owner": counters.owner(data),
            "badges": counters.badges(data, OF_NODES),
            "rows": counters.rows(data, OF_NODES),
        }
        for node, data in graph.nodes(data=True)
    }


def _panels(
    position: Position, facts: Mapping[str, Any], counters: Counters, cards: Cards, kept_from: int | None
) -> list[dict[str, Any]]:
    game = position.game
    rows: dict[int, list[Row]] = defaultdict(list)  # by seat, and the game's under 0
    if game.file.phases and "phase" in facts:
        rows[0].append(plain_row("Phase", facts["phase"]))
    if "points_left" in facts and not position.over:
        rows[0].append(plain_row("Action points left", facts["points_left"]))
    if game.rulebook.scored or game.rulebook.ranked:
        title, points = ("Score", position.scores) if game.rulebook.scored else ("Standing", position.standings)
        for seat, each in points.items():
            rows[seat].append(plain_row(title, each if kept_from in (None, seat) else "?"))
    for seat, where in facts.get("pawns", {}).items():
        stacks = (f"{at} \u00d7{count}" if count > 1 else str(at) for at, count in _stacks(where).items())
        rows[seat].append(plain_row("Pawn on" if len(where) == 1 else "Pawns on", ", ".join(stacks) or "nothing"))
    for seat, left in facts.get("supply", {}).items():  # by kind, or else by layer
        rows[seat].append(counters.row("Supply", left if isinstance(left, Mapping) else sum(left)))
    if any(facts.get("aside", {}).values()):
        for seat, count in facts["aside"].items():
            rows[seat].append(plain_row("Set aside", count))
    for name, value in facts.get("counters", {}).items():
        is_by_seat = counters.of.get(name) == "player" and isinstance(value, Mapping)
        for seat, each in value.items() if is_by_seat else [(0, value)]:
            rows[seat].append(counters.row(name, each))

    zones: dict[int, dict[int, Any]] = defaultdict(dict)
    for zone in (zone for zone in cards.zones if zone.of not in OF_NODES):
        zones[zone.holder or 0][zone.number] = zone.shown
    status = {} if position.over else {position.seat: "to move"}
    status |= dict.fromkeys(facts.get("out", ()), "out") | dict.fromkeys(position.winners, "wins")
    return [
        {"status": status.get(seat, ""), "rows": rows[seat], "zones": zones[seat]} for seat in range(game.players + 1)
    ]


def _caption(before: Position | None, position: Position, kept_from: int | None) -> str:
    move = position.last
    if move is None:
        text = "The start."
    else:
        said = str(move)
        if kept_from and move.chance is not None:
            said = "chance decides"
        elif kept_from and not (before and before.seat == kept_from):
            said = move.action
        text = f"Turn {before.turns + 1}, seat {before.seat}: {said}." if before else f"The last move: {said}."
    if not position.over:
        return text
    winners = position.winners
    verdict = f"{called('seat', winners)} win{'s' if len(winners) == 1 else ''}"
    return f"{text} The end ({position.ending}): {verdict if winners else 'nobody wins'}."
