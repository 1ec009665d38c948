"""What lies beside the board: a panel for the game, and one for each seat."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from ludograph.design.views.scene.cards import shown_zones
from ludograph.design.views.scene.clocks import counts_rounds
from ludograph.design.views.scene.counters import OF_NODES, Counters, Row, plain_row
from ludograph.design.views.scene.dice import faces_of
from ludograph.design.views.scene.naming import naming_of
from ludograph.rules.engine.narrator import Viewer
from ludograph.rules.engine.position import Position
from ludograph.rules.engine.telling.sight import Sight, scores_seen, sight_of
from ludograph.rules.game import Game

_LONGEST_RULE = 80  # that is quoted


def panels(position: Position, viewer: Viewer, counters: Counters) -> list[dict[str, Any]]:
    """By seat. The game's comes first."""
    game, sight = position.game, sight_of(position, viewer)
    status = {} if position.over else {position.seat: "to move"}
    status |= dict.fromkeys(sight.out, "out") | dict.fromkeys(position.winners, "wins")
    found: list[dict[str, Any]] = [
        {"status": status.get(seat, ""), "rows": [], "zones": {}, "dice": []} for seat in range(game.players + 1)
    ]
    for seat, row in (*_scores(position, viewer), *_stock(game, sight, counters), *_of_the_turn(position, sight)):
        found[seat]["rows"].append(row)
    for number, zone, shown in shown_zones(sight.zones, game.narrator.card_numbers, game.players):
        if zone.of not in OF_NODES:
            found[zone.holder or 0]["zones"][number] = shown
    if sight.roll and not (position.over or sight.roll.card):
        found[sight.turn_of]["dice"] = faces_of(game.rulebook.state.roll, sight.roll, position.turns)
    return found


def meanings(game: Game) -> dict[str, str]:
    book, rules = game.rulebook, game.rulebook.file.rules
    if book.scored:
        return {"Score": f"what it would be if the game ended now{_quoted(rules.score)}."}
    if rules.standing:
        return {"Standing": f"who is ahead, by the game's own measure{_quoted(rules.standing)}. Higher is better."}
    if "goal" not in book.endings or not book.state.squares:
        return {}
    if rules.cooperative or game.players == 1:
        return {"Standing": "the steps that all pawns have still to go, as a number below 0."}
    return {"Standing": "how many steps further each rival has to go than this player, added up. Higher is better."}


def _quoted(rule: str | None) -> str:
    return f" ({' '.join(rule.split())})" if rule and len(rule) <= _LONGEST_RULE else ""


def _scores(position: Position, viewer: Viewer) -> Iterator[tuple[int, Row]]:
    for title in meanings(position.game):
        for seat, points in scores_seen(position, viewer).items():
            yield seat, plain_row(title, "?" if points is None else points)


def _of_the_turn(position: Position, sight: Sight) -> Iterator[tuple[int, Row]]:
    game, names = position.game, naming_of(position.game)
    if counts_rounds(game) and not position.over:
        yield 0, plain_row("Round", position.turns // game.players + 1)
    if game.file.phases:
        yield 0, plain_row("Phase", sight.phase)
    if game.rulebook.state.action_points and not position.over:
        yield 0, plain_row("Action points left", sight.points)
    for seat, where in ((seat, where) for seat, where in sight.pawns.items() if where):
        stacks = (names.place(at) + (f" \u00d7{count}" if count > 1 else "") for at, count in Counter(where).items())
        yield seat, plain_row("Pawn on" if len(where) == 1 else "Pawns on", ", ".join(stacks))
        if sight.held[seat]:
            yield seat, plain_row("Held on", names.places(sight.held[seat]))
        if sight.waits[seat]:
            yield seat, plain_row("Turns to miss", sight.waits[seat])


def _stock(game: Game, sight: Sight, counters: Counters) -> Iterator[tuple[int, Row]]:
    """Supplies and counters."""
    for seat, left in sight.supplies.items():  # by kind, or else by layer
        yield seat, counters.row("Supply", left if isinstance(left, Mapping) else sum(left))
    for seat, count in sight.aside.items() if any(sight.aside.values()) else ():
        yield seat, plain_row("Set aside", count)
    for name, value in sight.counters.items():
        for seat, each in value.items() if counters.of[name] == "player" else [(0, value)]:
            yield seat, counters.row(name, each, seat)
