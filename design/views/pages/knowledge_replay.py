"""The Kripke graph with a slider over events, beside a grid of what is known."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np

from ludograph.analysis.knowledge.playing import Dealer
from ludograph.analysis.result import Result
from ludograph.boards.support.errors import LudographError, listing
from ludograph.design.answers.deduction import Deduction
from ludograph.design.views.pages.picture import Drawing, Picture
from ludograph.design.views.scene.knowledge_frames import Frames
from ludograph.design.views.text.report import Table
from ludograph.rules.knowledge.cardsets import Cards
from ludograph.rules.knowledge.game import KnowledgeGame
from ludograph.rules.knowledge.setup import Setup

_MOST_TURNS = 300


def of_games(names: Sequence[str], results: Sequence[Result], drawing: Drawing) -> Picture:
    if drawing.unfolded:
        raise LudographError("a knowledge game has no pawns, so nothing is unfolded; leave out --unfolded.")
    scenes = [_replay(result, drawing.replay) | {"name": name} for name, result in zip(names, results, strict=True)]
    words = {
        "filled": "the actual world",
        "grid_title": "Who knows what",
        "grid_key": "Each card is open (?), ruled out (-) or known to be in the envelope (yes).",
    }
    return _picture(scenes, words, open_at_end=False)


def of_deduction(found: Deduction, grids: Sequence[Table]) -> Picture:
    log = found.log
    course = Frames(log.setup, found.inference.example(), log.seen, log.turns, goes_on=False)
    scene = _scene(log.setup, course, grids, "a deal that fits the log") | {"name": log.game.name}
    words = {
        "filled": "a world that fits the log",
        "grid_title": "The detective's grid",
        "grid_key": "Each card is certain (yes), impossible (-) or has this chance.",
    }
    return _picture([scene], words, open_at_end=True)


def _picture(scenes: list[dict[str, Any]], words: dict[str, str], *, open_at_end: bool) -> Picture:
    context = words | {"grid": scenes[0]["grids"][-1 if open_at_end else 0]}
    data = {"scenes": scenes, "openAtEnd": open_at_end}
    return Picture("knowledge.html.j2", ["knowledge.js"], data, context, ["knowledge.css"])


def _replay(result: Result, number: int) -> dict[str, Any]:
    game = cast(KnowledgeGame, result.game)
    setup, dealer = game.setup, Dealer(game, _MOST_TURNS // game.players)
    hands, turns, possible, winner = dealer.record(dealer.deal(result.seed or 0, np.array([number - 1])))
    face_up = hands[-1] if setup.face_up else 0
    at_first = [setup.all_cards & ~hand & ~face_up for hand in hands[: game.players]]
    grids = [_who_knows(setup, each) for each in (at_first, *possible)]
    course = Frames(setup, hands, dict(enumerate(hands)), turns, goes_on=winner is None)
    scene = _scene(setup, course, grids, f"the actual deal of game {number:,}")
    if winner is not None:
        scene["frames"][-1]["event"] += (
            f" {setup.players[winner]} accuses {listing(setup.named(hands[setup.envelope]))}, and wins."
        )
    return scene


def _scene(setup: Setup, course: Frames, grids: Sequence[Table], centre: str) -> dict[str, Any]:
    count = course.deals.shape[1]
    part = f"A part of the Kripke graph: {count} of {setup.deal_count:,} deals, a few swapped cards away from {centre}."
    return {
        "part": "The Kripke graph, with every deal." if count == setup.deal_count else part,
        "players": setup.players,
        "owners": setup.owners,
        "categoryStarts": np.cumsum([len(cards) for cards in setup.categories.values()]).tolist(),
        "deals": [[setup.named(hand) for hand in deal] for deal in course.deals.T.tolist()],
        "frames": course.frames(),
        "grids": [{"header": grid.header, "rows": grid.rows} for grid in grids],
    }


def _who_knows(setup: Setup, possible: Sequence[Cards]) -> Table:
    def cell(card: int, cards: Cards) -> str:
        alone = any(category & cards == 1 << card for category in setup.category_sets)
        return "yes" if alone else "?" if (cards >> card) & 1 else "-"

    rows = [[name, *(cell(card, cards) for cards in possible)] for card, name in enumerate(setup.cards)]
    return Table(["Card", *setup.players], rows)
