"""The studio's one page, with all its scripts and styles in it."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ludograph.boards.support import limits
from ludograph.design.studio.completions import EDITOR_SCRIPTS
from ludograph.design.views.pages import page as reports
from ludograph.design.views.pages.picture import BOARD_SCRIPTS
from ludograph.design.views.scene.colors import SEAT_COLORS

_ASSETS = Path(__file__).parent / "assets"
_PAGES = Environment(loader=FileSystemLoader(_ASSETS), autoescape=True, undefined=StrictUndefined, trim_blocks=True)
_MODULES = ("studio", "balancing", "play")  # the scripts that start with each name are joined, and share their names


def page(nonce: str) -> str:
    shared = map(reports.asset, ("page.js", *BOARD_SCRIPTS, "table.js"))
    return _PAGES.get_template("studio.html.j2").render(
        nonce=nonce,
        data={"colors": SEAT_COLORS, "photoBytes": limits.PHOTO_BYTES},
        style="".join([*map(reports.asset, ("page.css", "table.css")), _joined("*.css")]),
        scripts=[reports.network_library(), *shared, _joined("link.js"), *map(_joined, EDITOR_SCRIPTS)],
        modules=[_joined(f"{name}*.js") for name in _MODULES],
    )


def _joined(pattern: str) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(_ASSETS.glob(pattern)))
