"""The colours of seats, and the designer's own."""

from PIL import ImageColor

# Okabe and Ito's colours, which colour-blind readers can tell apart.
SEAT_COLORS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#f0e442", "#555555")
INK = "#1c2230"
_PALE_INK = 95  # of 255


def seat_color(seat: int) -> str:
    return SEAT_COLORS[(seat - 1) % len(SEAT_COLORS)] if seat else ""


def ink_on(color: str) -> str:
    """Black or white, whichever reads better on a colour from `color_or`."""
    red, green, blue = ImageColor.getrgb(color)[:3]
    return "#ffffff" if 0.3 * red + 0.59 * green + 0.11 * blue < 140 else INK


def pale(color: str, most_ink: int = _PALE_INK) -> str:
    """A colour from `color_or`, thinned until it cannot be taken for a seat's. No colour is white."""
    inks = [255 - part for part in ImageColor.getrgb(color or "white")]
    share = min(1, most_ink / (max(inks) or 1))
    return "#{:02x}{:02x}{:02x}".format(*(255 - round(share * ink) for ink in inks))
