"""The legal moves, each as the things that a person can point at to make it.

A thing is a place, a slot, an edge, a card or a word. The page narrows the moves to those that have each thing that is
pointed at. A move's `later` things are lit only after a first click, to tell it from the others that are left.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from ludograph.boards.colors import color_or
from ludograph.boards.support.errors import LudographError
from ludograph.design.studio.play.playthrough import by_text
from ludograph.design.views.scene.colors import seat_color
from ludograph.design.views.scene.map_plan import plan_of
from ludograph.design.views.scene.story import move_text
from ludograph.rules.engine.agenda import DEAL
from ludograph.rules.engine.moves import PASS, chosen
from ludograph.rules.engine.position import Move, Position, after, reading, step_of
from ludograph.rules.engine.records import Bridge, Card, Lane, Route, Site, Slot
from ludograph.rules.engine.telling.deeds import Deal, deed_between
from ludograph.rules.engine.telling.sight import sight_of
from ludograph.rules.jit.image import Reading
from ludograph.rules.track.game import TrackGame
from ludograph.rules.track.meeting import is_open
from ludograph.rules.track.walking import ways_for


class Thing(NamedTuple):
    kind: str  # place, slot, edge, card or word
    place: str | None = None
    layer: int | None = None
    edge: int | None = None
    zone: int | None = None
    card: int | None = None
    role: str | None = None  # of a word: what it says, such as "colour". The action's is "".
    label: str | None = None
    color: str | None = None


class _Pointed(NamedTuple):
    first: list[Thing]
    later: list[Thing]


def offer(position: Position, names: Sequence[str]) -> dict[str, Any]:
    """`names` are those of the seats."""
    moves = by_text(position)
    with reading(position) as now:
        pointed = _Reader(position, now, names).read()
    for move, (first, _) in zip(moves.values(), pointed, strict=True):
        first.extend(_deck_drawn_from(position, move))
    numbers: dict[Thing, int] = {}

    def numbered(things: list[Thing]) -> list[int]:
        return [numbers.setdefault(thing, len(numbers)) for thing in dict.fromkeys(things)]

    listed = [
        {"text": text, "name": move_text(position, move), "first": numbered(first), "later": numbered(later)}
        for (text, move), (first, later) in zip(moves.items(), pointed, strict=True)
    ]
    things = [{key: value for key, value in thing._asdict().items() if value is not None} for thing in numbers]
    return {"moves": listed, "things": things}


def _deck_drawn_from(position: Position, move: Move) -> list[Thing]:
    """For a move that chooses nothing and at once takes a card. It is tried on a guess, so that no secret decides."""
    game, state = position.game, position.game.rulebook.state
    if move.chosen or move.code == PASS or not state.zones:
        return []
    if not ((rule := state.actions[move.code & PASS].do) and rule.pauses):  # a deal that ends the turn is not its own
        return []
    try:
        before = after(position.seen_by(position.seat), move.code)
        is_dealing = step_of(before) == DEAL and before.turns == position.turns
        deal = deed_between(before, after(before, 0), None) if is_dealing else None
    except LudographError:  # it is shown if the move is made
        return []
    if not (isinstance(deal, Deal) and deal.seat == position.seat and deal.source is not None):
        return []
    back = game.narrator.backs[deal.card[0]], None
    is_face_down = back in sight_of(position, position.seat).zones[deal.source].cards
    return [Thing("card", zone=deal.source, card=game.narrator.card_numbers[back])] if is_face_down else []


def _place(name: object) -> Thing:
    return Thing("place", place=str(name))


def _word(role: str, label: object, color: str = "") -> Thing:
    return Thing("word", role=role, label=str(label), color=color or None)


class _Reader:
    """The position's moves must have been listed before it is read, since that needs the machine too."""

    def __init__(self, position: Position, now: Reading, names: Sequence[str]) -> None:
        self._game, self._now, self._names = position.game, now, names
        self._state = self._game.rulebook.state
        self._pawns = self._state.seats[position.seat].pawns or []
        self._moves = position.moves
        self._crossed = {id(way) for move in self._moves for way in self._ways_of(move)}

    def read(self) -> list[_Pointed]:
        walks = {move.code: self._walk(move) for move in self._moves if self._is_walk(move)}
        ways = Counter(pawn for pawn, _, _ in walks.values())
        found = []
        for move in self._moves:
            first, later = [_word("", move.action)], []
            if move.code in walks:
                pawn, ends, turnings = walks[move.code]
                # To point at a pawn means that pawn, even where another could land on it.
                first += [pawn, *(end for end in ends if end not in ways), *(turnings if ways[pawn] > 1 else [])]
                later += ends
            elif move.code != PASS:
                for thing, is_first in self._chosen(move):
                    (first if is_first else later).append(thing)
            found.append(_Pointed(first, [thing for thing in later if thing not in first]))
        return found

    def _ways_of(self, move: Move) -> Iterator[Bridge | Lane]:
        types = () if move.code == PASS else self._state.actions[move.code & PASS].chosen.values()
        for at, of_type in enumerate(types):
            if of_type in ("bridge", "lane"):
                yield self._state.things[chosen(move.code, at)]

    def _is_walk(self, move: Move) -> bool:
        return isinstance(self._game, TrackGame) and move.code & PASS == 0

    def _walk(self, move: Move) -> tuple[Thing, list[Thing], list[Thing]]:
        """The pawn, where it may land, before and after any slide, and the edges that it takes at forks."""
        now, board, pawn = self._now, self._game.board, self._pawns[chosen(move.code, 0)]
        way = now.decoded(ways_for(now.cells, now.address(pawn)), list[list[Route]])[chosen(move.code, 1)]
        start, ends, turnings = board.names[now(pawn).place - 1], list[Thing](), list[Thing]()
        for route in (route for route in way if route.end and is_open(now.cells, now.address(route))):
            squares = [board.names[number - 1] for number in route.passed]
            ends += map(_place, squares[-2:])
            turnings += [thing for step in pairwise([start, *squares[:-1]]) for thing in self._turning(*step)]
        return _place(start), ends, turnings

    def _turning(self, source: object, target: object) -> list[Thing]:
        graph = self._game.board.graph
        onward = {end for _, end, kind in graph.out_edges(source, data="kind") if kind == "track"}
        if len(onward) < 2 or target not in onward:
            return []
        edges = (edge for edge in self._game.board.edges if edge.kind == "track" and edge[:2] == (source, target))
        return [Thing("edge", edge=edge.serial) for edge in edges]

    def _chosen(self, move: Move) -> Iterator[tuple[Thing, bool]]:
        """Each thing, and whether it is lit from the first."""
        for at, (role, of_type) in enumerate(self._state.actions[move.code & PASS].chosen.items()):
            number, value = chosen(move.code, at), move.chosen[role]
            if value is None:
                yield _word(role, "nothing"), True
            elif of_type in ("bridge", "lane"):
                yield from self._crossing(role, self._state.things[number])
            elif of_type in ("site", "slot", "card"):
                yield self._thing(self._state.things[number]), True
            elif of_type == "square":
                yield _place(value), True
            elif of_type == "player":
                yield _word(role, self._names[number - 1] if number else "nobody", seat_color(number)), True
            elif isinstance(value, bool):
                yield _word(role, "yes" if value else "no"), True
            else:
                yield _word(role, value, color_or(value) if isinstance(value, str) else ""), True

    def _thing(self, thing: Site | Slot | Card) -> Thing:
        if isinstance(thing, Card):
            narrator, name = self._game.narrator, (thing.kind.deck, thing.kind.name)
            return Thing("card", zone=narrator.zone_numbers[thing.zone], card=narrator.card_numbers[name])
        site = self._now(thing if isinstance(thing, Site) else self._now(thing).site).survivor
        if isinstance(thing, Site) or len(self._state.layers) == 1:
            return _place(site.name)
        return Thing("slot", place=str(site.name), layer=thing.layer, label=plan_of(self._game).layers[thing.layer])

    def _crossing(self, role: str, way: Bridge | Lane) -> Iterator[tuple[Thing, bool]]:
        """Where it can be crossed either way, its far end says which. From the mover's pawn, that alone will do."""
        bridge = way.bridge if isinstance(way, Lane) else way
        yield Thing("edge", edge=plan_of(self._game).bridge_id(bridge.index - 1)), True
        source, target = map(self._thing, (self._now(bridge).source, self._now(bridge).target))
        places = (self._now(pawn).place for pawn in self._pawns)
        is_ahead = any(self._thing(self._state.sites[place - 1]) == source for place in places if place)
        if is_ahead or id(way.reverse) in self._crossed:
            yield target, is_ahead
        if isinstance(way, Lane) and len(self._state.layers) > 1:
            layer = plan_of(self._game).layers[way.layer]
            yield _word(role, layer, color_or(layer)), True
