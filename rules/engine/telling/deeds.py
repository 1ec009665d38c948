"""A move as one viewer sees it made: what a player chose, or what chance did, and the routes that pawns then took."""

from typing import Any, NamedTuple, cast

from ludograph.boards.board import Edge, Node
from ludograph.rules.engine import agenda, luck
from ludograph.rules.engine import interface as play
from ludograph.rules.engine.choices import is_due
from ludograph.rules.engine.moves import PASS, chosen
from ludograph.rules.engine.narrator import CardName, Narrator, Viewer
from ludograph.rules.engine.position import Position, code_between, reading
from ludograph.rules.engine.records import Card, Chance, Face, Offer, Route, Routine, Zone
from ludograph.rules.engine.state import State
from ludograph.rules.engine.telling.discretion import Discretion
from ludograph.rules.engine.telling.sight import discretion_of
from ludograph.rules.engine.zones import first_to_pick
from ludograph.rules.jit.image import Reading
from ludograph.rules.language.terms import Type


class Pick(NamedTuple):
    """One thing that a move chooses. A card that the viewer cannot see is a back."""

    label: str
    type: Type
    value: Any  # as `Narrator.thing` gives it


class Choice(NamedTuple):
    seat: int
    action: str | None  # None if even that is a secret
    picks: list[Pick] | None  # likewise
    plays: bool = False  # a card


class Pass(NamedTuple):
    seat: int
    declined: list[str]  # the actions or the question, if any were offered
    sits_out: bool


class Throw(NamedTuple):
    seat: int
    face: Face | None  # None if it goes into a secret
    dice: Chance
    is_roll: bool


class Deal(NamedTuple):
    """Chance picks a card. Zones go by their numbers."""

    seat: int
    card: CardName
    source: int | None  # None if no zone loses it
    target: int | None  # None if it is turned up


class Walk(NamedTuple):
    seat: int
    origin: Node
    passed: list[Node]  # up to where it lands
    slide: Edge | None
    is_backwards: bool  # at its end


Deed = Choice | Pass | Throw | Deal


def picks_of(position: Position, code: int) -> list[Pick]:
    """Of a player's move."""
    with reading(position) as now:
        return _picks(position.game.narrator, now, code, None)


def deed_between(before: Position, position: Position, viewer: Viewer) -> Deed | None:
    """None if no one move leads from one to the other, or if chance only picked a route."""
    if (code := code_between(before, position)) is None:
        return None
    witness_of = _Witness(before.game.narrator, discretion_of(before), viewer)
    with reading(before) as now:
        return witness_of.chance(now, code) if play.by_chance(now.cells) else witness_of.choice(now, code)


def walks_between(before: Position, position: Position) -> list[Walk]:
    """On a track. The move is played again, with a routine that notes each route. Pawns move in the open."""
    narrator: Narrator = before.game.narrator
    state, code, found = narrator.book.state, code_between(before, position), []
    if code is None or not state.squares:
        return []
    with reading(before) as now:

        def note(_: State, data: int, seat: int, address: int, out: int) -> None:
            route: Route = now.decoded(address, Route)
            passed = [narrator.place(now, square) for square in route.passed[:-1]]
            lands = route.slide.source if route.slide else narrator.place(now, route.end)
            origin = narrator.place(now, now(now(state).moving).place)
            found.append(Walk(seat, origin, passed or [lands], route.slide, route.backwards))

        cells, hook = now.cells, State.at("on_route")
        cells[hook] = end = len(cells)
        cells += [note if name == "function" else 0 for name in Routine.fields()]
        try:
            play.apply(cells, code)
        finally:
            cells[hook], cells[end:] = 0, []
    return found


def _picks(narrator: Narrator, now: Reading, code: int, viewer: Viewer) -> list[Pick]:
    state, found = narrator.book.state, []
    for place, (label, of_type) in enumerate(state.actions[code & PASS].chosen.items() if code != PASS else ()):
        value = narrator.thing(now, of_type, chosen(code, place))
        card = state.things[chosen(code, place)] if of_type == "card" else None
        if isinstance(card, Card) and not narrator.may_see(viewer, card.zone.seen_by):
            value = narrator.backs[card.kind.deck], None
        found.append(Pick(label, of_type, value))
    return found


