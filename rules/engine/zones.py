"""Moving cards between zones, and keeping track of who knows where they are.

A seat that sees a card go into a hidden zone knows that it is there. When a card leaves unseen, the seat can be sure
of one copy fewer of every kind, whichever it was, and of nothing in that pile if chance picked it. So what it knows
never depends on what it did not see.
"""

from typing import cast

from ludograph.rules.engine import faults
from ludograph.rules.engine.agenda import CHANCE, DEAL, pop, push
from ludograph.rules.engine.faults import fail
from ludograph.rules.engine.keeping import keep_card
from ludograph.rules.engine.luck import DICE, bits
from ludograph.rules.engine.records import Card, Zone
from ludograph.rules.engine.state import At, State
from ludograph.rules.jit import lists
from ludograph.rules.jit.kernels import inlined, kernel
from ludograph.rules.jit.records import NONE

INTO_TOP, INTO_BOTTOM, ON_TOP, UNDERNEATH = range(4)  # the last two start a pile
EVERYBODY = -1  # as a set of seats


@inlined
def pile_start(s: State, zone: Zone, at: int) -> int:
    """Of the pile that the card at this place is in."""
    if not zone.starts:
        return 0
    while at > 0 and not zone.starts[at]:
        at -= 1
    return max(at, 0)


@inlined
def pile_end(s: State, zone: Zone, at: int) -> int:
    end = min(at + 1, len(zone.cards)) if zone.starts else len(zone.cards)
    while end < len(zone.cards) and not zone.starts[end]:
        end += 1
    return end


@kernel
def place_of(s: State, card: Card) -> int:
    """That of its first copy in the highest pile that has one, or -1."""
    zone, at = card.zone, len(card.zone.cards) - 1
    while at >= 0 and zone.cards[at] != card:
        at -= 1
    while at > 0 and zone.cards[at - 1] == card and not (zone.starts and zone.starts[at]):
        at -= 1
    return at


@kernel
def sort_in(s: State, card: Card, first: int, end: int, witnesses: int) -> None:
    """Into the pile between these places, or as a new one if they are the same."""
    zone, at = card.zone, end
    while at > first and zone.cards[at - 1].number > card.number:
        at -= 1
    lists.insert(s, zone.cards, at, card)
    if zone.starts:
        lists.insert(s, zone.starts, end, int(first == end))
    if zone.known:
        lists.insert(s, zone.known, at, 0)
        while at > first and zone.cards[at - 1] == card:
            zone.known[at] |= zone.known[at - 1] & witnesses
            at -= 1
        zone.known[at] |= witnesses


@kernel
def take_out(s: State, zone: Zone, at: int) -> int:
    """It gives the seats that knew of the card."""
    knew = zone.known[at] if zone.known else 0
    if zone.starts:
        lists.delete(s, zone.starts, pile_end(s, zone, at) - 1)
    if zone.known:
        lists.delete(s, zone.known, at)
    lists.delete(s, zone.cards, at)
    return knew


@kernel
def _put(s: State, card: Card, target: Zone, where: int, witnesses: int, at: At) -> Card:
    arrived = target.by_kind[card.kind.number] if target else NONE
    if not arrived:
        return cast(Card, fail(s, faults.WRONG_ZONE if target else faults.NOTHING_THERE, at))
    if where >= ON_TOP and not target.starts:
        fail(s, faults.NO_PILES, at)
    first = end = 0 if where in (UNDERNEATH, INTO_BOTTOM) else len(target.cards)
    if where == INTO_TOP:
        first = pile_start(s, target, end - 1)
    elif where == INTO_BOTTOM:
        end = pile_end(s, target, 0)
    sort_in(s, arrived, first, end, witnesses)
    return arrived


@kernel
def transfer(s: State, source: Zone, place: int, target: Zone, where: int, at: At) -> Card:
    """The card at this place, which is the first copy in its pile. It gives the card as it then lies."""
    if place < 0:
        return cast(Card, fail(s, faults.NO_CARD, at))
    card, witnesses = source.cards[place], source.seen_by | target.seen_by
    if source.known and witnesses != EVERYBODY:
        first, end = pile_start(s, source, place), pile_end(s, source, place)
        witnesses |= source.known[place] if end - first == 1 else 0
        for each in range(first, end):
            if source.cards[each] != card:
                has_like = each + 1 < end and source.cards[each + 1] == source.cards[each]
                source.known[each] &= witnesses | (source.known[each + 1] if has_like else 0)
    take_out(s, source, place)
    return _put(s, card, target, where, witnesses, at)


@kernel
def transfer_all(s: State, source: Zone, target: Zone, where: int, at: At) -> None:
    for _ in range(0 if source == target else len(source.cards)):
        last = len(source.cards) - 1
        card = source.cards[last]
        _put(s, card, target, where, source.seen_by | target.seen_by | take_out(s, source, last), at)
        where = INTO_TOP if where == ON_TOP else INTO_BOTTOM if where == UNDERNEATH else where


