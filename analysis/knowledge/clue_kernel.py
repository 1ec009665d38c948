"""Exact first-order knowledge during play: is there a deal that fits all that a player has seen?

A deal gives cards to slots: the players' hands, then one slot in the envelope for each category. Without the clues of
the form "holds one of these" that is a bipartite matching, and the search branches on such a clue only when a matching
breaks it. Each search starts from the deal that answered the same question last time, which mostly still fits.
"""

from typing import Any

import numpy as np

from ludograph.analysis.knowledge.kernel_basics import NOBODY, KernelRules, Reply, lowest, number
from ludograph.boards.support.arrays import Array
from ludograph.rules.jit.kernels import inlined, kernel
from ludograph.rules.jit.primitives import count_bits
from ludograph.rules.knowledge.setup import MOST_CARDS, MOST_CATEGORIES, MOST_PLAYERS, Setup

FEW = 3  # envelopes; no strategy counts further
MOST_TURNS = 1 << 16  # for `shows`; the longest games of the largest decks take a few hundred
_SLOTS = MOST_PLAYERS + MOST_CATEGORIES

# One record, so that the compiled code knows where each part lies, and its shape.
_CLUES = np.dtype(
    [
        ("slots", np.int64),
        ("sizes", np.int64, _SLOTS),
        ("may", np.int64, (MOST_PLAYERS, _SLOTS)),  # by player and slot: the cards that it may hold
        ("witness", np.int64, (MOST_PLAYERS, MOST_CARDS, _SLOTS)),  # the last deal with this card in the envelope
        ("show_count", np.int64),
        ("shows", np.int64, (MOST_TURNS, 2)),  # a shower, and the cards asked for
        ("wrong_count", np.int64),
        ("wrong", np.int64, MOST_PLAYERS + FEW),  # envelopes that are ruled out
        # For one search:
        ("stack", np.int64, (MOST_CARDS + 2, _SLOTS)),
        ("queue", np.int64, _SLOTS),
        ("reached_from", np.int64, _SLOTS),
    ]
)
Clues = Any


def new_clues(setup: Setup) -> Clues:
    clues = np.zeros(1, _CLUES)[0]
    sizes = [*setup.hand_sizes, *[1] * len(setup.categories)]
    clues["slots"], clues["sizes"][: len(sizes)] = len(sizes), sizes
    return clues


@kernel
def begin(clues: Clues, rules: KernelRules, hands: Array) -> None:
    in_play = 0
    for owner in range(rules.players + 1):
        in_play |= hands[owner]
    clues.show_count = clues.wrong_count = 0
    for player in range(rules.players):
        for slot in range(clues.slots):
            unseen = in_play & ~hands[player]
            if slot >= rules.players:
                unseen &= rules.categories[slot - rules.players]
            clues.may[player, slot] = hands[player] if slot == player else unseen
            for card in range(len(rules.card_keys)):
                clues.witness[player, card, slot] = 0


@kernel
def hear_pass(clues: Clues, rules: KernelRules, passer: int, asked: int) -> None:
    for player in range(rules.players):
        clues.may[player, passer] &= ~asked


@kernel
def hear_show(clues: Clues, rules: KernelRules, answer: Reply) -> None:
    for player in range(rules.players):
        if player == answer.asker or rules.shown_to_all:
            _place(clues, clues.may[player], answer.shower, answer.card)
            if rules.first_match:
                clues.may[player, answer.shower] &= ~(answer.asked & (answer.card - 1))
    clues.shows[clues.show_count, 0], clues.shows[clues.show_count, 1] = answer.shower, answer.asked
    clues.show_count += 1


@kernel
def hear_wrong_accusation(clues: Clues, rules: KernelRules, accuser: int, named: int, envelope: int) -> None:
    for slot in range(rules.players, clues.slots):
        clues.may[accuser, slot] &= envelope
    if not rules.secret_accusations:
        clues.wrong[clues.wrong_count] = named
        clues.wrong_count += 1


@kernel
def envelope_cards(clues: Clues, rules: KernelRules, player: int) -> int:
    """The cards that, for all the player knows, may be in the envelope."""
    found = 0
    for slot in range(rules.players, clues.slots):
        while clues.may[player, slot] & ~found:
            card = lowest(clues.may[player, slot] & ~found)
            _copy(clues, clues.may[player], clues.stack[0])
            clues.stack[0, slot] = card
            envelope = _search(clues, rules.players, clues.witness[player, number(card)])
            if envelope:
                found |= envelope
            else:
                clues.may[player, slot] &= ~card
    return found


