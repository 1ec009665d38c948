"""A track board with one game replayed on it, for games in which pawns meet or players choose."""

from collections.abc import Sequence
from typing import Any

from ludograph.analysis.result import Result
from ludograph.boards.support import limits
from ludograph.design.views.pages import replays
from ludograph.design.views.pages.picture import Drawing, Picture
from ludograph.design.views.scene import tracks
from ludograph.rules.engine.position import Position
from ludograph.rules.track.game import TrackGame, as_track

_MOST_DRAWN = limits.DRAWN_NODES // 5


def replayed_race(names: Sequence[str], results: Sequence[Result], drawing: Drawing) -> Picture:
    squares, base = max(len(result.game.board.nodes) for result in results), as_track(results[0].game)
    shown = results[: replays.MOST_SCENES] if squares <= _MOST_DRAWN else []
    drawn = [_scene(result, base if at else None, drawing.replay) for at, result in enumerate(shown)]
    data = {"scenes": drawn, "names": names[: len(drawn)], "colors": replays.SEAT_COLORS}
    context = {
        "too_large": f"{squares:,} squares are too many to replay; the limit is {_MOST_DRAWN:,}.",
        "replay": drawing.replay,
    }
    scripts = ["replay.js", "track-board.js", "race.js"] if drawn else []
    return Picture("race.html.j2", scripts, data, context, ["replay.css"])


def _scene(result: Result, base: TrackGame | None, replay: int) -> dict[str, Any]:
    game = as_track(result.game)

    def picture(position: Position) -> dict[str, Any]:
        facts = position.graph.graph
        pawns = [[seat, game.board.index[square]] for seat, squares in facts["pawns"].items() for square in squares]
        return {"pawns": pawns, "counts": replays.rows(facts["counters"])}

    return tracks.bare_scene(game, base) | replays.replay(result, replay, picture)
