"""Keeping any number of answers in the memory of a few."""

from collections.abc import Callable
from functools import lru_cache, partial
from operator import call
from typing import Any

from ludograph.analysis import methods
from ludograph.analysis.answers import Answer
from ludograph.analysis.result import BULKY, GameToMake, Metrics, Result
from ludograph.analysis.running.jobs import recipe
from ludograph.boards.support.deferred import Deferred, changed
from ludograph.boards.support.spool import Spool

_WHOLE_BYTES = 32_000_000
_FIGURE_BYTES, _STATISTIC_BYTES = 200, 1_000
_RECENT_GAMES, _RECENT_FIGURES = 3, 16


class Keeper:
    """The first answers stay whole. Of later ones, the figures wait on disk, and the game is made again when needed.

    Either way, every attribute gives the same value.
    """

    def __init__(self) -> None:
        self._room, self._spool = _WHOLE_BYTES, Spool()
        self._make: Callable[..., Any] = lru_cache(_RECENT_GAMES)(call)
        self._read: Callable[..., Any] = lru_cache(_RECENT_FIGURES)(call)

    def answer(self, found: Answer) -> Answer:
        """Without its games. Their statistics are enough to compare it with others."""
        statistics = self._kept(found.statistics, _STATISTIC_BYTES)
        return Answer(self.result(found.result), interrupted=found.interrupted, statistics=statistics)

    def result(self, found: Result) -> Result:
        game = found.game
        bulky = {name: value for name in BULKY if (value := getattr(found, name))}
        figures = sum(len(value.chances if name == "lengths" else value) for name, value in bulky.items())
        if self._has_room(methods.footprint(game) + figures * _FIGURE_BYTES):
            return found
        to_make = GameToMake(partial(self._make, recipe(game)), game.outline)
        return changed(found, game=to_make, **{name: self._on_disk(value) for name, value in bulky.items()})

    def metrics(self, found: Metrics) -> Any:
        """For a field that may be deferred."""
        return self._kept(found, _FIGURE_BYTES)

    def _kept(self, values: Any, bytes_each: int) -> Any:
        return values if not values or self._has_room(len(values) * bytes_each) else self._on_disk(values)

    def _has_room(self, size: int) -> bool:
        had_room, self._room = self._room > 0, self._room - size
        return had_room

    def _on_disk(self, value: object) -> Deferred:
        return Deferred(partial(self._read, self._spool.put(value)))
