"""The studio's one page, with all its scripts and styles in it."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ludograph.design.views.pages import page as reports
from ludograph.design.views.scene.colors import SEAT_COLORS

_ASSETS = Path(__file__).parent / "assets"
_MODULES = ("studio", "balancing", "play")  # the scripts that start with each name are joined, and share their names


def page(nonce: str) -> str:
    pages = Environment(loader=FileSystemLoader(_ASSETS), autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    shared = [
        each
        for each in ("page.js", "marks.js", "track-board.js", "map-board.js", "board.js", "table.js")
        if (reports.ASSETS / each).exists()
    ]
    return pages.get_template("studio.html.j2").render(
        nonce=nonce,
        data={"colors": SEAT_COLORS},
        style="".join(
            [
                *(reports.asset(each) for each in ("page.css", "table.css") if (reports.ASSETS / each).exists()),
                _joined("*.css"),
            ]
        ),
        scripts=[reports.network_library(), *map(reports.asset, shared), _joined("link.js")],
        modules=[_joined(f"{name}*.js") for name in _MODULES],
    )


def _joined(pattern: str) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(_ASSETS.glob(pattern)))
