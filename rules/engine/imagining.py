"""Dealing afresh all that one seat cannot see, so that an agent can look ahead without peeking.

Each hidden card is replaced by any unseen card with the same back, and each hidden counter by any value that it may
hold. Nothing is inferred from how the others have played.
"""

from typing import cast

from ludograph.rules.engine.keeping import CARD_MARK
from ludograph.rules.engine.luck import CHOICES, below
from ludograph.rules.engine.records import Back, Card, Kind, Player, Zone
from ludograph.rules.engine.state import State
from ludograph.rules.engine.zones import merge, pile_end, place_of
from ludograph.rules.jit.kernels import inlined, kernel


@kernel
def imagine(s: State, me: Player) -> None:
    show_kept(s, me)
    for zone in s.hidden_zones:
        for at in range(0 if sees(zone.seen_by, me) else len(zone.cards)):
            zone.known[at] &= 1 << me
            if not zone.known[at]:
                zone.cards[at].kind.unseen += 1
                zone.cards[at].kind.back.unseen += 1
    for zone in s.hidden_zones:
        if not sees(zone.seen_by, me):
            _deal_afresh(s, zone)
    for secret in s.secrets:
        if not sees(secret.seen_by, me):
            value = secret.least + below(s, CHOICES, secret.most - secret.least + 1)
            s[cast(int, secret.holder) + secret.offset] = cast(int, secret.among[value]) if secret.among else value


@inlined
def sees(seats: int, me: Player) -> bool:
    return (seats >> me) & 1 != 0


@kernel
def show_kept(s: State, me: Player) -> None:
    """A card that a waiting rule has a name for lies face up."""
    for at in range(len(s.kept)):
        card = cast(Card, s.kept[at] - CARD_MARK)
        if cast(int, card) > 0 and card.zone.known:
            place = place_of(s, card)
            for earlier in range(at):
                place += place >= 0 and s.kept[earlier] == s.kept[at]
            if 0 <= place < len(card.zone.cards) and card.zone.cards[place] == card:
                card.zone.known[place] |= 1 << me


@inlined
def _deal_afresh(s: State, zone: Zone) -> None:
    for at in range(len(zone.cards)):
        if not zone.known[at]:
            zone.cards[at] = zone.by_kind[_any_unseen(s, zone.cards[at].kind.back).number]
    first = 0
    while first < len(zone.cards):
        end = pile_end(s, zone, first)
        merge(s, zone, first, end)
        first = end


@inlined
def _any_unseen(s: State, back: Back) -> Kind:
    left, at = below(s, CHOICES, back.unseen), 0
    while left >= back.kinds[at].unseen:
        left, at = left - back.kinds[at].unseen, at + 1
    back.kinds[at].unseen -= 1
    back.unseen -= 1
    return back.kinds[at]
