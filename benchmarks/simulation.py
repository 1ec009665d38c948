"""`simulate` against bare numba loops, each written for one game and counting nothing but moves."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from numba import njit
from numpy import uint64

import ludograph as lg
from benchmarks.measure import Ratio, fastest
from ludograph.boards.support.arrays import Array
from ludograph.rules.jit.compiling import units_loaded

GAMES = 10_000_000


@njit(inline="always")
def below(state: uint64, bound: int) -> tuple[uint64, uint64]:
    """xorshift64, and a number from 0 to bound - 1."""
    state ^= state << uint64(13)
    state ^= state >> uint64(7)
    state ^= state << uint64(17)
    return state, (state >> uint64(32)) * uint64(bound) >> uint64(32)


@njit
def bare_dice(after: Array, games: int) -> int:
    state, moves = uint64(88172645463325252), 0
    for _ in range(games):
        square = uint64(0)
        while square != 100:
            state, face = below(state, 6)
            square = uint64(after[square * uint64(6) + face])
            moves += 1
    return moves


@njit
def bare_deck(after: Array, lose_turn: Array, games: int) -> int:
    state, moves, deck = uint64(88172645463325252), 0, np.arange(64).astype(np.uint8)
    for _ in range(games):
        square, left = uint64(0), uint64(0)
        while square != 134:
            left = left or uint64(64)
            state, place = below(state, left)
            left -= uint64(1)
            card = deck[place]
            deck[place], deck[left] = deck[left], card
            square = uint64(after[square * uint64(64) + card])
            moves += 1 + lose_turn[square]
    return moves


def bare_loop(game: lg.Game) -> Callable[[], int]:
    table, roll = game.moves, game.moves.sources[0]
    throwing = table.throws[table.origin]
    after = table.square[table.destination[throwing]].reshape(-1, len(roll.outcomes)).astype(np.uint8)
    if not roll.pile:
        return partial(bare_dice, after.ravel(), GAMES)
    lose_turn = np.array(["effect" in data for data in game.board.nodes.values()], dtype=np.uint8)
    return partial(bare_deck, np.repeat(after, roll.pile, axis=1).ravel(), lose_turn, GAMES)


def run() -> Iterator[Ratio]:
    for name in ("chutes-and-ladders", "candy-land"):
        game = lg.load(name)
        bare = bare_loop(game)
        bare_moves = bare()
        moves = GAMES * (lg.simulate(game, games=GAMES).metrics["turns.mean"].value or 0)
        assert abs(moves / bare_moves - 1) < 0.002, "the two must play the same game"
        theirs, one, two = fastest(bare, *(partial(lg.simulate, game, games=GAMES, workers=n) for n in (1, 2)))
        speeds = f"{moves / one / 1e6:.0f} / {bare_moves / theirs / 1e6:.0f} million moves a second"
        yield Ratio(f"{name}: one core / bare loop", moves / one / (bare_moves / theirs), speeds, at_least=0.5)
        yield Ratio(f"{name}: two cores / one", one / two, f"{moves / two / 1e6:.0f} million on two", at_least=1.7)

    before = units_loaded()
    for edited in (lg.load("chutes-and-ladders").edit("add track 10 20", "set roll=2d6"), lg.load("monopoly")):
        lg.simulate(edited, games=100, players=3)
    after = units_loaded()
    yield Ratio("kernels compiled for edited boards", after - before, "", at_most=0)