class _Witness:
    def __init__(self, narrator: Narrator, discretion: Discretion, viewer: Viewer) -> None:
        self._narrator, self._discretion, self._viewer, self._state = narrator, discretion, viewer, narrator.book.state

    def choice(self, now: Reading, code: int) -> Choice | Pass:
        here, actions, secretive = now(self._state), self._state.actions, self._discretion.actions
        seat, number = here.actor, code & PASS
        offer: Offer | None = now.decoded(here.subject, Offer) if here.step == agenda.ASK else None
        offered, sits_out = self._offered(now, offer), not offer and here.subject == agenda.ONLY_PASS
        picks: list[Pick] | None = _picks(self._narrator, now, code, None if self._viewer == seat else self._viewer)
        if self._viewer not in (None, seat):
            if offer and offer.answers and self._waiting(now)[1] in self._discretion.pauses:
                return Choice(seat, actions[offer.question].name, None)
            # Where one action on offer sets a secret, the name of the one that was taken could tell what to.
            if secretive & {*offered} and (len(offered) > 1 or (offer and offer.optional)):
                return Choice(seat, None, None)
            if number in secretive and picks:
                picks = None
        if code == PASS:
            return Pass(seat, [actions[each].name for each in offered] if offer else [], sits_out)
        return Choice(seat, actions[number].name, picks, number in self._discretion.playing)

    def chance(self, now: Reading, code: int) -> Throw | Deal | None:
        here = now(self._state)
        if here.step == agenda.FORK:
            return None
        item = luck.item_of(now.cells, code)
        if here.step == agenda.DEAL:
            return self._deal(now, item)
        dice: Chance = now.decoded(luck.source(now.cells), Chance)
        seat, is_secret = here.seat, False
        if dice.deck:
            return Deal(seat, (dice.deck, dice.faces[item].card), None, None)
        if here.step == agenda.CAST:
            seat, part = self._waiting(now)
            is_secret = part in self._discretion.pauses
        elif here.step == agenda.ROLL:
            under = now(self._state.agenda[here.depth - 1])
            seat, is_secret = agenda.AUTOMATIC - under.actor, under.subject & PASS in self._discretion.dice
        face = None if is_secret and self._viewer is not None else dice.faces[item]
        return Throw(seat, face, dice, here.step == agenda.THROW)

    def _deal(self, now: Reading, item: int) -> Deal:
        here, narrator = now(self._state), self._narrator
        source: Zone = now.decoded(here.subject, Zone)
        at, target = first_to_pick(now.cells, cast(Zone, here.subject)) + item, here.dealt_to
        kind = now(source).cards[at].kind
        card: CardName = kind.deck, kind.name
        if not target:
            seat = 0 if play.is_setting_up(now.cells) else source.holder or self._waiting(now)[0]
            return Deal(seat, card, None if source.puts_back else narrator.zone_numbers[source], None)
        is_alone = len(now.decoded(luck.weights(now.cells), list[int])) == 1  # in its pile
        knowers = now(source).known[at] if is_alone and self._viewer and now(source).known else 0
        if not any(narrator.may_see(self._viewer, seats) for seats in (source.seen_by, target.seen_by, knowers)):
            card = narrator.backs[kind.deck], None
        return Deal(target.holder, card, narrator.zone_numbers[source], narrator.zone_numbers[target])

    def _waiting(self, now: Reading) -> tuple[int, Routine]:
        """For whom the rule runs that waits for the step in hand, and the part of it that comes next."""
        under = now(self._state.agenda[now(self._state).depth - 1])
        return agenda.AUTOMATIC - under.actor, now.decoded(under.subject, Routine)

    def _offered(self, now: Reading, offer: Offer | None) -> list[int]:
        """The numbers of the actions, whether or not they have a legal move: that may be a secret."""
        here, actions = now(self._state), enumerate(self._state.actions)
        if not offer:
            return [at for at, each in actions if is_due(now.cells, now.address(each), here.actor, here.subject)]
        return [offer.question] if offer.answers else [at for at, _ in actions if (offer.actions >> at) & 1]
