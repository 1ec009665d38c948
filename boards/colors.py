"""The colours that a designer writes."""

from functools import lru_cache

from PIL import ImageColor


@lru_cache(1_000)
def color_or(color: str, fallback: str = "") -> str:
    """A CSS colour as #rrggbb, which is all that a painter has to understand."""
    try:
        return "#{:02x}{:02x}{:02x}".format(*(min(part, 255) for part in ImageColor.getrgb(color)))
    except ValueError:
        return fallback