@kernel
def merge(s: State, zone: Zone, first: int, end: int) -> None:
    """Make one sorted pile of the cards between these places."""
    for at in range(first + 1, end):
        card = zone.cards[at]
        if zone.starts:
            zone.starts[at] = False
        sort_in(s, card, first, at, take_out(s, zone, at))


@inlined
def discards_of(s: State, card: Card) -> Zone:
    """Where each player has a deck, those of the player who holds the card, or else whose turn it is."""
    if not card:
        return NONE
    by_seat = card.kind.discards
    return by_seat[card.zone.holder] if by_seat[card.zone.holder] else by_seat[s.seat]


@inlined
def drawn_from(s: State, zone: Zone) -> Zone:
    """Where a card lies that has been turned up or played from there."""
    return s.drawn[zone.holder if zone.holder else s.seat]


@kernel
def discard_all(s: State, zone: Zone, at: At) -> None:
    for place in range(len(zone.cards) - 1, -1, -1):
        card = zone.cards[place]
        target = discards_of(s, card)
        if target != zone:
            _put(s, card, target, INTO_TOP, zone.seen_by | target.seen_by | take_out(s, zone, place), at)


@inlined
def tidy(s: State) -> None:
    for zone in s.drawn:
        if len(zone.cards):
            discard_all(s, zone, faults.NOWHERE)


# Chance picks a card.


@kernel
def pick(s: State, source: Zone, target: Zone, from_bottom: bool, at: At) -> None:
    """With no target it is drawn, and kept for the rule that asked."""
    if len(source.cards) == 0:
        transfer_all(s, source.refill, source, INTO_TOP, at)
    if len(source.cards) == 0:
        fail(s, faults.NOTHING_TO_DRAW, at)
    s.dealt_to, s.from_bottom, s.dealt_at = target, from_bottom, at
    push(s, DEAL, CHANCE, cast(int, source))


@inlined
def first_to_pick(s: State, zone: Zone) -> int:
    return 0 if s.from_bottom else pile_start(s, zone, len(zone.cards) - 1)


@inlined
def _end_to_pick(s: State, zone: Zone) -> int:
    return pile_end(s, zone, 0) if s.from_bottom else len(zone.cards)


@inlined
def weigh_cards(s: State) -> None:
    """The first copy of each card has the weight of all."""
    zone = cast(Zone, s.subject)
    first, end, copies = first_to_pick(s, zone), _end_to_pick(s, zone), 0
    lists.resize(s, s.item_weights, end - first)
    for at in range(end - 1, first - 1, -1):
        is_first = at == first or zone.cards[at - 1] != zone.cards[at]
        s.item_weights[at - first] = copies + 1 if is_first else 0
        copies = 0 if is_first else copies + 1


@inlined
def random_card(s: State) -> int:
    """The outcome for any one card of the pile: how many different cards lie before it. That needs no weights."""
    zone = cast(Zone, s.subject)
    first, end, outcome = first_to_pick(s, zone), _end_to_pick(s, zone), 0
    place = min(first + int(bits(s, DICE) / 2.0**62 * (end - first)), end - 1)
    for at in range(first, place):
        outcome += zone.cards[at] != zone.cards[at + 1]
    return outcome


@inlined
def _place_of_outcome(s: State, zone: Zone, outcome: int) -> int:
    """That of the card's first copy."""
    place = first_to_pick(s, zone)
    while outcome > 0:
        outcome -= zone.cards[place] != zone.cards[place + 1]
        place += 1
    return place


@inlined
def card_weight(s: State, move: int) -> int:
    """How many copies the pile has of the card with this outcome."""
    zone = cast(Zone, s.subject)
    place, end, copies = _place_of_outcome(s, zone, move), _end_to_pick(s, zone), 1
    while place + copies < end and zone.cards[place + copies] == zone.cards[place]:
        copies += 1
    return copies


@inlined
def take_picked(s: State, move: int) -> None:
    source, target = cast(Zone, s.subject), s.dealt_to
    place = _place_of_outcome(s, source, move)
    pop(s)
    s.dealt_to, s.from_bottom = NONE, False
    card, witnesses = source.cards[place], source.seen_by | target.seen_by if target else EVERYBODY
    if source.known and witnesses != EVERYBODY:
        first, end = pile_start(s, source, place), pile_end(s, source, place)
        witnesses |= source.known[place] if end - first == 1 else 0
        for each in range(first, end):
            source.known[each] &= witnesses
    if target or not source.puts_back:
        take_out(s, source, place)
        card = _put(s, card, target if target else drawn_from(s, source), INTO_TOP, witnesses, s.dealt_at)
    if not target:
        keep_card(s, card)
