"""The designer's own picture of a board, which pages and figures draw over."""

import base64
import io
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from PIL import Image, ImageOps

from ludograph.boards.layouts import Point
from ludograph.boards.support.errors import LudographError, shown
from ludograph.rules.artwork import Artwork
from ludograph.rules.game import Game

_FORMATS = ("PNG", "JPEG", "WEBP")
_MOST_PIXELS = 80_000_000
_LONGEST_SIDE = 2_400


class Backdrop(NamedTuple):
    image: Image.Image
    source: str  # for a page. Only the pixels go into it, never the file's own bytes.
    box: tuple[float, ...]  # left, top, right and bottom, in the units of the drawing

    def scaled(self, scale: float) -> "Backdrop":
        return self._replace(box=tuple(scale * side for side in self.box))

    def for_page(self) -> dict[str, Any]:
        return {"box": self.box, "source": self.source}


def backdrop(game: Game) -> Backdrop | None:
    layout = getattr(game.file, "layout", None)
    if not isinstance(layout, Artwork) or not layout.picture:
        return None
    try:
        image, source, size = _read(Path(game.document.name).parent, layout.picture)
        if layout.picture_box is None:
            _check_pixels([data["pos"] for data in game.board.nodes.values() if "pos" in data], size)
    except LudographError as error:
        message = f"the picture {shown(layout.picture)} {error.message}"
        raise game.located(LudographError(message, ("layout", "picture"))) from None
    return Backdrop(image, source, layout.picture_box or (0, 0, *size))


def _read(folder: Path, name: str) -> tuple[Image.Image, str, tuple[int, int]]:
    with _as_an_image():
        path = (folder / name).resolve()
        # Game files get passed round, and one must not put its reader's private photos into a report.
        if not path.is_relative_to(folder.resolve()):
            raise LudographError("lies outside the game file's folder; copy it into that folder.")
        if not path.is_file():
            raise LudographError("is missing; give its path from the game file's folder.")
        return _decoded(path, path.stat().st_mtime_ns, path.stat().st_size)


def read_picture(file: Path | BinaryIO) -> tuple[Image.Image, tuple[int, int]]:
    """The picture, on white and no larger than a page needs, and its size in the file."""
    with _as_an_image(), Image.open(file, formats=_FORMATS) as opened:
        if opened.width * opened.height > _MOST_PIXELS:
            raise Image.DecompressionBombError
        image = ImageOps.exif_transpose(opened).convert("RGBA")
    size = image.size
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image)
    return flat, size


@contextmanager
def _as_an_image() -> Iterator[None]:
    try:
        yield
    except LudographError:
        raise
    except Image.DecompressionBombError:
        raise LudographError(f"has more than {_MOST_PIXELS:,} pixels; save a smaller copy.") from None
    except (OSError, ValueError, SyntaxError, RuntimeError):
        raise LudographError("cannot be read as an image; save it as PNG, JPEG or WebP.") from None


@lru_cache(2)
def _decoded(path: Path, *_version: int) -> tuple[Image.Image, str, tuple[int, int]]:
    """It is kept, since the studio draws the board again after each edit."""
    flat, size = read_picture(path)
    data = io.BytesIO()
    flat.save(data, "JPEG", quality=88)
    return flat, f"data:image/jpeg;base64,{base64.b64encode(data.getvalue()).decode()}", size


def _check_pixels(spots: Collection[Point], size: tuple[int, int]) -> None:
    """Squares that were laid out 1 apart would be a speck in the picture's corner."""
    if all(x < size[0] / 10 and y < size[1] / 10 for x, y in spots):
        raise LudographError(
            "has no squares on it; give each a pos in its pixels, "
            "or say where its edges lie: picture_box = [left, top, right, bottom]."
        )
