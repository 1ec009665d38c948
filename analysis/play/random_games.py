"""A few random games on the engine's plain form, which needs no compiling."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from ludograph.analysis.play.matches import MAX_ROUNDS
from ludograph.rules.engine import interface as play
from ludograph.rules.engine.luck import scrambled
from ludograph.rules.engine.moves import PASS
from ludograph.rules.engine.state import STALLED, State
from ludograph.rules.game import Game
from ludograph.rules.jit.kernels import kernel

# Work is counted in moves, not seconds, so that the answer is always the same.
_MOST_GAMES = 256
_USUAL_MOVES = 20_000
_VARIANT_MOVES = 5_000  # as a game may have many
_MOST_MOVES = 150_000  # while an action has not been seen, or for one long game
_ENDED, _STALLED, _STALLED_DRAW, _CAPPED, _CUT_SHORT = range(5)


@dataclass
class RandomGames:
    games: int = 0
    capped: int = 0
    stalled: int = 0
    drawn_by_stall: int = 0
    unused: list[str] = field(default_factory=list)  # actions


def play_random_games(game: Game) -> RandomGames:
    machine, book = game.machine, game.rulebook
    last_turn = (MAX_ROUNDS + book.planned_rounds) * game.players
    uses, ends, moves = [0] * (PASS + 1), Counter[int](), 0
    enough = _VARIANT_MOVES if game.edits else _USUAL_MOVES
    for number in range(_MOST_GAMES):
        if moves >= (enough if all(uses[: len(book.actions)]) else _MOST_MOVES):
            break
        with machine.at(machine.opening) as s:
            end, made = _play(s, number, last_turn, uses)
        ends[end] += 1
        moves += made
    games = ends.total() - ends[_CUT_SHORT]
    unused = [name for name, count in zip(book.actions, uses, strict=False) if games and not count]
    return RandomGames(games, ends[_CAPPED], ends[_STALLED] + ends[_STALLED_DRAW], ends[_STALLED_DRAW], unused)


@kernel
def _play(s: State, number: int, last_turn: int, uses: Any) -> tuple[int, int]:
    """How the game ended, and after how many moves."""
    s.dice_luck, s.choice_luck = scrambled(2 * number + 1), scrambled(2 * number + 2)
    for moves in range(_MOST_MOVES):
        if play.is_over(s) or s.fault:
            return _ENDED if s.ending != STALLED else _STALLED if s.winners else _STALLED_DRAW, moves
        if s.turns >= last_turn:
            return _CAPPED, moves
        move = play.sample(s)
        uses[move & PASS] += play.is_deciding(s)
        play.apply(s, move)
    return _CUT_SHORT, _MOST_MOVES