@kernel
def few_envelopes(clues: Clues, rules: KernelRules, player: int, found: Array) -> int:
    """Fill `found` with envelopes that the player thinks possible, and say how many that took."""
    heard, count = clues.wrong_count, 0
    while count < len(found):
        _copy(clues, clues.may[player], clues.stack[0])
        found[count] = _search(clues, rules.players, clues.witness[player, number(clues.may[player, rules.players])])
        if not found[count]:
            break
        clues.wrong[heard + count] = found[count]
        clues.wrong_count += 1
        count += 1
    clues.wrong_count = heard
    return count


@kernel
def known_of(clues: Clues, rules: KernelRules, player: int, other: int) -> tuple[int, int]:
    """Clues say nothing of what others know. A game that uses this or nowin is played on the full model."""
    return 0, 0


@kernel
def hear_nowin(clues: Clues, rules: KernelRules, player: int) -> None:
    pass


@kernel
def outgrown(clues: Clues) -> bool:
    return False


@kernel
def _search(clues: Clues, players: int, deal: Array) -> int:
    """Mend the deal until it fits the clues and the first row of the stack. Gives its envelope, or no cards."""
    depth = 0
    while depth >= 0:
        may = clues.stack[depth]
        slot, card = NOBODY, 0
        if _match(clues, may, deal):
            envelope = 0
            for each in range(players, clues.slots):
                envelope |= deal[each]
            slot, card = _broken_clue(clues, players, may, deal, envelope)
            if slot == NOBODY:
                return envelope
        if card:  # try the card in the slot, and failing that, anywhere else
            _copy(clues, may, clues.stack[depth + 1])
            may[slot] &= ~card
            depth += 1
            _place(clues, clues.stack[depth], slot, card)
        else:
            depth -= 1
    return 0


@inlined
def _broken_clue(clues: Clues, players: int, may: Array, deal: Array, envelope: int) -> tuple[int, int]:
    """A slot and a card to branch on, for the clue with the fewest ways out. No card if it has none."""
    slot, ways = NOBODY, 0
    for at in range(clues.show_count):
        shower, asked = clues.shows[at, 0], clues.shows[at, 1]
        if not deal[shower] & asked and (slot == NOBODY or count_bits(may[shower] & asked) < count_bits(ways)):
            slot, ways = shower, may[shower] & asked
    if slot == NOBODY:
        for at in range(clues.wrong_count):
            if clues.wrong[at] == envelope:
                for slot in range(players, clues.slots):
                    if may[slot] & ~envelope:
                        return slot, lowest(may[slot] & ~envelope)
                return players, 0
    return slot, lowest(ways)


@inlined
def _match(clues: Clues, may: Array, deal: Array) -> bool:
    """Fill every slot with cards that it may hold, moving as few as need be."""
    free = 0
    for slot in range(clues.slots):
        deal[slot] &= may[slot]
        free |= may[slot]
    for slot in range(clues.slots):
        free &= ~deal[slot]
    for slot in range(clues.slots):
        for _ in range(clues.sizes[slot] - count_bits(deal[slot])):
            taken = _augment(clues, may, deal, slot, free)
            if not taken:
                return False
            free ^= taken
    return True


@inlined
def _augment(clues: Clues, may: Array, deal: Array, short: int, free: int) -> int:
    """Give a slot one more card, along a chain of slots that ends with a free card. Gives that card, if any."""
    clues.queue[0], reached, head, tail = short, 1 << short, 0, 1
    while head < tail:
        slot = clues.queue[head]
        head += 1
        taken = lowest(may[slot] & free)
        if taken:
            deal[slot] |= taken
            while slot != short:
                taker = clues.reached_from[slot]
                card = lowest(deal[slot] & may[taker])
                deal[slot] ^= card
                deal[taker] |= card
                slot = taker
            return taken
        for other in range(clues.slots):
            if deal[other] & may[slot] and not (reached >> other) & 1:
                reached |= 1 << other
                clues.queue[tail], clues.reached_from[other] = other, slot
                tail += 1
    return 0


@inlined
def _place(clues: Clues, may: Array, slot: int, card: int) -> None:
    for other in range(clues.slots):
        if other != slot:
            may[other] &= ~card


@inlined
def _copy(clues: Clues, source: Array, target: Array) -> None:
    for at in range(clues.slots):
        target[at] = source[at]
