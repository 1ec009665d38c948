"""The full Kripke model during play: the rewrites of `rules/knowledge/deals.py`, compiled and made in place.

Indices are unsigned, which spares the test for negative ones.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint64

from ludograph.analysis.knowledge.kernel_basics import NOTHING, KernelRules, Reply, lowest
from ludograph.boards.support.arrays import Array
from ludograph.rules.jit.kernels import kernel
from ludograph.rules.jit.primitives import count_bits
from ludograph.rules.knowledge.deals import Deals
from ludograph.rules.knowledge.setup import ENVELOPE


class Start(NamedTuple):
    """The model before the first question, which all games share."""

    hands: Array  # by owner and deal
    classes: Array  # by player and deal
    labels: Array  # by player: how many classes
    envelope_number: Array  # by deal
    envelopes: int


class Worlds(NamedTuple):
    """A world is a deal and a class for each player. Events move the worlds that are left to the front."""

    start: Start
    deal: Array
    classes: Array  # by player and world
    labels: Array  # by player: a bound on the labels of classes
    state: Array
    # For one event or decision:
    kept: Array
    mark: Array  # by world
    by_class: Array


_COUNT, _ACTUAL, _OUTGROWN = range(3)  # in `state`


def start_of(model: Deals) -> Start:
    classes, envelope = np.array(model.classes), model.facts.column(ENVELOPE)
    numbers = envelope.codes.astype(np.uint32)
    return Start(model.facts.hands, classes.astype(np.uint32), classes.max(axis=1) + 1, numbers, len(envelope.values))


def new_worlds(start: Start, room: int) -> Worlds:
    """Memory that is never touched costs nothing, so there can be room for the rare game whose model grows."""
    deal, classes, kept, mark = (np.empty(shape, np.uint32) for shape in (room, (len(start.classes), room), room, room))
    return Worlds(
        start, deal, classes, start.labels.copy(), np.zeros(3, np.int64), kept, mark, np.empty(room, np.int64)
    )


@kernel
def begin(worlds: Worlds, rules: KernelRules, hands: Array) -> None:
    start, count = worlds.start, len(worlds.start.envelope_number)
    worlds.state[_COUNT] = count
    for world in _every(worlds):
        worlds.deal[world] = world
    for player in range(rules.players):
        worlds.labels[player] = start.labels[player]
        source, target = start.classes[player], worlds.classes[player]
        for world in _every(worlds):
            target[world] = source[world]
    for deal in range(count):
        owner = len(hands) - 1
        while owner >= 0 and start.hands[owner, uint64(deal)] == hands[owner]:
            owner -= 1
        if owner < 0:
            worlds.state[_ACTUAL] = deal
            break
    if len(hands) > rules.players + 1:
        _keep_holding(worlds, len(hands) - 1, hands[-1], hands[-1])


@kernel
def hear_pass(worlds: Worlds, rules: KernelRules, passer: int, asked: int) -> None:
    _keep_holding(worlds, passer, asked, 0)


@kernel
def hear_show(worlds: Worlds, rules: KernelRules, answer: Reply) -> None:
    if rules.shown_to_all or rules.players == 2:  # with no bystander, no edge would lead to the other copies
        earlier = answer.asked & (answer.card - 1) if rules.first_match else 0
        _keep_holding(worlds, answer.shower, answer.card | earlier, answer.card)
        return
    hands = worlds.start.hands[answer.shower]
    for world in _every(worlds):
        worlds.mark[world] = hands[worlds.deal[world]] & answer.asked != 0
    _keep_marked(worlds)
    # A world stands for its first match, and gets a copy for each further one. `mark` says which card that is.
    count, actual = worlds.state[_COUNT], uint64(worlds.state[_ACTUAL])
    for world in _every(worlds):
        matches = hands[worlds.deal[world]] & answer.asked
        worlds.mark[world] = count_bits(answer.asked & (lowest(matches) - 1))
        while count_bits(matches) > 1 and not rules.first_match:
            matches ^= lowest(matches)
            if count == len(worlds.deal):
                worlds.state[_OUTGROWN] = True
                return
            worlds.deal[count], worlds.mark[count] = (
                worlds.deal[world],
                count_bits(answer.asked & (lowest(matches) - 1)),
            )
            for player in range(rules.players):
                worlds.classes[player, count] = worlds.classes[player, world]
            if world == actual and lowest(matches) == answer.card:
                worlds.state[_ACTUAL] = count
            count += 1
    worlds.state[_COUNT] = count
    _cut_by_mark(worlds, answer.asker, count_bits(answer.asked))
    _cut_by_mark(worlds, answer.shower, count_bits(answer.asked))


@kernel
def hear_nowin(worlds: Worlds, rules: KernelRules, player: int) -> None:
    possible, classes = worlds.by_class, worlds.classes[player]
    _envelope_cards_by_class(worlds, rules, player, possible)
    for world in _every(worlds):
        worlds.mark[world] = count_bits(possible[classes[world]]) > len(rules.categories)
    _keep_marked(worlds)


@kernel
def hear_wrong_accusation(worlds: Worlds, rules: KernelRules, accuser: int, named: int, envelope: int) -> None:
    if not rules.secret_accusations:
        for world in _every(worlds):
            worlds.mark[world] = worlds.start.hands[rules.players, worlds.deal[world]] != named
        _keep_marked(worlds)
    for world in _every(worlds):
        worlds.mark[world] = worlds.start.envelope_number[worlds.deal[world]]
    _cut_by_mark(worlds, accuser, worlds.start.envelopes)


@kernel
def envelope_cards(worlds: Worlds, rules: KernelRules, player: int) -> int:
    """The cards that, for all the player knows, may be in the envelope."""
    found, envelopes = 0, worlds.start.hands[rules.players]
    for at in _consider(worlds, player):
        found |= envelopes[worlds.deal[worlds.kept[at]]]
    return found


@kernel
def few_envelopes(worlds: Worlds, rules: KernelRules, player: int, found: Array) -> int:
    """Fill `found` with envelopes that the player thinks possible, and say how many that took."""
    count, envelopes, classes = 0, worlds.start.hands[rules.players], worlds.classes[player]
    own = classes[worlds.state[_ACTUAL]]
    for world in _every(worlds):
        if classes[world] == own:
            found[count], at = envelopes[worlds.deal[world]], 0
            while found[at] != found[count]:
                at += 1
            count += at == count
            if count == len(found):
                break
    return count


@kernel
def known_of(worlds: Worlds, rules: KernelRules, player: int, other: int) -> tuple[int, int]:
    """The cards that the player knows the other to have ruled out, and to know about one way or the other."""
    possible, classes = worlds.by_class, worlds.classes[other]
    _envelope_cards_by_class(worlds, rules, other, possible)
    maybe_possible = maybe_open = 0
    for at in _consider(worlds, player):
        cards = possible[classes[worlds.kept[at]]]
        maybe_possible |= cards
        maybe_open |= open_cards(rules, cards)
    return ~maybe_possible, ~maybe_open


@kernel
def outgrown(worlds: Worlds) -> bool:
    return bool(worlds.state[_OUTGROWN])


@kernel
def open_cards(rules: KernelRules, possible: int) -> int:
    """Those that may or may not be in the envelope."""
    for category in rules.categories:
        if count_bits(possible & category) == 1:
            possible &= ~category
    return possible


@kernel
def _every(worlds: Worlds) -> range:
    return range(uint64(worlds.state[_COUNT]))


@kernel
def _consider(worlds: Worlds, player: int) -> range:
    """Put the worlds that the player cannot tell from the actual one in `kept`, and give their places there."""
    classes, count = worlds.classes[player], uint64(0)
    own = classes[worlds.state[_ACTUAL]]
    for world in _every(worlds):
        if classes[world] == own:
            worlds.kept[count] = world
            count += uint64(1)
    return range(count)


@kernel
def _envelope_cards_by_class(worlds: Worlds, rules: KernelRules, player: int, possible: Array) -> None:
    classes, envelopes = worlds.classes[player], worlds.start.hands[rules.players]
    for label in range(worlds.labels[player]):
        possible[label] = 0
    for world in _every(worlds):
        possible[classes[world]] |= envelopes[worlds.deal[world]]


@kernel
def _keep_holding(worlds: Worlds, owner: int, among: int, exactly: int) -> None:
    hands = worlds.start.hands[owner]
    for world in _every(worlds):
        worlds.mark[world] = hands[worlds.deal[world]] & among == exactly
    _keep_marked(worlds)


@kernel
def _keep_marked(worlds: Worlds) -> None:
    count, before_actual = uint64(0), 0
    for world in range(uint64(worlds.state[_ACTUAL])):
        before_actual += worlds.mark[world]
    for world in _every(worlds):
        worlds.kept[count] = world
        count += worlds.mark[world]
    worlds.state[_COUNT], worlds.state[_ACTUAL] = count, before_actual
    for player in range(-1, len(worlds.classes)):
        column = worlds.deal if player < 0 else worlds.classes[player]
        for world in _every(worlds):
            column[world] = column[worlds.kept[world]]


@kernel
def _cut_by_mark(worlds: Worlds, player: int, marks: int) -> None:
    """Cut the player's edges between worlds with different marks."""
    new_label, classes, labels = worlds.by_class, worlds.classes[player], 0
    if worlds.labels[player] * marks > len(new_label):
        worlds.state[_OUTGROWN] = True
        return
    for pair in range(worlds.labels[player] * marks):
        new_label[pair] = NOTHING
    for world in _every(worlds):
        at = classes[world] * uint64(marks) + worlds.mark[world]
        if new_label[at] == NOTHING:
            new_label[at] = labels
            labels += 1
        classes[world] = new_label[at]
    worlds.labels[player] = labels
