"""Playing a track game with the walk kernel: its move table as arrays, and the tally of a batch of games."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ludograph.analysis.chain import metrics
from ludograph.analysis.chain import walk_kernel as kernel
from ludograph.analysis.sampling.batches import Tally
from ludograph.boards.support.arrays import Array
from ludograph.rules.jit.compiling import compiled
from ludograph.rules.track.game import TrackGame
from ludograph.rules.track.moves import MoveTable
from ludograph.rules.track.outcomes import Randomizer

_CERTAIN = 2**32 - 1
_MOST_FACES = 10_000
_CACHE_LINES = 128  # bytes


class BatchWalker:
    """Plays batches of one game. Any number of threads may share it."""

    def __init__(self, game: TrackGame, rounds: int, *, uncounted: int = 0, to_the_end: bool = False) -> None:
        """With `to_the_end`, a game whose pawns are all trapped stops, and only games that end count visits."""
        table = game.moves
        self._players, self._rounds, self._uncounted = game.players, int(rounds), uncounted
        self._to_the_end = to_the_end
        self._moves, self._counted_at, node = _pack(table, ~table.can_finish & to_the_end)
        self._ends = _counter(table.square, node, np.ones(len(node)), (len(table.squares), len(self._moves.slots)))
        self._slides = metrics.slides_of(game)
        self.slides = self._slides.metrics
        squares, entries = table.square[table.origin], np.arange(len(table.origin))
        self._counters = {
            name: _counter(squares, entries, nodes[table.origin] * 1.0, (len(table.squares), len(entries)))
            for name, nodes in (("turn_starts", table.rests), ("throws", table.throws))
        }

    def play(self, seed: int, games: range, stop: Array) -> Tally:
        numbers = np.arange(games.start, games.stop)
        turns, ends, uses = self._walk(seed, numbers, stop)
        steps = uses.sum()
        if self._to_the_end and turns.min() < 0:
            # Visits describe the games that end. Playing the others again is cheaper than keeping every game apart.
            uses -= self._walk(seed, numbers[turns < 0], stop)[2]
        entries = uses[self._counted_at].astype(float)
        turns -= kernel.ENDLESS
        counts = np.bincount(turns, minlength=3)  # the two negative outcomes, then the turns
        return {
            "games": np.array([len(games)]),
            "steps": np.array([steps]),
            "endless": counts[:1],
            "capped": counts[1:2],
            "turns": counts[2:],
            "ends": self._ends @ ends,
            "slides": self._slides.uses(entries),
        } | {name: counter @ entries for name, counter in self._counters.items()}

    def turns(self, seed: int, numbers: Array, stop: Array) -> Array:
        """For each of these games its turns, or CAPPED or ENDLESS."""
        return self._walk(seed, numbers, stop)[0]

    def _walk(self, seed: int, games: Array, stop: Array) -> tuple[Array, Array, Array]:
        moves = self._moves
        turns, ends = np.zeros(len(games), dtype=np.int64), _apart(len(moves.slots), np.int64)
        uses, ignored = (_apart(len(moves.slots) + len(moves.fork_node), np.int64) for _ in range(2))
        pile = _apart(len(moves.faces), np.uint16)
        pieces = kernel.Tabletop(_apart(self._players, np.uint32), pile, _apart(len(moves.way), np.uint64), stop)
        compiled(kernel.play)(moves, pieces, self._rounds, seed, games, turns, ends, uses, self._uncounted, ignored)
        return turns, ends, uses


def _apart(size: int, kind: type[np.generic]) -> Array:
    """Zeros that share no cache line with another thread's."""
    return np.zeros(size + 2 * _CACHE_LINES, dtype=kind)[_CACHE_LINES:-_CACHE_LINES]


def _counter(rows: Array, columns: Array, values: Array, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.coo_array((values, (rows, columns)), shape=shape).tocsr()


def _pack(table: MoveTable, trapped: Array) -> tuple[kernel.Moves, Array, Array]:
    """The kernel's table, where in its counts each entry of the move table is, and its number for each node."""
    run = np.select([table.goal, ~table.rests, ~table.throws], [3, 2, 1])
    order = np.argsort(run, kind="stable")
    outcomes = np.array([len(source.outcomes) for source in table.sources])[table.source]
    node = np.empty(len(order), dtype=np.int64)
    node[order] = outcomes[order].cumsum() - outcomes[order]
    slot = node[table.origin] + table.outcome
    slots = np.zeros(outcomes.sum(), dtype=np.uint32)
    slots[slot] = node[table.destination]

    # The entries of one slot stand side by side in the move table.
    forked = np.flatnonzero(np.bincount(slot)[slot] > 1)
    firsts = np.flatnonzero(np.diff(slot[forked], prepend=-1))
    slots[slot[forked[firsts]]] = kernel.FORK + firsts
    running = np.append(0, table.share[forked].cumsum())
    limit = running[1:] - np.repeat(running[firsts], np.diff(firsts, append=len(forked)))
    limit[firsts - 1] = 1  # the last entry of each fork takes what rounding left over
    counted_at = slot.copy()
    counted_at[forked] = len(slots) + np.arange(len(forked))

    dice = [_as_die(source) for source in table.sources]
    sizes = np.array([len(die.faces) for die in dice], dtype=np.uint64)
    moves = kernel.Moves(
        start=int(node[table.start]),
        first_waiting=int(outcomes[run < 1].sum()),
        first_passing=int(outcomes[run < 2].sum()),
        first_goal=int(outcomes[run < 3].sum()),
        slots=slots,
        source=np.repeat(table.source[order], outcomes[order]).astype(np.uint32),
        trapped=np.repeat(trapped[order], outcomes[order]),
        fork_limit=(np.clip(limit, 0, 1) * _CERTAIN).astype(np.uint32),
        fork_node=node[table.destination[forked]].astype(np.uint32),
        way=np.array([die.way for die in dice], dtype=np.uint8),
        first=sizes.cumsum() - sizes,
        size=sizes,
        faces=np.concatenate([die.faces for die in dice]).astype(np.uint16),
        keep=np.concatenate([die.keep for die in dice]).astype(np.uint32),
        alias=np.concatenate([die.alias for die in dice]).astype(np.uint16),
    )
    return moves, counted_at, node


class _Die(NamedTuple):
    way: int
    faces: Array
    keep: Array
    alias: Array


def _as_die(source: Randomizer) -> _Die:
    """Equally likely faces where few enough will do, and otherwise weighted ones."""
    chances = [outcome.chance for outcome in source.outcomes]
    size = sum(source.pile) or math.lcm(*(chance.denominator for chance in chances))
    if size > _MOST_FACES:
        return _Die(kernel.WEIGHTED, np.arange(len(chances)), *_alias_table(chances))
    faces = np.repeat(np.arange(len(chances)), [int(chance * size) for chance in chances])
    return _Die(kernel.DEALT if source.pile else kernel.EVEN, faces, np.full(size, _CERTAIN), faces)


def _alias_table(chances: Sequence[Fraction]) -> tuple[Array, Array]:
    """Walker's alias method: equal columns, each shared by its own outcome and at most one other."""
    heights = [chance * len(chances) for chance in chances]
    alias = list(range(len(chances)))
    short, tall = [at for at in alias if heights[at] < 1], [at for at in alias if heights[at] > 1]
    while short:
        low, high = short.pop(), tall.pop()
        alias[low] = high
        heights[high] -= 1 - heights[low]
        if heights[high] != 1:
            (short if heights[high] < 1 else tall).append(high)
    return np.array([int(height * _CERTAIN) for height in heights]), np.array(alias)
