"""A few random games on the engine's plain form, which needs no compiling."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from ludograph.analysis.play.matches import MAX_ROUNDS
from ludograph.rules.engine import interface as play
from ludograph.rules.engine.luck import scrambled
from ludograph.rules.engine.moves import PASS
from ludograph.rules.engine.records import Action
from ludograph.rules.engine.schema import PlayFile
from ludograph.rules.engine.state import STALLED, State
from ludograph.rules.game import Game
from ludograph.rules.jit.kernels import kernel

# Work is counted in moves, not seconds, so that the answer is always the same.
_MOST_GAMES = 256
_USUAL_MOVES = 20_000
_VARIANT_MOVES = 5_000  # as a game may have many
_MOST_MOVES = 150_000  # while an action has not been seen, or for one long game
_LISTED_IN_A_MOVE = 50  # to list so many takes about as long as to make one
_STRATEGY_MOVES = 1_000
_ENDED, _STALLED, _STALLED_DRAW, _CAPPED, _CUT_SHORT = range(5)


@dataclass
class RandomGames:
    games: int = 0
    capped: int = 0
    stalled: int = 0
    drawn_by_stall: int = 0
    unused: list[str] = field(default_factory=list)  # actions


def play_random_games(game: Game) -> RandomGames:
    machine, actions = game.machine, game.rulebook.state.actions
    last_turn = (MAX_ROUNDS + game.rulebook.planned_rounds) * game.players
    seen = [not _is_awaited(action, game.rulebook.file) for action in actions] + [False] * (PASS + 1 - len(actions))
    for strategy in range(len(game.rulebook.file.strategies)):
        left = _STRATEGY_MOVES
        while left > 0:
            with machine.at(machine.opening) as s:
                left -= 1 + _follow(s, strategy, left, seen)
    ends, moves, enough = Counter[int](), 0, _VARIANT_MOVES if game.edits else _USUAL_MOVES
    for number in range(_MOST_GAMES):
        if moves >= (enough if all(seen[: len(actions)]) else _MOST_MOVES):
            break
        effort = 1 if moves < enough else 1 + game.rulebook.most_moves // _LISTED_IN_A_MOVE
        with machine.at(machine.opening) as s:
            end, made = _play(s, number, last_turn, _MOST_MOVES // effort, seen, moves >= enough)
        ends[end] += 1
        moves += made * effort
    games = ends.total() - ends[_CUT_SHORT]
    unused = [action.name for action, is_seen in zip(actions, seen, strict=False) if games and not is_seen]
    return RandomGames(games, ends[_CAPPED], ends[_STALLED] + ends[_STALLED_DRAW], ends[_STALLED_DRAW], unused)


def _is_awaited(action: Action, file: PlayFile) -> bool:
    """A question may well be rare, and `when = false` switches an action off."""
    table = file.actions.get(action.name)
    return str(table.when).lower() != "false" if table else not action.follow_up


@kernel
def _play(s: State, number: int, last_turn: int, most: int, seen: Any, looks_closely: bool) -> tuple[int, int]:
    """How the game ended, and after how many moves. To look closely is to note all actions that are on offer."""
    s.dice_luck, s.choice_luck = scrambled(2 * number + 1), scrambled(2 * number + 2)
    for moves in range(most):
        if play.is_over(s) or s.fault:
            return _ENDED if s.ending != STALLED else _STALLED if s.winners else _STALLED_DRAW, moves
        if s.turns >= last_turn:
            return _CAPPED, moves
        for at in range(play.legal(s) if looks_closely and play.is_deciding(s) else 0):
            seen[play.listed(s, at) & PASS] = True
        move = play.sample(s)
        seen[move & PASS] |= play.is_deciding(s)
        play.apply(s, move)
    return _CUT_SHORT, most


@kernel
def _follow(s: State, strategy: int, most: int, seen: Any) -> int:
    """It gives the moves made. They show whether the strategy asks for what cannot be done, and reach rare actions."""
    s.dice_luck, s.choice_luck = scrambled(2 * most + 1), scrambled(2 * most + 2)
    for moves in range(most):
        if play.is_over(s) or s.fault:
            return moves
        move = play.preferred(s, strategy) if play.is_deciding(s) else play.sample(s)
        seen[move & PASS] |= play.is_deciding(s)
        play.apply(s, move)
    return most
