"""Holding the compiled engines to the reference ones, and counting their moves."""

from random import Random

import numpy as np
from numba import njit

from ludograph.analysis.play import game_kernel
from ludograph.analysis.play import keys as k
from ludograph.analysis.play.spaces import engine_of
from ludograph.rules.play import header as h
from ludograph.rules.play import machine as m
from ludograph.rules.play.cache import kernel
from ludograph.rules.play.positions import key_of


class Compiled:
    def __init__(self, game):
        self.engine = engine_of(game)
        self.state = self.engine.start.copy()

    def ask(self, function, argument=0):
        answer = kernel(game_kernel.ask)(self.state, function, argument)
        self.engine.check(self.state)
        return answer

    def moves(self):
        count = self.ask(h.LEGAL)
        return self.state[self.state[h.MOVES] :][:count].tolist()


def played_in_both(game, seed, most_moves=2000, standings_every=10):
    """The positions of a random game, each checked against the compiled engine."""
    random, position, compiled = Random(seed), game.start(), Compiled(game)
    for number in range(most_moves):
        state, seats = compiled.state, range(1, game.players + 1)
        assert (state[h.STATUS] == h.OVER, state[h.STATUS] == h.CHANCE) == (position.over, position.by_chance)
        assert (state[h.SEAT], state[h.TURNS]) == (position.seat, position.turns)
        assert all(
            low <= state[at] <= high or at == h.MOVES_IN_TURN for at, (low, high) in compiled.engine.varying.items()
        )
        if position.over or number % standings_every == 0:
            assert {seat: compiled.ask(h.SCORE, seat) for seat in seats} == position.scores
            assert {seat: compiled.ask(h.STANDING, seat) for seat in seats} == position.standings
        yield position
        if position.over:
            assert tuple(seat for seat in seats if state[h.WINNERS] >> seat - 1 & 1) == position.winners
            assert position.ending == [*game.opening().endings, "stalled"][state[h.ENDING]]
            return
        codes = [key if position.by_chance else compiled.engine.code(key) for key in map(key_of, position.moves)]
        assert compiled.moves() == codes
        assert compiled.ask(h.SAMPLE) in codes
        if position.by_chance:
            weights = np.array([compiled.ask(h.WEIGHT, code) for code in codes])
            assert np.allclose(weights / weights.sum(), [float(move.chance) for move in position.moves], rtol=1e-12)
        at = random.choices(range(len(codes)), [move.chance or 1 for move in position.moves])[0]
        position = position.play(position.moves[at])
        compiled.ask(h.APPLY, codes[at])


def sequences(game, turns):
    """How many sequences of 1, 2, ... whole turns there are."""
    engine, counts = engine_of(game), np.zeros(turns + 1, dtype=np.int64)
    saved = np.zeros((2 * turns + 1, engine.start[h.END]), dtype=np.int64)
    moves = np.zeros((2 * turns + 1, engine.most_moves + 2), dtype=np.int64)
    _count(engine.start.copy(), saved, moves, counts)
    return counts[1:].tolist()


@njit
def _count(state, saved, moves, counts):
    """Depth first. A row of `moves` holds how many are left to try, the turn, and the moves."""
    s, depth, entered = m.pointer(state), 0, True
    while depth >= 0:
        if entered:
            k.save(s, saved[depth])
            moves[depth, 0] = m.ask(s, h.LEGAL, 0) if s[h.STATUS] != h.OVER and s[h.TURNS] < len(counts) - 1 else 0
            moves[depth, 1] = s[h.TURNS]
            for at in range(moves[depth, 0]):
                moves[depth, 2 + at] = s[s[h.MOVES] + at]
        entered = moves[depth, 0] > 0
        if entered:
            k.restore(s, saved[depth])
            moves[depth, 0] -= 1
            m.ask(s, h.APPLY, moves[depth, 2 + moves[depth, 0]])
            counts[s[h.TURNS]] += s[h.TURNS] != moves[depth, 1]
        depth += 1 if entered else -1
