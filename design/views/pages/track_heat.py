"""A track board coloured by where pawns go."""

from collections.abc import Sequence

from ludograph.analysis.result import Result
from ludograph.boards.support import limits
from ludograph.design.views.pages.picture import Drawing, Picture
from ludograph.design.views.scene import tracks
from ludograph.design.views.text import curves
from ludograph.rules.track.game import TrackGame, as_track

_SCRIPTS = ("track-board.js", "track.js")
_STYLES = list(tracks.EDGE_STYLES.items())
_MOST_FRAMES = 300
_NUMBERS_IN_FRAMES = 400_000
_MOVES_TO_FOLLOW = 300_000_000


def heat_map(names: Sequence[str], results: Sequence[Result], drawing: Drawing) -> Picture:
    games = [as_track(result.game) for result in results]
    nodes = max(len(game.moves.names if drawing.unfolded else game.moves.squares) for game in games)
    turns = _turns(results, nodes)
    if nodes > limits.DRAWN_NODES:
        drawn = []
    elif drawing.unfolded:
        drawn = [tracks.unfolded_scene(game) for game in games]
    else:
        drawn = [tracks.scene(result, turns, games[0] if at else None) for at, result in enumerate(results)]
    data = {"scenes": drawn, "names": names, "turns": turns, "after": results[0].after}
    context = {
        "too_large": f"{nodes:,} squares are too many to draw; the limit is {limits.DRAWN_NODES:,}.",
        "has_real_deck": any(source.pile for game in games for source in game.moves.sources),
    }
    return Picture("track.html.j2", _SCRIPTS if drawn else (), data | {"styles": _STYLES}, context)


def faults(game: TrackGame, found: Sequence[tuple[str, str]]) -> Picture:
    """A board with no figures on it. `found` has squares and what is wrong with each."""
    scene = tracks.bare_scene(game, None) | {"frames": [], "heat": [], "traps": [square for square, _ in found]}
    data = {"scenes": [scene | {"faults": found}], "names": [game.name], "turns": [0], "after": None}
    return Picture("track.html.j2", _SCRIPTS, data | {"styles": _STYLES})


def _turns(results: Sequence[Result], squares: int) -> list[int]:
    """The turns that the slider stops at: every one at first and, in a long game, ever fewer."""
    after = results[0].after or 0
    affordable = _MOVES_TO_FOLLOW // max(len(as_track(result.game).moves.origin) + 10_000 for result in results)
    last = max(after, min(curves.horizon(results) or 60, affordable))
    frames = max(2, min(_MOST_FRAMES, _NUMBERS_IN_FRAMES // squares))
    if last < frames:
        return list(range(last + 1))
    return sorted({after, *(round(at + (last - frames) * (at / frames) ** 2) for at in range(frames + 1))})
