"""A worker's job: the survey of `balance`, told as it goes, in the form that the panel shows."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import psutil

from ludograph.analysis.running.jobs import Recipe
from ludograph.analysis.running.workers import Workers
from ludograph.analysis.settings import Settings
from ludograph.boards.support import waits
from ludograph.boards.support.errors import LudographError
from ludograph.design.answers.balance import Balance
from ludograph.design.findings.bench import Bench, Played
from ludograph.design.findings.readings import Reading, who_played
from ludograph.design.findings.survey import SoFar, survey
from ludograph.design.studio.subjects import pointed_at
from ludograph.design.studio.worker import Check
from ludograph.design.views.text.balance_report import unsaid
from ludograph.rules.game import Game

View = dict[str, Any]
_BEAT = 0.1  # seconds between looks at how far it is
_LOWEST = getattr(psutil, "IDLE_PRIORITY_CLASS", 19)


def surveying(recipe: Recipe, seed: int, number: int, check: Check) -> Iterator[View]:
    """A job with the `number` of the one before goes on from where that was stopped.

    The survey has a thread of its own, so that the job can speak, and be stopped, while it plays or compiles.
    """
    with suppress(psutil.Error):
        psutil.Process().nice(_LOWEST)  # the threads that it starts inherit this
    work, told = _Work(recipe, seed, _log(number)), None
    thread = threading.Thread(target=work.do, daemon=True)
    thread.start()
    try:
        while thread.is_alive():
            if (view := work.view() | {"compiling": _COMPILER.work}) != told:
                yield (told := view)
            thread.join(_BEAT)
            check()
    finally:
        work.is_wanted = False
        # A job that is slow to stop loses its process. That must not cut compiling short: the next game needs it.
        if not _COMPILER.work:
            thread.join()
    if work.crash:
        raise work.crash
    yield work.view()


class _Stopped(Exception):
    pass


class _Work:
    def __init__(self, recipe: Recipe, seed: int, log: list[Played]) -> None:
        self.is_wanted = True
        self.crash: Exception | None = None
        self._recipe, self._log = recipe, log
        self._played = [*log]  # its own, as the thread of the job before may not have ended yet
        self._bench = Bench(Settings(seed=seed, progress=self._progress), Workers(None), self._played)
        self._percent = 0
        self._found: View = {"state": "working", "findings": []}

    def view(self) -> View:
        if self._found["state"] != "working":
            return self._found
        return self._found | {"question": self._bench.question, "percent": self._percent}

    def do(self) -> None:
        try:
            game = self._recipe()
            with waits.listening(_COMPILER):
                found = survey(self._bench, game, show=lambda so_far: self._show(game, so_far))
            self._found = self._found | _ending(found)
        except LudographError as error:
            self._found = {"state": "failed", "findings": [], "reason": str(error)}
        except _Stopped:
            pass
        except Exception as error:
            self.crash = error

    def _progress(self, done: int, _: int) -> None:
        if not self.is_wanted:
            raise _Stopped
        self._percent = max(self._percent, done)
        self._log[:] = self._played

    def _show(self, game: Game, so_far: SoFar) -> None:
        findings = [_shown(game, each) for each in so_far.findings]
        self._found = self._found | {"findings": findings, "who": who_played(so_far.main), "early": so_far.is_early}


def _shown(game: Game, reading: Reading) -> View:
    finding = reading.finding()
    about = pointed_at(game, [reading.subject, *reading.also], reading.path)
    return {"kind": finding.kind, "headline": finding.headline, "evidence": finding.evidence, "subject": about}


def _ending(found: Balance) -> View:
    wishes = [wish._asdict() for wish in found.brief or ()]
    notes = [*unsaid(found), *found.assumptions]
    return {"state": "done", "brief": wishes, "doubts": len(found.doubts), "notes": notes}


@lru_cache(1)
def _log(number: int) -> list[Played]:
    return []


class _Compiler:
    """What this process is compiling, for whichever job."""

    work = ""

    def wait(self, work: str) -> None:
        self.work = work

    def explain(self, reason: str) -> None:
        pass


_COMPILER = _Compiler()
