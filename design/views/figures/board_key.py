"""What stands under the figure of a board: its legend, and the main rules. Lengths are in millimetres."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ludograph.design.views.prose.blocks import Step
from ludograph.design.views.scene.drawing import Mark, Words
from ludograph.design.views.scene.legend import SIGN_WIDTH, Entry
from ludograph.design.views.scene.lettering import filled, width_of
from ludograph.design.views.scene.printed import PrintedBoard

NARROWEST, _COLUMN = 170, 115  # the whole, and one of several columns
_TYPE, _ROW, _INDENT, _APART, _GUTTER = 3.2, 4.4, 4, 1.8, 10
_SPARE = 1.05  # letters grow a little as they are fitted to pixels
_BOLDER = 0.14  # the share of a row that bold type can add
_MOST_COLUMNS, _WIDE = 3, 340  # a wider board gets larger type


class _Item(NamedTuple):
    marks: Sequence[Mark]
    height: float


def key_under(board: PrintedBoard, rules: Sequence[Step]) -> list[Mark]:
    across = max(board.size.real, NARROWEST)
    zoom = max(1, across / _WIDE) ** 0.7
    columns = min(int(across / zoom / _COLUMN), _MOST_COLUMNS)
    width = (across / zoom - _GUTTER * (columns - 1)) / columns
    legend = [_entry(entry, width) for entry in board.legend] + [_text(Step(each), width) for each in board.remarks]
    marks, top = list[Mark](), 0.0
    for title, items in (("Legend", legend), ("The rules in brief", [_text(step, width) for step in rules])):
        marks.append(_row(title, 1j * (top + 2 * _ROW), 1.3 * _TYPE, is_bold=True))
        top += 3 * _ROW
        share, downs = sum(item.height for item in items) / columns, [0.0]
        for item in items:
            if downs[-1] + item.height / 2 > share and len(downs) < columns and downs[-1]:
                downs.append(0)
            marks += [mark.moved(complex((len(downs) - 1) * (width + _GUTTER), top + downs[-1])) for mark in item.marks]
            downs[-1] += item.height + _APART
        top += max(downs)
    return [mark.moved(1j * board.size.imag, zoom) for mark in marks]


def _entry(entry: Entry, width: float) -> _Item:
    aside = SIGN_WIDTH + _INDENT
    text = _text(entry.meaning, width - aside)
    lower = 0.5j * max(entry.height - text.height, 0)
    sign = [mark.moved(0.5j * max(_ROW - entry.height, 0)) for mark in entry.sign]
    return _Item([*sign, *(mark.moved(aside + lower) for mark in text.marks)], max(entry.height, text.height))


def _text(step: Step, width: float) -> _Item:
    rows = [*_rows(step, 0, width)]
    return _Item(
        [words.moved(1j * _ROW * (at + 0.5)) for at, row in enumerate(rows) for words in row], _ROW * len(rows)
    )


def _rows(step: Step, left: float, width: float) -> Iterator[list[Words]]:
    """Its lead is bold, and the steps under it are indented."""
    bullet = [_row("\u2022", left - 0.7 * _INDENT)] if left else []
    lead = " ".join(step.lead.split())
    room = (width - left) / (_SPARE * _TYPE)
    extra = min(width_of(lead, is_bold=True) - width_of(lead), _BOLDER * room)
    for text in filled(f"{lead} {step.text}", max(room - extra, 12)):
        bold, rest = text[: len(lead)], text[len(lead) :].strip()
        after = left + _SPARE * _TYPE * width_of(f"{bold} ", is_bold=True) if bold else left
        yield [*bullet, *(row for row in (_row(bold, left, is_bold=True), _row(rest, after)) if row.text)]
        bullet, lead = [], lead[len(bold) :].strip()
    for each in step.steps:
        yield from _rows(each, left + _INDENT, width)


def _row(text: str, at: complex, height: float = _TYPE, *, is_bold: bool = False) -> Words:
    return Words(text, at, height, height * width_of(text, is_bold=is_bold), is_bold=is_bold, is_left=True)
