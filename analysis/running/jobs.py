"""Pieces of work that any process can do, given only what they hold."""

import hashlib
import json
import os
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from functools import partial
from typing import Any, TypeVar

import numpy as np

from ludograph.analysis import methods
from ludograph.analysis.play.best_play import best_play
from ludograph.analysis.result import Estimate, Lengths, NotExact, Result
from ludograph.analysis.sampling.batches import Tally
from ludograph.analysis.sampling.simulation import LARGEST_TEAM, TEAM_BYTES, Simulator
from ludograph.analysis.settings import Settings
from ludograph.boards.support.errors import LudographError
from ludograph.rules.game import Change, Game, Outline
from ludograph.rules.jit.cache import SOURCE
from ludograph.rules.schema import agent_name

Item = TypeVar("Item")
Done = TypeVar("Done")
Recipe = Callable[[], Game]
OTHER_VERSION = "a worker runs another version of Ludograph; install the same one everywhere, and restart it."
_WORDS_ONLY = ("about", "credits", "variants", "brief")  # keys of a game file that never change how it plays
_simulators: dict[str, tuple[Simulator, int]] = {}  # each with its bytes
_building = threading.Lock()


class Outage(Exception):
    """A disk or a cluster has failed. That is no fault of the game at hand, so it must not just mark its row."""


def recipe(game: Game, edits: Sequence[str] = ()) -> Recipe:
    """What makes the game again, with more edits. It is far smaller than a game, and can go to another process."""
    return partial(type(game), game.label, game.document, [*game.changes, *map(Change, edits)])


def portable(settings: Settings) -> Settings:
    return replace(settings, workers=1, progress=None)


def fingerprint(game: Outline) -> str:
    """Of the file's contents, the edits and the seating. It sees neither comments nor Python code."""
    contents = {key: value for key, value in game.document.contents.items() if key not in _WORDS_ONLY}
    return digest(contents, game.edits, game.players, [*map(agent_name, game.agents)], game.rotate)


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, default=repr).encode()).hexdigest()[:24]


@dataclass(frozen=True)
class Batches:
    """Plays batches of one game. A process builds the simulator for its first batch, and keeps it under `key`."""

    key: str
    game: Recipe
    settings: Settings

    def __call__(self, batch: tuple[int, range]) -> Tally:
        with _building:
            if self.key not in _simulators:
                game = self.game()
                simulator = methods.simulator(game, self.settings)
                _simulators[self.key] = simulator, methods.footprint(game) + simulator.tables
                while _are_too_many():
                    del _simulators[next(iter(_simulators))]
            simulator, _ = _simulators[self.key]
        return simulator.play(*batch, np.zeros(1, dtype=bool))


def _are_too_many() -> bool:
    """A whole team must fit, or each batch would build its simulator again."""
    count, size = len(_simulators), sum(size for _, size in _simulators.values())
    return count > LARGEST_TEAM or (count > 2 and size > TEAM_BYTES)


def solved(game: Game, settings: Settings, insist: bool) -> Result | NotExact | LudographError:
    try:
        return methods.solve(game, settings, insist=insist)
    except (NotExact, LudographError) as error:
        return error


def solved_apart(
    recipe: Recipe | None, settings: Settings, insist: bool
) -> dict[str, Any] | NotExact | LudographError | None:
    if recipe is None:
        return None
    found = solved(game := recipe(), settings, insist)
    best_play.forget(game)
    return without_game(found) if isinstance(found, Result) else found


def without_game(result: Result) -> dict[str, Any]:
    """An exact result as plain data. It has no games to play again."""
    names = (each.name for each in fields(result) if each.name not in ("game", "play_again"))
    return {name: getattr(result, name) for name in names}


def with_game(game: Game, found: dict[str, Any]) -> Result:
    """The inverse of `without_game`, also after a trip through JSON, which turns tuples into lists."""
    parts: dict[str, Any] = {name: tuple(each) if isinstance(each, list) else each for name, each in found.items()}
    parts["metrics"] = {name: Estimate(*numbers) for name, numbers in found["metrics"].items()}
    parts["lengths"] = found["lengths"] and Lengths(*found["lengths"])
    return Result(game=game, **parts)


def end_with(parent: int) -> None:
    """A process that is killed cannot stop its workers, so each watches for itself."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.name == "posix":  # elsewhere an orphan keeps its parent's number
        threading.Thread(target=watch, daemon=True).start()


def do_all(job: Callable[[Item], Done], items: Sequence[Item], expected_source: str) -> list[Done]:
    """The one function that other processes are asked to call."""
    if expected_source != SOURCE:
        raise Outage(OTHER_VERSION)
    return [job(item) for item in items]
