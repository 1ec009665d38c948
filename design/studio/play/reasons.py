""" "Why can't I?": what keeps the seat to move from taking an action, a place, an edge or a card.

    why_not(position, place="Boston")
    [Reason(sentence="For buy with site Boston, me.coins >= price is false: me.coins is 1, and price is 2.",
            condition="me.coins >= price", line=31, action="buy")]

It gives nothing if a legal move takes the thing. Otherwise it gives a reason for each action that could, the nearest to
being legal first. Pass the real position: it tells no value that the seat cannot see. It compiles and changes nothing.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ludograph.boards.support.errors import LudographError, unknown
from ludograph.design.views.scene.map_plan import plan_of
from ludograph.design.views.scene.naming import naming_of
from ludograph.rules.engine.moves import PASS
from ludograph.rules.engine.parts import WALKED
from ludograph.rules.engine.position import Position, legal_codes
from ludograph.rules.engine.records import Bridge
from ludograph.rules.engine.telling.bars import Bar
from ludograph.rules.engine.telling.failing import Examiner
from ludograph.rules.engine.telling.probing import Probe, Value
from ludograph.rules.engine.telling.refusals import Refusal, Refusals
from ludograph.rules.track.game import TrackGame
from ludograph.rules.track.obstacles import Obstacles

CardPlace = tuple[int, str, str | None]


class Reason(NamedTuple):
    sentence: str
    condition: str  # as it is written in the file; "" if no rule of the file is to blame
    line: int | None
    action: str  # "" if it bars all of them


class _Pointed(NamedTuple):
    noun: str
    values: Sequence[Value] = ()  # to choose any of these is to take it
    by_walking: Sequence[Value] = ()  # likewise, for an action that walks a bridge
    squares: tuple[int, ...] = ()  # on a track: the square, or the two ends of the edge
    bridges: "_Pointed | None" = None  # those of a site, which it stands for if no action chooses sites


def why_not(
    position: Position,
    *,
    action: str | None = None,
    place: object = None,
    layer: int | None = None,
    edge: int | None = None,
    card: CardPlace | None = None,
    seat_name: Callable[[int], str] = "seat {}".format,
) -> list[Reason]:
    """Give an action, a thing or both.

    A place is a name, with a `layer` if only that slot is meant. An edge is its id in the scene. A card is the number
    of its zone, its deck, and its name or None if it lies face down.
    """
    if [place, edge, card].count(None) < 2 or (action, place, edge, card) == (None,) * 4:
        raise LudographError("ask about an action, or about one place, edge or card.")
    if action is not None and action not in (known := dict.fromkeys([*position.game.rulebook.actions, "pass"])):
        raise unknown("action", action, known)
    if position.over or position.by_chance:
        bars = [("", Bar("the game is over" if position.over else "chance decides what comes next"))]
    elif card and card[2] is None:
        bars = [("", Bar("no move can choose a card that you cannot see"))]
    else:
        inquiry = _Inquiry(Probe(position, naming_of(position.game).place, seat_name), position)
        thing = inquiry.card(*card) if card else None if edge is None else inquiry.edge(edge, layer)
        bars = inquiry.bars(action, thing if place is None else inquiry.place(place, layer))
    line = position.game.document.line
    return [Reason(_sentence(bar), bar.condition, line(bar.path), name) for name, bar in bars]


def _sentence(bar: Bar) -> str:
    return f"{bar.clause[0].upper()}{bar.clause[1:]}."


class _Inquiry:
    def __init__(self, probe: Probe, position: Position) -> None:
        self._game, self._probe = position.game, probe
        self._book, self._state, examiner = self._probe.book, self._probe.book.state, Examiner(self._probe)
        self._refusals = Refusals(examiner, legal_codes(position))
        self._track = Obstacles(self._game, examiner) if isinstance(self._game, TrackGame) else None

    def card(self, zone: int, deck: str, name: str | None) -> _Pointed:
        zones = self._book.cards.all_zones if self._state.zones else []
        held = filter(None, zones[zone].by_kind if 0 <= zone < len(zones) else [])
        return _Pointed(
            "card", [self._probe.thing(each) for each in held if (each.kind.deck, each.kind.name) == (deck, name)]
        )

    def edge(self, number: int, layer: int | None) -> _Pointed:
        board = self._game.board
        if not self._track:
            bridge_id = plan_of(self._game).bridge_id
            if found := [each for at, each in enumerate(self._state.bridges) if bridge_id(at) == number]:
                return self._bridges([found[0], found[0].reverse], layer)
        elif 0 <= number < len(board.edges):
            return _Pointed("edge", squares=tuple(board.index[end] + 1 for end in board.edges[number][:2]))
        raise LudographError(f"there is no edge {number}; point at one on the board.")

    def _bridges(self, ways: Sequence[Bridge], layer: int | None) -> _Pointed:
        lanes = [lane for way in ways for lane in way.lanes if layer in (None, lane.layer)]
        return _Pointed("bridge", [*map(self._probe.thing, (*ways, *lanes))])

    def place(self, name: object, layer: int | None) -> _Pointed:
        found, now, thing = self._book.lexicon.counters.place(name), self._probe.now, self._probe.thing
        if self._track:
            return _Pointed("square", [Value("square", found)], squares=(found,))
        site = now(found).survivor
        slots = [slot for slot in now(site).slots if slot and layer in (None, slot.layer)]
        ways_in = [way for way in self._state.crossings if now(way).target is site]
        bridges = self._bridges([*ways_in, *(way.reverse for way in ways_in)], layer)
        return _Pointed("site", [*map(thing, (site, *slots))], [*map(thing, ways_in)], bridges=bridges)

    def bars(self, name: str | None, pointed: _Pointed | None) -> list[tuple[str, Bar]]:
        """Each with the name of the action that it bars."""
        numbers = {action.name: at for at, action in enumerate(self._state.actions)}
        if name:
            numbers = {name: numbers.get(name, PASS)}
        if not pointed:
            return self._ranked(numbers, None)
        if takers := self._takers(numbers, pointed):
            return self._ranked(takers, pointed)
        if pointed.bridges and (bars := self._ranked(self._takers(numbers, pointed.bridges), pointed.bridges)):
            return bars
        subject = f"the action {name} never" if name else "no action"
        return [(name or "", Bar(f"{subject} chooses this {pointed.noun}"))]

    def _takers(self, numbers: dict[str, int], pointed: _Pointed) -> dict[str, int]:
        return {name: at for name, at in numbers.items() if self._could_take(at, pointed)}

    def _ranked(self, numbers: dict[str, int], pointed: _Pointed | None) -> list[tuple[str, Bar]]:
        """Nothing if any of these actions has such a move."""
        found = {each: self._refused(at, pointed) for each, at in numbers.items()}
        if not all(found.values()):
            return []
        ranked = sorted(((each, one) for each, own in found.items() for one in own), key=lambda two: two[1].distance)
        return [*dict.fromkeys(("" if refusal.is_general else each, refusal.bar) for each, refusal in ranked)]

    def _could_take(self, number: int, pointed: _Pointed) -> bool:
        """A question could only while it is asked, and likewise `move` on a track that has no roll."""
        if number == PASS:
            return False
        action, is_walk = self._state.actions[number], self._track and number == 0
        if (action.asked or (is_walk and action.follow_up)) and not self._refusals.is_due(number):
            return False
        return bool(pointed.squares if is_walk else self._sought(number, pointed))

    def _sought(self, number: int, pointed: _Pointed) -> list[Value]:
        types = self._state.actions[number].chosen.values()
        walked = pointed.by_walking if WALKED in self._game.parts.choosing[number] else ()
        return [each for each in (*pointed.values, *walked) if each.type in types]

    def _refused(self, number: int, pointed: _Pointed | None) -> list[Refusal]:
        """Nothing if it has such a move."""
        is_walk, sought = self._track and number == 0, self._sought(number, pointed) if pointed else []
        if not is_walk and self._refusals.is_legal(number, sought):
            return []
        if refusal := self._refusals.of_turn(number):
            return [refusal]
        action = self._state.actions[number]
        if not self._track or action.asked or action.name in self._book.action_tables:
            return [self._refusals.of_rules(number, sought)]
        bars = self._track.of_walks(*(pointed.squares if pointed else ())) if is_walk else [self._track.of_rethrow()]
        return [Refusal((1,), bar) for bar in bars]
