"""Exact first-order knowledge during play: is there a deal that fits all that a player has seen?

A deal gives cards to slots: the players' hands, then one slot in the envelope for each category. Without the clues of
the form "holds one of these" that is a bipartite matching, and the search branches on such a clue only when a matching
breaks it. Each search starts from the deal that answered the same question last time, which mostly still fits.
"""

from typing import NamedTuple

import numpy as np

from ludograph.analysis.knowledge.compiling import NOBODY, Answer, Array, Rules, compiled, inlined, lowest, number, size


class Clues(NamedTuple):
    sizes: Array  # by slot
    may: Array  # by player and slot: the cards that it may hold
    witness: Array  # by player, card and slot: the last deal found with that card in the envelope
    shows: Array  # rows of a shower and the cards asked for
    wrong: Array  # envelopes that are ruled out
    counts: Array  # of `shows` and `wrong`
    # For one search:
    stack: Array
    queue: Array
    reached_from: Array


_SHOWS, _WRONG = range(2)
FEW = 3  # envelopes; no strategy counts further


def new_clues(rules: Rules, hand_sizes: tuple[int, ...]) -> Clues:
    players, cards, slots = rules.players, len(rules.card_keys), rules.players + len(rules.categories)
    shapes = [(players, slots), (players, cards, slots), (1024, 2), players + FEW, 2, (cards + 2, slots), slots, slots]
    found = Clues(np.array([*hand_sizes, *[1] * len(rules.categories)]), *(np.zeros(each, np.int64) for each in shapes))
    # A show is kept once, so there are no more than there are turns, or questions for each player.
    questions = np.prod(np.bitwise_count(rules.categories), dtype=float)
    return found._replace(shows=np.zeros((int(min(rules.most_turns, players * questions)), 2), np.int64))


@compiled
def begin(clues: Clues, rules: Rules, hands: Array) -> None:
    in_play = 0
    for owner in range(rules.players + 1):
        in_play |= hands[owner]
    clues.counts[_SHOWS] = clues.counts[_WRONG] = 0
    for player in range(rules.players):
        for slot in range(len(clues.sizes)):
            unseen = in_play & ~hands[player]
            if slot >= rules.players:
                unseen &= rules.categories[slot - rules.players]
            clues.may[player, slot] = hands[player] if slot == player else unseen
            for card in range(clues.witness.shape[1]):
                clues.witness[player, card, slot] = 0


@compiled
def hear_pass(clues: Clues, passer: int, asked: int) -> None:
    for player in range(len(clues.may)):
        clues.may[player, passer] &= ~asked


@compiled
def hear_show(clues: Clues, rules: Rules, answer: Answer) -> None:
    for player in range(rules.players):
        if player == answer.asker or rules.shown_to_all:
            _place(clues.may[player], answer.shower, answer.card)
            if rules.first_match:
                clues.may[player, answer.shower] &= ~(answer.asked & (answer.card - 1))
    count = clues.counts[_SHOWS]
    for at in range(count):
        if clues.shows[at, 0] == answer.shower and clues.shows[at, 1] == answer.asked:
            return
    clues.shows[count, 0], clues.shows[count, 1] = answer.shower, answer.asked
    clues.counts[_SHOWS] += 1


@compiled
def hear_wrong_accusation(clues: Clues, rules: Rules, accuser: int, named: int, envelope: int) -> None:
    for slot in range(rules.players, len(clues.sizes)):
        clues.may[accuser, slot] &= envelope
    if not rules.secret_accusations:
        clues.wrong[clues.counts[_WRONG]] = named
        clues.counts[_WRONG] += 1


@compiled
def envelope_cards(clues: Clues, rules: Rules, player: int) -> int:
    """The cards that, for all the player knows, may be in the envelope."""
    found = 0
    for slot in range(rules.players, len(clues.sizes)):
        while clues.may[player, slot] & ~found:
            card = lowest(clues.may[player, slot] & ~found)
            _copy(clues.may[player], clues.stack[0])
            clues.stack[0, slot] = card
            envelope = _search(clues, rules.players, clues.witness[player, number(card)])
            if envelope:
                found |= envelope
            else:
                clues.may[player, slot] &= ~card
    return found


@compiled
def few_envelopes(clues: Clues, rules: Rules, player: int, found: Array) -> int:
    """Fill `found` with envelopes that the player thinks possible, and say how many that took."""
    heard, count = clues.counts[_WRONG], 0
    while count < len(found):
        _copy(clues.may[player], clues.stack[0])
        found[count] = _search(clues, rules.players, clues.witness[player, number(clues.may[player, rules.players])])
        if not found[count]:
            break
        clues.wrong[heard + count] = found[count]
        clues.counts[_WRONG] += 1
        count += 1
    clues.counts[_WRONG] = heard
    return count


@compiled
def _search(clues: Clues, players: int, deal: Array) -> int:
    """Mend the deal until it fits the clues and the first row of the stack. Gives its envelope, or no cards."""
    depth = 0
    while depth >= 0:
        may = clues.stack[depth]
        slot, card = NOBODY, 0
        if _match(clues, may, deal):
            envelope = 0
            for each in range(players, len(deal)):
                envelope |= deal[each]
            slot, card = _broken_clue(clues, players, may, deal, envelope)
            if slot == NOBODY:
                return envelope
        if card:  # try the card in the slot, and failing that, anywhere else
            _copy(may, clues.stack[depth + 1])
            may[slot] &= ~card
            depth += 1
            _place(clues.stack[depth], slot, card)
        else:
            depth -= 1
    return 0


@inlined
def _broken_clue(clues: Clues, players: int, may: Array, deal: Array, envelope: int) -> tuple[int, int]:
    """A slot and a card to branch on, for the clue with the fewest ways out. No card if it has none."""
    slot, ways = NOBODY, 0
    for at in range(clues.counts[_SHOWS]):
        shower, asked = clues.shows[at, 0], clues.shows[at, 1]
        if not deal[shower] & asked and (slot == NOBODY or size(may[shower] & asked) < size(ways)):
            slot, ways = shower, may[shower] & asked
    if slot == NOBODY:
        for at in range(clues.counts[_WRONG]):
            if clues.wrong[at] == envelope:
                for slot in range(players, len(deal)):
                    if may[slot] & ~envelope:
                        return slot, lowest(may[slot] & ~envelope)
                return players, 0
    return slot, lowest(ways)


@inlined
def _match(clues: Clues, may: Array, deal: Array) -> bool:
    """Fill every slot with cards that it may hold, moving as few as need be."""
    free = 0
    for slot in range(len(deal)):
        deal[slot] &= may[slot]
        free |= may[slot]
    for slot in range(len(deal)):
        free &= ~deal[slot]
    for slot in range(len(deal)):
        for _ in range(clues.sizes[slot] - size(deal[slot])):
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
        for other in range(len(deal)):
            if deal[other] & may[slot] and not reached >> other & 1:
                reached |= 1 << other
                clues.queue[tail], clues.reached_from[other] = other, slot
                tail += 1
    return 0


@compiled
def _place(may: Array, slot: int, card: int) -> None:
    for other in range(len(may)):
        if other != slot:
            may[other] &= ~card


@compiled
def _copy(source: Array, target: Array) -> None:
    for at in range(len(source)):
        target[at] = source[at]
