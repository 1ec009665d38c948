"""The compiled walk of a move table, for pawns that never meet and never choose.

Boards, dice and decks arrive as arrays, so no edit recompiles anything. Indices are unsigned, which spares the test
for negative ones.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy import uint64

from ludograph.boards.support.arrays import Array
from ludograph.rules.jit.kernels import inlined, kernel
from ludograph.rules.jit.splitmix import GOLDEN, mixed

Now = tuple[Any, Any, Any]  # the random state, the seat to move, and the turns left to play

FORK = 1 << 31
CAPPED, ENDLESS = -1, -2  # in place of a game's number of turns
_GOING = 0
EVEN, WEIGHTED, DEALT = range(3)  # how a source gives its outcome
_MOST_STEPS_IN_A_TURN = 100_000
_ROUNDS_BETWEEN_TRAP_CHECKS = 256
_ONE, _HALF, _LOW = uint64(1), uint64(32), uint64(0xFFFFFFFF)
_GOLDEN = uint64(GOLDEN)


class Moves(NamedTuple):
    """A move table for the kernel.

    A node has one slot for each outcome, and goes by the number of its first slot. A slot holds the node that the step
    leads to, or FORK plus the first of several entries to choose from. Nodes come in four runs, so that one comparison
    tells the usual case: where a pawn rests and will throw, where it waits, where its turn goes on, and the goals.
    """

    start: int
    first_waiting: int
    first_passing: int
    first_goal: int
    slots: Array
    source: Array  # by node
    trapped: Array  # by node
    fork_limit: Array  # by entry: the random number up to which it is taken
    fork_node: Array  # by entry
    # By source; the roll is source 0.
    way: Array
    first: Array  # its first place in `faces`
    size: Array
    # By place: the outcome on each face or card. A weighted face is kept up to `keep`, and is otherwise its `alias`.
    faces: Array
    keep: Array
    alias: Array


class Tabletop(NamedTuple):
    """What changes as games are played."""

    pawns: Array
    pile: Array  # like `faces`, with the cards left to draw at the front of each deck
    left: Array  # by source: the cards left to draw
    stop: Array  # set its one flag to abandon the games


@inlined
def _outcome(moves: Moves, pieces: Tabletop, source: Any, way: Any, first: Any, size: Any, random: Any) -> Any:
    """The high half of `random` decides it."""
    if way == DEALT:  # a random card of those left; the last one takes its place
        cards = pieces.left[source] - _ONE
        pieces.left[source] = cards
        place = first + ((random >> _HALF) * (cards + _ONE) >> _HALF)
        card = pieces.pile[place]
        pieces.pile[place] = pieces.pile[first + cards]
        return card
    scaled = (random >> _HALF) * size
    place = first + (scaled >> _HALF)
    face = moves.faces[place]
    if way == WEIGHTED:
        alias = moves.alias[place]
        face = alias if scaled & _LOW > moves.keep[place] else face
    return face


@inlined
def _refill(moves: Moves, pieces: Tabletop, source: Any) -> None:
    if moves.way[source] == DEALT and not pieces.left[source]:
        first, size = moves.first[source], moves.size[source]
        pieces.left[source] = size
        for place in range(first, first + size):
            pieces.pile[place] = moves.faces[place]


@inlined
def _usual_turns(moves: Moves, pieces: Tabletop, way: int, alone: bool, now: Now, uses: Array) -> tuple[Now, Any]:
    """Play on while turns are one throw that ends at rest. Gives the last node, which may be of any kind.

    Callers pass `way` and `alone` as constants, so that each case compiles to a loop with nothing else in it.
    """
    state, seat, turns_left = now
    pawns, size, node = pieces.pawns, moves.size[0], uint64(pieces.pawns[seat])
    _refill(moves, pieces, 0)
    last_turn = max(1, turns_left + 1 - np.int64(pieces.left[0])) if way == DEALT else 1  # before the deck is empty
    while True:
        state += _GOLDEN
        slot = node + _outcome(moves, pieces, 0, way, uint64(0), size, mixed(state))
        node = uint64(moves.slots[slot])
        uses[slot] += 1
        if node >= uint64(moves.first_waiting) or turns_left == last_turn:
            return (state, seat, turns_left), node
        if not alone:
            following = _next_seat(pieces, seat)
            pawns[seat] = node
            if pawns[following] >= moves.first_waiting:
                return (state, seat, turns_left), node
            seat, node = following, uint64(pawns[following])
        turns_left -= 1


@inlined
def _next_seat(pieces: Tabletop, seat: Any) -> Any:
    return seat + _ONE if seat + _ONE < uint64(len(pieces.pawns)) else uint64(0)


@inlined
def _step(moves: Moves, pieces: Tabletop, node: Any, random: Any, uses: Array) -> Any:
    source = moves.source[node]
    _refill(moves, pieces, source)
    slot = node + _outcome(moves, pieces, source, moves.way[source], moves.first[source], moves.size[source], random)
    uses[slot] += 1
    return uint64(moves.slots[slot])


@inlined
def _past_fork(moves: Moves, node: Any, state: Any, uses: Array) -> Any:
    """The low half of the step's random number decides it."""
    if node < uint64(FORK):
        return node
    entry, random = node - uint64(FORK), mixed(state) & _LOW
    while random > moves.fork_limit[entry]:
        entry += _ONE
    uses[uint64(len(moves.slots)) + entry] += 1
    return uint64(moves.fork_node[entry])


