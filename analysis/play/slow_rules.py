"""Telling a designer which rule makes a game slow. It goes by steps and not by time, so it is the same everywhere."""

from ludograph.boards.support.arrays import Array, Ints
from ludograph.boards.support.errors import LudographError, shown
from ludograph.rules.game import Game

_SLOW = 2_000  # steps for each move
_REMEDY = "Put fewer loops round it, filter them sooner, or keep the figure in a counter."


def loop_steps(game: Game, state: Ints) -> Ints:
    """By loop, so far in the play on this state."""
    return state[[*game.machine.loops.values()]]


def slow_rules(game: Game, steps: Array, moves: int) -> list[str]:
    """A warning about the loop that takes the most steps, if the game is slow."""
    if steps.sum() <= _SLOW * moves or not moves:
        return []
    place, each = [*game.machine.loops][steps.argmax()], int(float(f"{steps.max() / moves:.2g}"))
    problem = f"play is slow, as the loop at {shown(place.text)} takes about {each:,} steps for each move."
    return [str(game.located(LudographError(f"{problem} {_REMEDY}", place.path)))]
