"""A map or a track, with one simulated game replayed on it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, islice
from typing import Any

from ludograph.analysis.play.simulation import match_for
from ludograph.analysis.result import Result
from ludograph.analysis.settings import Settings
from ludograph.boards.support import limits
from ludograph.design.views.pages.map_shapes import shapes
from ludograph.design.views.pages.picture import REPORT_BOARD_SCRIPTS, Drawing, Picture
from ludograph.design.views.scene.boards import board_scene
from ludograph.design.views.scene.changes import changes
from ludograph.design.views.scene.colors import SEAT_COLORS
from ludograph.design.views.scene.contents import Contents, contents
from ludograph.design.views.scene.heat import layers, with_heat
from ludograph.design.views.scene.naming import line
from ludograph.rules.engine.position import Position, is_setting_up
from ludograph.rules.map.game import MapGame

_MOST_SCENES, _MOST_FRAMES = 8, 3_000
_MOST_SLOTS, _MOST_SQUARES = 3_000, limits.DRAWN_NODES // 5


def replayed(names: Sequence[str], results: Sequence[Result], drawing: Drawing) -> Picture:
    """The base comes first."""
    base, nodes = results[0].game, max(len(result.game.board.nodes) for result in results)
    is_map = isinstance(base, MapGame)
    most, parts = (_MOST_SLOTS, "slots") if is_map else (_MOST_SQUARES, "squares")
    drawn = [with_heat(result) if nodes else result for result in results[:_MOST_SCENES] if nodes <= most]
    scenes = [_scene(result, drawn[0] if at else None, drawing.replay) for at, result in enumerate(drawn)]
    data = {"scenes": scenes, "names": names[: len(scenes)], "colors": SEAT_COLORS}
    too_large = f"{nodes:,} {parts} are too many to replay; the limit is {most:,}."
    context = {"is_map": is_map, "has_board": nodes > 0, "too_large": too_large, "replay": drawing.replay}
    scripts = [*REPORT_BOARD_SCRIPTS, "table.js", "replay.js", "map.js" if is_map else "race.js"] if scenes else []
    return Picture("replay.html.j2", scripts, data, context, ["table.css", "replay.css"])


def frames(positions: Iterable[Position]) -> Iterator[Any]:
    """The changes from each position to the next. They start when `set_up` is done."""
    before: Position | None = None
    shown: Contents = {}
    for count, position in enumerate(islice(dropwhile(is_setting_up, positions), _MOST_FRAMES), 1):
        now = contents(position, before=before)
        if count == 1 and not position.over:
            now |= {"happened": [line(0, "The start, after the set-up" if position.last else "The start")], "turn": 0}
        if count == _MOST_FRAMES and not position.over:
            now["happened"].append(line(0, "The game goes on, but the replay stops here"))
        yield changes(shown, now)
        before, shown = position, now


def _positions(result: Result, number: int) -> Iterator[Position]:
    match = match_for(result.game, Settings(max_rounds=result.max_rounds, memory=result.memory))
    return match.follow(result.seed or 0, number - 1)


def _scene(result: Result, base: Result | None, replay: int) -> dict[str, Any]:
    game, moves = result.game, [*frames(_positions(result, replay))]
    if isinstance(game, MapGame):  # its bridges come with its contents, so it is laid out on its own
        scene = board_scene(game)
        scene = scene | {"shapes": shapes(scene["names"], moves)}
    else:
        scene = board_scene(game, base.game if base else None)
    return scene | {"frames": moves, "heat": [layer.for_page(scene) for layer in layers(result, base)]}