@inlined
def _rounds(moves: Moves, pieces: Tabletop, rounds: Any, state: Any, uses: Array) -> tuple[Any, Any]:
    """Play up to this many rounds. Gives the new random state, and the turns until a win, _GOING or CAPPED."""
    way, alone, turns = moves.way[0], len(pieces.pawns) == 1, rounds * len(pieces.pawns)
    seat, turns_left = uint64(0), turns
    while turns_left:
        node, now = uint64(pieces.pawns[seat]), (state, seat, turns_left)
        if node >= uint64(moves.first_waiting):
            state += _GOLDEN
            now, node = (state, seat, turns_left), _step(moves, pieces, node, mixed(state), uses)
        elif alone and way == EVEN:
            now, node = _usual_turns(moves, pieces, EVEN, True, now, uses)
        elif alone and way == DEALT:
            now, node = _usual_turns(moves, pieces, DEALT, True, now, uses)
        else:
            now, node = _usual_turns(moves, pieces, way, False, now, uses)
        state, seat, turns_left = now
        node, steps = _past_fork(moves, node, state, uses), 0
        while uint64(moves.first_passing) <= node < uint64(moves.first_goal):
            state, steps = state + _GOLDEN, steps + 1
            node = _past_fork(moves, _step(moves, pieces, node, mixed(state), uses), state, uses)
            if steps > _MOST_STEPS_IN_A_TURN:  # a real deck can keep a turn going for ever
                return state, CAPPED
        pieces.pawns[seat] = node
        seat, turns_left = _next_seat(pieces, seat), turns_left - 1
        if node >= uint64(moves.first_goal):
            return state, turns - turns_left
    return state, _GOING


@kernel
def play(
    moves: Moves,
    pieces: Tabletop,
    rounds: int,
    seed: int,
    games: Array,
    turns: Array,
    ends: Array,
    uses: Array,
    uncounted: int,
    ignored: Array,
) -> None:
    """Play these games for at most `rounds` rounds, each after `uncounted` to twice as many that go into `ignored`.

    For each game, `turns` gets its turns, or CAPPED or ENDLESS. `ends` counts where the first seat's pawn ended.
    `uses` counts each slot, and after those each entry of a fork.
    """
    seed_state = mixed(uint64(seed) + _GOLDEN)
    for game in range(len(turns)):
        # A game's random numbers depend on the seed and its number alone: not on the worker, nor on the variant.
        state = mixed(seed_state + uint64(games[game]) * _GOLDEN)
        _set_up(moves, pieces)
        if uncounted:  # a random number of rounds, so that a periodic chain is not always caught in the same phase
            head_start = uncounted + np.int64(mixed(state) % uint64(uncounted))
            state, _ = _rounds(moves, pieces, head_start, state, ignored)
        played, outcome = 0, _GOING
        while outcome == _GOING and played < rounds:
            if pieces.stop[0]:
                return
            stretch = min(_ROUNDS_BETWEEN_TRAP_CHECKS, rounds - played)
            state, outcome = _rounds(moves, pieces, stretch, state, uses)
            if outcome > 0:
                outcome += played * len(pieces.pawns)
            elif _all_trapped(moves, pieces):
                outcome = ENDLESS
            played += stretch
        turns[game] = CAPPED if outcome == _GOING else outcome
        ends[pieces.pawns[0]] += 1


@inlined
def _set_up(moves: Moves, pieces: Tabletop) -> None:
    for seat in range(len(pieces.pawns)):
        pieces.pawns[seat] = moves.start
    for source in range(len(pieces.left)):
        pieces.left[source] = 0


@inlined
def _all_trapped(moves: Moves, pieces: Tabletop) -> bool:
    trapped = True
    for seat in range(len(pieces.pawns)):
        trapped &= moves.trapped[pieces.pawns[seat]]
    return trapped
