"""A worker's job: the survey of `balance`, told as it goes, in the form that the panel shows."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

import psutil

from ludograph.analysis.running.jobs import Recipe
from ludograph.analysis.running.workers import Workers
from ludograph.analysis.settings import Settings
from ludograph.boards.support.errors import LudographError
from ludograph.design.answers.balance import Balance
from ludograph.design.findings.bench import Bench, Played
from ludograph.design.findings.readings import Reading, who_played
from ludograph.design.findings.survey import SoFar, survey
from ludograph.design.studio.options import advised
from ludograph.design.studio.subjects import pointed_at
from ludograph.design.studio.worker import Check, Say, relayed
from ludograph.design.views.text.balance_report import unsaid
from ludograph.rules.game import Game

View = dict[str, Any]
_LOWEST = getattr(psutil, "IDLE_PRIORITY_CLASS", 19)


def surveying(recipe: Recipe, settings: Settings, number: int, check: Check) -> Iterator[View]:
    """A job with the `number` of the one before goes on from where that was stopped."""
    with suppress(psutil.Error):
        psutil.Process().nice(_LOWEST)  # the threads that it starts inherit this
    work = _Work(recipe, settings, _log(number))
    return relayed(work.do, work.stop, check)


class _Stopped(Exception):
    pass


class _Work:
    def __init__(self, recipe: Recipe, settings: Settings, log: list[Played]) -> None:
        self._recipe, self._is_wanted = recipe, True
        self._bench = Bench(replace(settings, progress=self._progress), Workers(None), log)
        self._view: View = {"state": "working", "findings": [], "question": "", "percent": 0}

    def stop(self) -> None:
        self._is_wanted = False

    def do(self, say: Say) -> None:
        self._say = say
        say(self._view)
        try:
            game = self._recipe()
            found = survey(self._bench, game, show=lambda so_far: self._show(game, so_far))
        except LudographError as error:
            say({"state": "failed", "findings": [], "reason": advised(str(error), "balance")})
        else:
            say({key: each for key, each in self._view.items() if key not in ("question", "percent")} | _ending(found))

    def _progress(self, done: int, _: int) -> None:
        if not self._is_wanted:
            raise _Stopped
        self._tell(question=self._bench.question, percent=max(self._view["percent"], done))

    def _show(self, game: Game, so_far: SoFar) -> None:
        findings = [_shown(game, each) for each in so_far.findings]
        self._tell(findings=findings, who=who_played(so_far.main), early=so_far.is_early)

    def _tell(self, **news: object) -> None:
        if (view := self._view | news) != self._view:
            self._view = view
            self._say(view)


def _shown(game: Game, reading: Reading) -> View:
    finding = reading.finding()
    about = pointed_at(game, [reading.subject, *reading.also], reading.path)
    return {
        "kind": finding.kind,
        "headline": finding.headline,
        "evidence": advised(finding.evidence, "balance"),
        "subject": about,
    }


def _ending(found: Balance) -> View:
    wishes = [wish._asdict() for wish in found.brief or ()]
    notes = [advised(each, "balance") for each in (*unsaid(found), *found.assumptions)]
    return {"state": "done", "brief": wishes, "doubts": len(found.doubts), "notes": notes}


@lru_cache(1)
def _log(number: int) -> list[Played]:
    return []
