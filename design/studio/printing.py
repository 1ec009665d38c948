"""The printed kit of the game on the page. It is made in another process, and the page fetches it when it is ready."""

import base64
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from ludograph.analysis.running.jobs import Recipe, recipe
from ludograph.analysis.settings import Settings
from ludograph.boards.support.errors import LudographError
from ludograph.design.print_kit import kit_pdf
from ludograph.design.studio.news import News
from ludograph.design.studio.options import advised
from ludograph.design.studio.orders import order
from ludograph.design.studio.work import Work
from ludograph.design.studio.worker import Check, Ended, Waiting, Worker
from ludograph.rules.game import Game


class Printing:
    """It publishes the part `kit`. Its `state` is "idle", "working", "ready" or "failed"."""

    def __init__(self, news: News, work: Work, shown: Callable[[], Game], settings: Settings) -> None:
        self._news, self._work, self._shown, self._settings = news, work, shown, settings
        self._worker = Worker()
        self._job: object = None
        self._pdf = b""

    def close(self) -> None:
        self._worker.close()

    @order
    def about(self) -> dict[str, Any]:
        """What would be printed."""
        from ludograph.design.views.kit import edition

        self._work.check_text()  # or the kit would be of an earlier text
        self.stop()
        game = self._shown()
        return {"title": f"{game.name}, {edition.title(game)}", "players": game.players}

    @order
    def start(self, paper: str, players: int) -> None:
        self.stop()
        self._job = job = partial(_making, recipe(self._shown()), paper, players, self._settings)
        self._news.publish(kit={"state": "working"})
        self._worker.start(job, partial(self._take, job))

    @order
    def stop(self) -> None:
        self._worker.stop()
        self._job, self._pdf = None, b""
        self._news.publish(kit={"state": "idle"})

    @order
    def fetch(self) -> dict[str, Any]:
        if not (pdf := self._pdf):
            raise LudographError("there is no kit to fetch; make it again.")
        self.stop()
        return {"name": f"{self._work.path.stem}-kit.pdf", "pdf": base64.b64encode(pdf).decode()}

    def _take(self, job: object, found: bytes | Waiting | Ended) -> None:
        with self._news.lock:
            if job is not self._job:
                return
            if isinstance(found, bytes):
                self._pdf = found
            elif isinstance(found, Waiting):
                self._news.publish(kit={"state": "working", "doing": found.text})
            else:
                self._news.publish(
                    kit={"state": "failed" if found.error else "ready", "error": advised(found.error, "print")}
                )


def _making(game: Recipe, paper: str, players: int, settings: Settings, check: Check) -> Iterator[bytes]:
    yield kit_pdf(game(), paper, (), replace(settings, players=players, progress=check))
