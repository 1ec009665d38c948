"""Listing all the positions that a game can reach.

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
from ludograph.rules.jit.primitives import prefetch

# A tag is these flags, and above them the place of the outcome's chance in a table.
LAST, NEW_TURN, GREEDY, BEST = 1, 2, 4, 8  # the last option of its outcome; a turn ends; which agents would take it
CHANCE_SHIFT = 4
AHEAD = 48  # options that a sweep prefetches, which take about as long as memory does to answer
FOUND, EXPANDED, OPTIONS, PENDING, TROUBLE = range(5)
OUT_OF_RANGE, MANY_CHANCES, FULL, TIRED = range(1, 5)


class Transitions(NamedTuple):
    starts: Array  # by position: its first option
    seats: Array  # by position: who chooses, or 0 if the game is over
    targets: Array
    tags: Array
    chances: Array
    frames: int  # the players, if the table is turned after each turn so that one position stands for so many; or 1


class Desk(NamedTuple):
    """Working space."""

    counts: Array  # FOUND, EXPANDED, OPTIONS, PENDING and TROUBLE
    start: Array
    before: Array
    after_throw: Array
    key: Array
    pending: Array  # the keys of the last options, end to end, which have no targets yet
    homes: Array  # theirs in the table
    moves: Array
    weights: Array
    standings: Array
    foresight: Foresight
    greedy: bool  # whether standings are needed
    patience: int  # the most options to list and positions to foresee, together


@kernel
def explore(state: Array, keys: Keys, options: Transitions, desk: Desk, until: int) -> None:
    """Expand positions in the order found, up to this one, or until the table is too full."""
    s, counts = play.state_of(state), desk.counts
    if counts[FOUND] == 0:
        play.restore(s, desk.start)
        _pack(s, keys, desk, desk.key)
        _number(keys, desk, desk.key, k.home_of(keys, desk.key))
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
        _find_targets(keys, options, desk)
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
        if desk.counts[TROUBLE]:
            return
        if outcome:
            play.restore(s, desk.before)
        tag = _tag(options, desk, desk.weights[outcome] / total)
        play.apply(s, outcome)
        if s.actor == seat and s.turns == turns:
            _add_choices(s, keys, options, desk, tag)
        else:
            _add(s, keys, options, desk, tag | LAST | GREEDY | (NEW_TURN if s.turns != turns else 0))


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
        if desk.counts[TROUBLE]:
            return
    for at in range(count):
        if desk.standings[at] >= most - agents.TIE:
            options.tags[first + at] |= GREEDY


@inlined
def _add(s: State, keys: Keys, options: Transitions, desk: Desk, tag: int) -> None:
    counts = desk.counts
    if counts[OPTIONS] == len(options.targets):
        counts[TROUBLE] = FULL
    elif counts[OPTIONS] + desk.foresight.steps[0] >= desk.patience:
        counts[TROUBLE] = TIRED
    else:
        key = _pending(desk, counts[PENDING])
        _pack(s, keys, desk, key)
        desk.homes[counts[PENDING]] = home = k.home_of(keys, key)
        prefetch(keys.table[home:])
        options.tags[counts[OPTIONS]] = tag
        counts[OPTIONS] += 1
        counts[PENDING] += 1
        if counts[PENDING] == len(desk.homes):
            _find_targets(keys, options, desk)


@inlined
def _pack(s: State, keys: Keys, desk: Desk, key: Array) -> None:
    if not k.pack(s, keys, key):
        desk.counts[TROUBLE] = OUT_OF_RANGE


@inlined
def _pending(desk: Desk, at: int) -> Array:
    return desk.pending[at * len(desk.key) : (at + 1) * len(desk.key)]


@kernel
def _find_targets(keys: Keys, options: Transitions, desk: Desk) -> None:
    """Several at once, as each must wait for memory twice: for the table, and for the key that it names."""
    count, desk.counts[PENDING] = desk.counts[PENDING], 0
    for at in range(count):
        prefetch(keys.keys[max(keys.table[desk.homes[at]] - 1, 0) :])
    for at in range(count):
        options.targets[desk.counts[OPTIONS] - count + at] = _number(keys, desk, _pending(desk, at), desk.homes[at])


@inlined
def _number(keys: Keys, desk: Desk, key: Array, home: int) -> int:
    counts, place = desk.counts, k.place_of(keys, key, home)
    if keys.table[place] == 0:
        if not counts[TROUBLE] and (counts[FOUND] == len(keys.keys) or 3 * counts[FOUND] > 2 * len(keys.table)):
            counts[TROUBLE] = FULL
        if counts[TROUBLE]:
            return 0
        for word in range(len(key)):
            keys.keys[counts[FOUND], word] = key[word]
        counts[FOUND] += 1
        keys.table[place] = counts[FOUND]
    return int(keys.table[place] - 1)


@inlined
def _tag(options: Transitions, desk: Desk, chance: float) -> int:
    places = len(options.chances)
    place = int(chance * (places - 1))
    for _ in range(places):
        if options.chances[place] == chance or options.chances[place] == 0:
            options.chances[place] = chance
            return place << CHANCE_SHIFT
        place = (place + 1) & (places - 1)
    desk.counts[TROUBLE] = MANY_CHANCES
    return 0


@kernel
def keep_tagged(options: Transitions, flags: int) -> int:
    """Move the options that have any of these flags to the front, and count them. Each outcome must have one."""
    kept = first = 0
    for position in range(len(options.seats)):
        for option in range(first, options.starts[position + 1]):
            tag = options.tags[option]
            if tag & flags:
                options.targets[kept], options.tags[kept] = options.targets[option], tag
                kept += 1
            if tag & LAST:
                options.tags[kept - 1] |= LAST
        first, options.starts[position + 1] = options.starts[position + 1], kept
    return kept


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
    """For each of these positions, end to end: the winners, the ending and the figures."""
    s = play.state_of(state)
    for row in range(len(positions)):
        play.restore(s, desk.start)
        k.unpack(s, keys, positions[row])
        at = row * (len(facts) // len(positions))
        facts[at], facts[at + 1] = s.winners, s.ending
        note_figures(s, facts[at + 2 :])
