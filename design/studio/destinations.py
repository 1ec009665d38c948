"""What a slide or bridge from one place to each of the others would do."""

import math
import time
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from ludograph.analysis.answers import Answer, answer_one
from ludograph.analysis.chain import reroutes
from ludograph.analysis.result import Estimate, Result, around
from ludograph.analysis.running import jobs
from ludograph.analysis.running.workers import Workers
from ludograph.analysis.settings import Settings
from ludograph.boards.board import Node
from ludograph.boards.support.errors import LudographError
from ludograph.design.studio.answering import first_settings
from ludograph.design.studio.worker import Check
from ludograph.design.views.text import metric_labels
from ludograph.design.views.text.loop_sentences import busiest_first, square_title
from ludograph.design.views.text.sentence_parts import value
from ludograph.rules.game import Game
from ludograph.rules.track.game import as_track

# The change in a metric for each destination, or why there is none.
Changes = dict[Node, Estimate | str]

_PASSES = (256, 4_096, 65_536)  # games for each destination
_LAST_PASS_SECONDS = 15.0
_BETWEEN_REPORTS = 0.25  # seconds


def metrics_of(result: Result) -> list[str]:
    """Those by which destinations can be judged; the usual one comes first."""
    if result.long_run:
        wanted = [f"long_run.{square}" for square in busiest_first(result)[:5]]
        wanted += [name for name in result.metrics if name.startswith("groups.") and name.endswith(".revenue")]
    else:
        wanted = ["length.mean", "length.sd", "length.q90", "score.total"]
        wanted += (["win.any"] if value(result, "draw") else []) if result.together else ["win.1", "win.gap"]
        wanted += [name for name in result.metrics if name.startswith("own.")]
    return [name for name in wanted if value(result, name) is not None]


def label(game: Game, metric: str) -> str:
    square = metric.removeprefix("long_run.")
    return metric_labels.label(metric) if square == metric else f"Throws on {square_title(game, square)}"


def at_once(result: Result, metric: str, origin: Node, ends: list[Node]) -> Changes:
    """Those that one factorisation of the game's chain can score."""
    now = value(result, metric)
    if not ends or now is None or result.method != "exact" or not reroutes.is_one_chain(result.game):
        return {}
    game = as_track(result.game)
    places = np.array([game.board.index[end] for end in ends])
    scores = reroutes.score(game, [metric], np.full(len(ends), game.board.index[origin]), places)
    found = zip(ends, scores[metric].tolist(), strict=True) if scores else ()
    return {end: around(score - now, 1e-9 * abs(now)) for end, score in found if math.isfinite(score)}


def one_by_one(
    recipe: jobs.Recipe, edits: Mapping[Node, str], metric: str, asked: Settings, check: Check
) -> Iterator[Changes]:
    """A worker's job: a full analysis of each edit. Simulated ones are then gone over again with more games."""
    game, method = recipe(), "auto"
    for games in _PASSES:
        settings = replace(first_settings([game], asked, check), games=games)
        base = answer_one(game, method, settings, Workers(None))
        method = "simulation" if base.sample else "auto"
        changes: Changes = {}
        began = reported = time.monotonic()
        for end, edit in edits.items():
            check()
            changes[end] = _change(base, edit, metric, method, settings)
            if time.monotonic() - reported > _BETWEEN_REPORTS:
                yield changes
                changes, reported = {}, time.monotonic()
        yield changes
        if not base.sample or time.monotonic() - began > _LAST_PASS_SECONDS:
            return


def _change(base: Answer, edit: str, metric: str, method: str, settings: Settings) -> Estimate | str:
    try:
        found = answer_one(base.result.game.edit(edit), method, settings, Workers(None))
    except LudographError as error:
        return error.message
    if value(found.result, "endless") and not value(base.result, "endless"):
        return "the game may never end"
    change = found.minus(base).get(metric, Estimate())
    return "this figure is then undefined" if change.value is None else change
