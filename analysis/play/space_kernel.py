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
from ludograph.analysis.play.keys import Keys
from ludograph.boards.support.arrays import Array
from ludograph.rules.play import header as h
from ludograph.rules.play import machine as m
from ludograph.rules.play.machine import State, compiled, inlined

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


@compiled
def explore(state: Array, keys: Keys, options: Transitions, desk: Desk, until: int) -> None:
    """Expand positions in the order found, up to this one, or until the table is too full."""
    s, counts = m.pointer(state), desk.counts
    if counts[FOUND] == 0:
        _number(s, keys, desk)
    while counts[EXPANDED] < min(counts[FOUND], until) and not (counts[TROUBLE] or s[h.FAULT]):
        position = counts[EXPANDED]
        counts[OPTIONS] = options.starts[position]
        k.restore(s, desk.start)
        k.unpack(s, keys, position)
        options.seats[position] = s[h.SEAT] * (s[h.STATUS] != h.OVER)
        if s[h.STATUS] == h.DECIDING:
            _add_choices(s, keys, options, desk, _tag(options, desk, 1.0))
        elif s[h.STATUS] == h.CHANCE:
            _add_outcomes(s, keys, options, desk)
        if not counts[TROUBLE]:
            options.starts[position + 1] = counts[OPTIONS]
            counts[EXPANDED] += 1


@inlined
def _add_outcomes(s: State, keys: Keys, options: Transitions, desk: Desk) -> None:
    outcomes, seat, turns, total = m.ask(s, h.LEGAL, 0), s[h.SEAT], s[h.TURNS], 0.0
    for outcome in range(outcomes):
        desk.weights[outcome] = m.ask(s, h.WEIGHT, outcome)
        total += desk.weights[outcome]
    k.save(s, desk.before)
    for outcome in range(outcomes):
        tag = _tag(options, desk, desk.weights[outcome] / total)
        m.ask(s, h.APPLY, outcome)
        if s[h.STATUS] == h.DECIDING and s[h.TURNS] == turns and s[h.SEAT] == seat:
            _add_choices(s, keys, options, desk, tag)
        else:
            _add(s, keys, options, desk, tag | LAST | GREEDY | NEW_TURN * (s[h.TURNS] != turns))
        k.restore(s, desk.before)


@inlined
def _add_choices(s: State, keys: Keys, options: Transitions, desk: Desk, tag: int) -> None:
    count, seat, turns, first, most = m.ask(s, h.LEGAL, 0), s[h.SEAT], s[h.TURNS], desk.counts[OPTIONS], -math.inf
    for at in range(count):
        desk.moves[at] = s[s[h.MOVES] + at]
    if count > 1:
        k.save(s, desk.after_throw)
    for at in range(count):
        if at:
            k.restore(s, desk.after_throw)
        m.ask(s, h.APPLY, desk.moves[at])
        desk.standings[at] = agents.prospect(s, seat, turns, desk.foresight) if desk.greedy else 0
        most = max(most, desk.standings[at])
        _add(s, keys, options, desk, tag | LAST * (at == count - 1) | NEW_TURN * (s[h.TURNS] != turns))
    for at in range(count * (desk.counts[TROUBLE] == 0)):
        options.tags[first + at] |= GREEDY * (desk.standings[at] >= most - agents.TIE)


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


@compiled
def glimpse(state: Array, keys: Keys, desk: Desk, moves: int, lengths: Array, hashes: Array) -> None:
    """Play random games for so many moves, and note how long each lasted and a hash of where it stood."""
    s = m.pointer(state)
    for game in range(len(hashes)):
        k.restore(s, desk.start)
        s[h.LUCK], s[h.WHIM], lengths[game] = m.mixed(2 * game + 1), m.mixed(2 * game + 2), 0
        while s[h.STATUS] != h.OVER and not s[h.FAULT] and lengths[game] < moves:
            m.ask(s, h.APPLY, m.ask(s, h.SAMPLE, 0))
            lengths[game] += 1
        if s[h.STATUS] == h.DECIDING:  # as the moment after a throw is not kept
            m.ask(s, h.APPLY, m.ask(s, h.SAMPLE, 0))
        k.pack(s, keys, desk.key)
        hashes[game] = k.hashed(desk.key)


@compiled
def describe(state: Array, keys: Keys, desk: Desk, positions: Array, facts: Array) -> None:
    """For each of these positions: the winners, the ending and the scores."""
    s = m.pointer(state)
    for row in range(len(positions)):
        k.restore(s, desk.start)
        k.unpack(s, keys, positions[row])
        facts[row, 0], facts[row, 1] = s[h.WINNERS], s[h.ENDING]
        for seat in range(facts.shape[1] - 2):
            facts[row, 2 + seat] = m.ask(s, h.SCORE, seat + 1)
