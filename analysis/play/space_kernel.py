"""Compiled listing of all the positions that a game can reach.

A position has *outcomes*, each with a chance, and an outcome has *options*: the positions that the player to move can
choose between. So the moment after a throw needs no position of its own. All options lie in one list, as the number
of the position that each leads to and a tag.
"""

import math
from typing import NamedTuple

from ludograph.analysis.play import agent_kernel as agents
from ludograph.analysis.play import keys as k
from ludograph.analysis.play.agent_kernel import Foresight
from ludograph.analysis.play.game_kernel import note_figures
from ludograph.analysis.play.keys import Keys
from ludograph.boards.support.arrays import Array
from ludograph.rules.engine import interface as play
from ludograph.rules.engine.luck import scrambled
from ludograph.rules.engine.state import State
from ludograph.rules.jit.kernels import inlined, kernel

# A tag is these flags, and above them the place of the outcome's chance in a table.
LAST, NEW_TURN, GREEDY, BEST = 1, 2, 4, 8  # the last option of its outcome; a turn ends; which agents would take it
CHANCE_SHIFT, CHANCES = 4, 4096
FOUND, EXPANDED, OPTIONS, TROUBLE = range(4)
OUT_OF_RANGE, MANY_CHANCES, FULL = 1, 2, 3


class Transitions(NamedTuple):
    starts: Array  # by position: its first option
    seats: Array  # by position: who chooses, or 0 if the game is over
    targets: Array
    tags: Array
    chances: Array


class Desk(NamedTuple):
    """Working space."""

    counts: Array  # FOUND, EXPANDED, OPTIONS and TROUBLE
    start: Array
    before: Array
    after_throw: Array
    key: Array
    moves: Array
    weights: Array
    standings: Array
    foresight: Foresight
    greedy: bool  # whether standings are needed


@kernel
def explore(state: Array, keys: Keys, options: Transitions, desk: Desk, until: int) -> None:
    """Expand positions in the order found, up to this one, or until the table is too full."""
    s, counts = play.state_of(state), desk.counts
    if counts[FOUND] == 0:
        _number(s, keys, desk)
    while counts[EXPANDED] < min(counts[FOUND], until) and not (counts[TROUBLE] or s.fault):
        position = counts[EXPANDED]
        counts[OPTIONS] = options.starts[position]
        play.restore(s, desk.start)
        k.unpack(s, keys, position)
        options.seats[position] = 0 if play.is_over(s) else play.mover(s)
        if play.is_deciding(s):
            _add_choices(s, keys, options, desk, _tag(options, desk, 1.0))
        elif play.by_chance(s):
            _add_outcomes(s, keys, options, desk)
        if not counts[TROUBLE]:
            options.starts[position + 1] = counts[OPTIONS]
            counts[EXPANDED] += 1


@inlined
def _add_outcomes(s: State, keys: Keys, options: Transitions, desk: Desk) -> None:
    outcomes, seat, turns, total = play.legal(s), play.mover(s), s.turns, 0.0
    for outcome in range(outcomes):
        desk.weights[outcome] = play.weight(s, outcome)
        total += desk.weights[outcome]
    play.save(s, desk.before)
    for outcome in range(outcomes):
        tag = _tag(options, desk, desk.weights[outcome] / total)
        play.apply(s, outcome)
        if s.actor == seat and s.turns == turns:
            _add_choices(s, keys, options, desk, tag)
        else:
            _add(s, keys, options, desk, tag | LAST | GREEDY | (NEW_TURN if s.turns != turns else 0))
        play.restore(s, desk.before)


@inlined
def _add_choices(s: State, keys: Keys, options: Transitions, desk: Desk, tag: int) -> None:
    count, seat, turns, first, most = play.legal(s), play.mover(s), s.turns, desk.counts[OPTIONS], -math.inf
    for at in range(count):
        desk.moves[at] = play.listed(s, at)
    if count > 1:
        play.save(s, desk.after_throw)
    for at in range(count):
        if at:
            play.restore(s, desk.after_throw)
        play.apply(s, desk.moves[at])
        desk.standings[at] = agents.prospect(s, seat, turns, desk.foresight) if desk.greedy else 0
        most = max(most, desk.standings[at])
        _add(s, keys, options, desk, tag | (LAST if at == count - 1 else 0) | (NEW_TURN if s.turns != turns else 0))
    for at in range(0 if desk.counts[TROUBLE] else count):
        if desk.standings[at] >= most - agents.TIE:
            options.tags[first + at] |= GREEDY


@inlined
def _add(s: State, keys: Keys, options: Transitions, desk: Desk, tag: int) -> None:
    at = desk.counts[OPTIONS]
    if at == len(options.targets):
        desk.counts[TROUBLE] = FULL
    else:
        options.targets[at], options.tags[at] = _number(s, keys, desk), tag
        desk.counts[OPTIONS] += 1


@inlined
def _number(s: State, keys: Keys, desk: Desk) -> int:
    counts = desk.counts
    if not k.pack(s, keys, desk.key):
        counts[TROUBLE] = OUT_OF_RANGE
    place = k.place_of(keys, desk.key)
    if keys.table[place] == 0 and not counts[TROUBLE]:
        if counts[FOUND] == len(keys.keys) or 3 * counts[FOUND] > 2 * len(keys.table):
            counts[TROUBLE] = FULL
            return 0
        for word in range(len(desk.key)):
            keys.keys[counts[FOUND], word] = desk.key[word]
        counts[FOUND] += 1
        keys.table[place] = counts[FOUND]
    return int(keys.table[place] - 1)


@inlined
def _tag(options: Transitions, desk: Desk, chance: float) -> int:
    place = int(chance * (CHANCES - 1))
    for _ in range(CHANCES):
        if options.chances[place] == chance or options.chances[place] == 0:
            options.chances[place] = chance
            return place << CHANCE_SHIFT
        place = (place + 1) % CHANCES
    desk.counts[TROUBLE] = MANY_CHANCES
    return 0


@kernel
def glimpse(state: Array, keys: Keys, desk: Desk, moves: int, lengths: Array, hashes: Array) -> None:
    """Play random games for so many moves, and note how long each lasted and a hash of where it stood."""
    s = play.state_of(state)
    for game in range(len(hashes)):
        play.restore(s, desk.start)
        s.dice_luck, s.choice_luck, lengths[game] = scrambled(2 * game + 1), scrambled(2 * game + 2), 0
        while not play.is_over(s) and not s.fault and lengths[game] < moves:
            play.apply(s, play.sample(s))
            lengths[game] += 1
        if play.is_deciding(s):  # as the moment after a throw is not kept
            play.apply(s, play.sample(s))
        k.pack(s, keys, desk.key)
        hashes[game] = k.hashed(desk.key)


@kernel
def describe(state: Array, keys: Keys, desk: Desk, positions: Array, facts: Array) -> None:
    """For each of these positions: the winners, the ending and the figures."""
    s = play.state_of(state)
    for row in range(len(positions)):
        play.restore(s, desk.start)
        k.unpack(s, keys, positions[row])
        facts[row, 0], facts[row, 1] = s.winners, s.ending
        note_figures(s, facts[row, 2:])
