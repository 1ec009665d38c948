"""One simulated game, move by move, for a page to replay."""

from collections.abc import Callable, Mapping
from itertools import islice
from typing import Any

from ludograph.analysis.play.simulation import match_for
from ludograph.analysis.result import Result
from ludograph.analysis.settings import Settings
from ludograph.boards.support.errors import called
from ludograph.rules.engine.position import Position

MOST_SCENES = 8
MOST_FRAMES = 3_000
# Okabe and Ito's colours, which colour-blind readers can tell apart.
SEAT_COLORS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#f0e442", "#555555")


def replay(result: Result, number: int, picture: Callable[[Position], Mapping[str, Any]]) -> dict[str, Any]:
    """Each frame has only what differs from the one before. `picture` gives what is drawn of a position."""
    match = match_for(result.game, Settings(max_rounds=result.max_rounds, memory=result.memory))
    found, before, shown = [], None, dict[str, Any]()
    for position in islice(match.follow(result.seed or 0, number - 1), MOST_FRAMES):
        frame = {"text": _caption(before, position), **picture(position)}
        if match.book.scored or match.book.ranked:
            frame["points"] = list((position.scores if match.book.scored else position.standings).values())
        found.append({key: value for key, value in frame.items() if shown.get(key) != value})
        before, shown = position, frame
    return {
        "frames": found,
        "players": result.game.players,
        "pointsName": "Score" if match.book.scored else "Standing",
    }


def rows(counters: Mapping[str, Any]) -> list[list[Any]]:
    """Each counter's name and its values: one, or one for each seat."""
    return [
        [name, list(map(str, each.values() if isinstance(each, dict) else [each]))]
        for name, each in counters.items()
        if each != {}
    ]


def _caption(before: Position | None, position: Position) -> str:
    text = f"Turn {before.turns + 1}, seat {before.seat}: {position.last}." if before else "The start."
    if not position.over:
        return text
    winners = position.winners
    verdict = f"{called('seat', winners)} win{'s' if len(winners) == 1 else ''}"
    return f"{text} The end ({position.ending}): {verdict if winners else 'nobody wins'}."
