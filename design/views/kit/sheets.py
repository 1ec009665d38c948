"""The paper, and the parts of a kit. All lengths are in millimetres."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError
from ludograph.design.views.prose.blocks import Block, lines_of

_MOST_LINES, _MOST_LETTERS = 58, 110  # that a full page of text, and one of its lines, holds


@dataclass(frozen=True)
class Paper:
    width: float
    height: float
    area: tuple[float, float]  # that a sheet may fill: inside what printers reach, and above the page's foot


PAPERS = {"a4": Paper(210, 297, (194, 270)), "letter": Paper(215.9, 279.4, (200, 254))}


@dataclass(frozen=True)
class Part:
    """assets/TEMPLATE.typ sets it, with `render(data)`. Where text flows, it may take more than its `pages`."""

    title: str
    template: str
    data: object
    pages: int
    files: Mapping[str, bytes] = field(default_factory=dict)  # that the template reads by name, such as a picture


def text_part(title: str, blocks: Sequence[Block]) -> Part:
    return Part(title, "text", {"title": title, "blocks": blocks}, pages_of(blocks))


def pages_of(blocks: Iterable[Block], width: float = 1) -> int:
    """In a column that has this share of the page's width."""
    return 1 + sum(1 + int(len(line) / (width * _MOST_LETTERS)) for line in lines_of(blocks)) // _MOST_LINES


def refuse_past_limit(pages: int, what: str) -> None:
    if pages > limits.KIT_PAGES:
        remedy = "print a smaller game, with --set or --edit"
        raise LudographError(
            f"{what} would take at least {pages:,} pages; the limit for a kit is {limits.KIT_PAGES}, so {remedy}."
        )
