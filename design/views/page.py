"""The interactive page: one HTML file that needs no network."""

from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ludograph.analysis.result import Result
from ludograph.boards import limits
from ludograph.design.compare import Comparison
from ludograph.design.views import curves, scenes
from ludograph.design.views.findings import length_unit
from ludograph.design.views.reports import report

_ASSETS = Path(__file__).parent / "assets"
_MOST_FRAMES = 300
_NUMBERS_IN_FRAMES = 400_000
_MOVES_TO_FOLLOW = 300_000_000
_TABLE_ROWS = 200


def page(subject: Result | Comparison, *, unfolded: bool = False) -> str:
    base, variants = (subject, ()) if isinstance(subject, Result) else (subject.base, subject.variants)
    results = [base, *(variant.result for variant in variants)]
    names = ["Base" if variants else base.game.name, *(variant.name for variant in variants)]
    nodes = max(len(result.game.moves.names if unfolded else result.game.moves.squares) for result in results)
    turns = _turns(results, nodes)
    if nodes > limits.DRAWN_NODES:
        drawn = []
    elif unfolded:
        drawn = [scenes.unfolded_scene(result.game) for result in results]
    else:
        drawn = [scenes.scene(result, turns, None if result is base else base.game) for result in results]

    environment = Environment(
        loader=FileSystemLoader(_ASSETS), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    library = files("pyvis") / "lib" / "vis-9.1.2" / "vis-network.min.js"
    return environment.get_template("page.html.j2").render(
        report=report(subject),
        credits=list(dict.fromkeys(credit for result in results for credit in result.game.file.credits)),
        data={
            "scenes": drawn,
            "names": names,
            "turns": turns,
            "after": base.after,
            "styles": list(scenes.EDGE_STYLES.items()),
        },
        too_large=f"{nodes:,} squares are too many to draw; the limit is {limits.DRAWN_NODES:,}.",
        chart=curves.chart(names, results),
        unit=length_unit(*results),
        table_rows=_TABLE_ROWS,
        has_real_deck=any(source.pile for result in results for source in result.game.moves.sources),
        style=(_ASSETS / "page.css").read_text(encoding="utf-8"),
        scripts=[source.read_text(encoding="utf-8") for source in (library, _ASSETS / "board.js", _ASSETS / "page.js")],
    )


def _turns(results: list[Result], squares: int) -> list[int]:
    """The turns that the slider stops at: every one at first and, in a long game, ever fewer."""
    after = results[0].after or 0
    affordable = _MOVES_TO_FOLLOW // max(len(result.game.moves.origin) + 10_000 for result in results)
    last = max(after, min(curves.horizon(results) or 60, affordable))
    frames = max(2, min(_MOST_FRAMES, _NUMBERS_IN_FRAMES // squares))
    if last < frames:
        return list(range(last + 1))
    return sorted({after, *(round(at + (last - frames) * (at / frames) ** 2) for at in range(frames + 1))})
