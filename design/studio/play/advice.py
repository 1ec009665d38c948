"""Agents' moves and hints, for a position in which a seat must choose. A move is given as its `Move.code`.

    code = quick_move(position, agent, seed)  # at once, with no compiling; None if it takes a worker
    worker.start(move_job(position, agent, seed), deliver)
    worker.start(hint_job(position, seed), deliver)

`deliver` gets, in another thread and beside the worker's own `Waiting` and `Ended`:

    Chosen(code)   once, from `move_job`.
    Hint(...)      from `hint_job`, each sharper than the one before; the last `is_final`. See `hints.py`.

An agent is whatever `--agents` takes for one seat, or a Python function. One that cannot play the game raises a
LudographError at once, from `quick_move` or `move_job`; `agents_for(game)` lists some that can. Give each move a seed
of its own. The same position, agent and seed give the same move, whether at once or from a worker.

The worker keeps the last few games, with their compiled code, so use one worker for all moves and hints. A hint's job
holds only what the seat to move sees.
"""

import pickle
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

from loky.backend.reduction import dumps  # it also takes functions that have no module

from ludograph.analysis.play.agents import read_agent
from ludograph.analysis.play.deciding import Deciders, plain_move, python_move
from ludograph.analysis.play.outlook import outlooks
from ludograph.analysis.running.jobs import recipe
from ludograph.boards.support.errors import LudographError
from ludograph.boards.support.memo import Remembered
from ludograph.design.studio.play.hints import Hint, hint_of
from ludograph.design.studio.worker import Check, Job, Say, relayed
from ludograph.rules.engine.position import Position, cells_of, legal_codes
from ludograph.rules.game import Game
from ludograph.rules.schema import Agent

_AT_ONCE = 0.05  # seconds
_GAMES_KEPT = 3

Work = Callable[[Deciders, Position], Iterator[object]]


class Chosen(NamedTuple):
    code: int


def agents_for(game: Game) -> list[str]:
    """The file's strategies and the built-in agents that can play it. optimal may still find it too large."""

    def can_play(agent: str) -> bool:
        try:
            return bool(read_agent(agent, game.rulebook))
        except LudographError:
            return False

    return [*filter(can_play, ["random", "greedy", *game.rulebook.file.strategies, "mcts:256", "optimal"])]


def quick_move(position: Position, agent: Agent, seed: int, seconds: float = _AT_ONCE) -> int | None:
    """It always has random's move, and any agent's only move. Greedy and strategies get so many seconds."""
    _check_choice(position)
    read_agent(agent, position.game.rulebook)
    if len(codes := legal_codes(position)) == 1:
        return codes[0]
    if callable(agent) or agent in (slow := _slow_agents(position.game)):
        return None
    if (code := plain_move(position, agent, seed, seconds)) is None:
        slow.add(agent)  # the worker will have compiled it by the next move
    return code


def move_job(position: Position, agent: Agent, seed: int) -> Job:
    _check_choice(position)
    read_agent(agent, position.game.rulebook)
    return _Job(_packed(position.game), cells_of(position), bytes(dumps(partial(_move, agent, seed))))


def hint_job(position: Position, seed: int = 0, seconds: float = 2.0) -> Job:
    """It sharpens for so many seconds, once all is compiled."""
    _check_choice(position)
    seen = position.seen_by(position.seat, seed=seed)
    return _Job(_packed(position.game), cells_of(seen), bytes(dumps(partial(_hints, seed, seconds))))


def _check_choice(position: Position) -> None:
    if position.over or position.by_chance:
        raise LudographError("no player has a move to choose here; play on to where one has.")


def _move(agent: Agent, seed: int, deciders: Deciders, position: Position) -> Iterator[Chosen]:
    if callable(agent):
        yield Chosen(python_move(position, agent, seed))
    else:
        yield Chosen(deciders.of(agent, position.seat).move(position, seed, deciders.stop))


def _hints(seed: int, seconds: float, deciders: Deciders, position: Position) -> Iterator[Hint]:
    hint = None
    for outlook in outlooks(deciders, position, seed, seconds):
        yield (hint := hint_of(outlook, deciders.game))
    if hint:
        yield hint._replace(is_final=True)


@Remembered
def _slow_agents(game: Game) -> set[str]:
    return set()


@Remembered
def _packed(game: Game) -> bytes:
    """The same bytes for each move, by which the worker knows the game again."""
    return bytes(dumps(recipe(game)))


@lru_cache(_GAMES_KEPT)
def _unpacked(game: bytes) -> Deciders:
    return Deciders(pickle.loads(game)())


@dataclass(frozen=True)
class _Job:
    game: bytes
    cells: list[int]
    work: bytes

    def __call__(self, check: Check) -> Iterator[object]:
        deciders = _unpacked(self.game)
        deciders.stop.fill(False)

        def do(say: Say) -> None:
            work: Work = pickle.loads(self.work)
            for found in work(deciders, Position(deciders.game, self.cells)):
                say(found)

        return relayed(do, partial(deciders.stop.fill, True), check)
