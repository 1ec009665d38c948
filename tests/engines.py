"""Holding the engine's compiled form to its plain one, and counting its moves."""

import sys
from operator import itemgetter
from random import Random

import numpy as np

from ludograph.boards.support.arrays import Array
from ludograph.rules.engine import interface as play
from ludograph.rules.engine.position import after, code_between, legal_codes
from ludograph.rules.engine.state import POSITION, State
from ludograph.rules.jit.compiling import compiled
from ludograph.rules.jit.kernels import kernel

LEGAL, SAMPLE, WEIGHT, APPLY, SCORE, STANDING = range(6)
_LUCK = slice(State.at("dice_luck"), State.at("choice_luck") + 1)


@kernel
def _ask(state: Array, question: int, argument: int) -> int:
    s = play.state_of(state)
    if question == APPLY:
        play.apply(s, argument)
        return 0
    if question <= SAMPLE:
        return play.legal(s) if question == LEGAL else play.sample(s)
    if question == WEIGHT:
        return play.weight(s, argument)
    return play.score(s, argument) if question == SCORE else play.standing(s, argument)


class Compiled:
    def __init__(self, game):
        self.machine = game.machine
        self.state = self.machine.compiled.copy()

    def ask(self, question, argument=0):
        answer = compiled(_ask)(self.state, question, argument)
        self.machine.check(self.state)
        return answer

    def moves(self):
        count = self.ask(LEGAL)
        return self.state[self.state[State.at("moves")] :][:count].tolist()


def lines_run(work):
    """A measure of work that, unlike time, is always the same."""
    count = 0

    def trace(*_):
        nonlocal count
        count += 1
        return trace

    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(None)
    return count


def random_positions(game, seed, most_moves=2000):
    random, position = Random(seed), game.start()
    for _ in range(most_moves):
        yield position
        if position.over:
            return
        codes = legal_codes(position)  # to name the moves takes longer than to make them
        chances = [move.chance for move in position.moves] if position.by_chance else [1] * len(codes)
        position = after(position, *random.choices(codes, chances))


def now_and_then(game, seed, most_moves=2000):
    """Enough of a random game to show that something was lost or gained on the way."""
    *positions, last = random_positions(game, seed, most_moves)
    return [*positions[::17], last]


def played_in_both(game, seed, most_moves=2000, standings_every=10):
    """The positions of a random game, each checked against the compiled form. Moves are named when standings are."""
    other, seats = Compiled(game), range(1, game.players + 1)
    varying = {at: span for at, span in game.machine.image.varying.items() if at != State.at("moves_in_turn")}
    addresses, (lows, highs) = np.array([*varying]), np.array([*varying.values()]).T
    varying_in, before = itemgetter(*(at - POSITION for at in varying)), None
    for number, position in enumerate(random_positions(game, seed, most_moves)):
        if before:
            other.ask(APPLY, code_between(before, position))
        cells, before = np.array(varying_in(position._cells), dtype=np.int64), position
        assert addresses[(cells != other.state[addresses]) | (cells < lows) | (cells > highs)].tolist() == []
        if position.over or number % standings_every == 0:
            assert {seat: other.ask(SCORE, seat) for seat in seats} == position.scores
            assert {seat: other.ask(STANDING, seat) for seat in seats} == position.standings
            assert [move.code for move in position.moves] == legal_codes(position)
            assert not number or position.last.code == position._last
        if not position.over:
            codes = legal_codes(position)
            assert other.moves() == codes
            with game.machine.at(position._cells) as s:
                s[_LUCK] = other.state[_LUCK] = [seed + number, seed - number]
                assert other.ask(SAMPLE) == play.sample(s) in codes
        if position.by_chance:
            weights = np.array([other.ask(WEIGHT, code) for code in codes])
            assert np.allclose(weights / weights.sum(), [float(move.chance) for move in position.moves], rtol=1e-12)
        yield position


def sequences(game, turns):
    """How many sequences of 1, 2, ... whole turns there are."""
    machine, counts = game.machine, np.zeros(turns + 1, dtype=np.int64)
    saved = np.zeros((2 * turns + 1, len(machine.opening)), dtype=np.int64)
    moves = np.zeros((2 * turns + 1, game.rulebook.most_moves + 2), dtype=np.int64)
    compiled(_count)(machine.compiled.copy(), saved, moves, counts)
    return counts[1:].tolist()


@kernel
def _count(state, saved, moves, counts):
    """Depth first. A row of `moves` holds how many are left to try, the turn, and the moves."""
    s, depth, entered = play.state_of(state), 0, True
    while depth >= 0:
        if entered:
            play.save(s, saved[depth])
            moves[depth, 0] = play.legal(s) if not play.is_over(s) and s.turns < len(counts) - 1 else 0
            moves[depth, 1] = s.turns
            for at in range(moves[depth, 0]):
                moves[depth, 2 + at] = play.listed(s, at)
        entered = moves[depth, 0] > 0
        if entered:
            play.restore(s, saved[depth])
            moves[depth, 0] -= 1
            play.apply(s, moves[depth, 2 + moves[depth, 0]])
            counts[s.turns] += s.turns != moves[depth, 1]
        depth += 1 if entered else -1
