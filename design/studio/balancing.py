"""Balance beside the board: the survey follows the game that is being edited, and its findings go to the page."""

import threading
import time
from collections import deque
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from ludograph.analysis.running.jobs import recipe
from ludograph.analysis.settings import Settings
from ludograph.design.studio.news import News
from ludograph.design.studio.surveying import View, surveying
from ludograph.design.studio.worker import Ended, Waiting, Worker
from ludograph.rules.game import Game

_PAUSE = 0.5  # seconds with no change, before work starts
_REMEMBERED = 12  # games


@dataclass(eq=False)
class _Answer:
    """A game's survey, as far as it has got. It holds what the game is made from, which is far smaller than that."""

    made_from: object
    number: int = field(default_factory=count().__next__)
    view: View | None = None

    @property
    def is_final(self) -> bool:
        return self.view is not None and self.view["state"] != "working"


class Balancing:
    """It publishes the part `balance`. Its `state` is "waiting", "working", "paused", "done" or "failed"."""

    def __init__(self, news: News, settings: Settings) -> None:
        self._news, self._settings, self._worker = news, settings, Worker()
        self._answers: deque[_Answer] = deque(maxlen=_REMEMBERED)
        self._present: _Answer | None = None
        self._shown: View = {"state": "paused", "findings": []}
        self._next: tuple[Game, _Answer, float] | None = None  # to be started, and when
        self._is_closed = False
        self._woken = threading.Event()
        self._thread = threading.Thread(target=self._start_after_pauses, daemon=True)
        self._thread.start()

    def follow(self, game: Game | None) -> None:
        """It is called on every edit, so it only takes note. None pauses."""
        with self._news.lock:
            answer = self._answer_for(game) if game else None
            if answer is self._present:
                return
            self._worker.stop()
            was_waiting, self._present, self._next = self._next is not None, answer, None
            if not (game and answer):
                self._show(self._shown | {"state": "paused", "stale": True})
                return
            if not answer.is_final:
                self._next = game, answer, time.monotonic() + _PAUSE
                if not was_waiting:
                    self._woken.set()
            self._show(answer.view or {"state": "waiting", "findings": self._shown["findings"], "stale": True})

    def close(self) -> None:
        self._is_closed = True
        self._woken.set()
        self._thread.join()
        self._worker.close()

    def _answer_for(self, game: Game) -> _Answer:
        """An undo makes a new game of the same text."""
        made_from = (game.document.text or game.document, game.document.name, game.changes)
        known = [self._present, *self._answers] if self._present else self._answers
        return next((each for each in known if each.made_from == made_from), None) or _Answer(made_from)

    def _start_after_pauses(self) -> None:
        pause = None
        while not self._is_closed:
            self._woken.wait(pause)
            self._woken.clear()
            with self._news.lock:
                pause = self._next[2] - time.monotonic() if self._next else None
                if self._next and pause is not None and pause <= 0:
                    self._start(*self._next[:2])
                    self._next = pause = None

    def _start(self, game: Game, answer: _Answer) -> None:
        if answer not in self._answers:
            self._answers.append(answer)
        self._worker.start(partial(surveying, recipe(game), self._settings, answer.number), partial(self._take, answer))

    def _take(self, answer: _Answer, found: View | Waiting | Ended) -> None:
        with self._news.lock:
            if answer is not self._present:
                return
            if isinstance(found, Waiting):
                self._show(self._shown | {"compiling": found.text})
            elif isinstance(found, Ended):
                if found.error:  # the process was lost, which says nothing of the game
                    self._show({"state": "failed", "findings": [], "reason": found.error})
            elif found.get("percent", 100) >= (answer.view or {}).get("percent", 0):  # or it is catching up
                answer.view = found
                self._show(found)

    def _show(self, view: View) -> None:
        if view != self._shown:
            self._shown = view
            self._news.publish(balance=view)
