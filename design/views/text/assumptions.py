"""All that an answer takes for granted. Whatever shows a figure, or calls it exact, shows these with it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from ludograph.analysis.result import Result
from ludograph.boards.support.errors import counted, listing
from ludograph.design.answers.balance import Balance
from ludograph.design.answers.comparison import Comparison
from ludograph.design.answers.study import Study

_FIGURE = re.compile(r"\b[0-9][0-9,.]*\b")
_Shape = tuple[str, int]  # a sentence without its figures, and how many like it the same result has before it


def assumptions(answer: Result | Comparison | Study) -> list[str]:
    """One that holds for only some rows names them. Of those that differ only in a figure, the first stands for all."""
    if isinstance(answer, Study):
        return _of_all("In", ((part.heading, assumptions(part.comparison)) for part in answer.parts))
    if isinstance(answer, Comparison):
        sound = ((each.name, each.result.assumptions) for each in answer.variants if each.flag != "failed")
        return _of_all("With", [("the base", answer.base.assumptions), *sound])
    if not isinstance(answer, Balance):
        return [*answer.assumptions]
    own = {*_shapes(answer.assumptions)}
    tables = [(counted(each.outline.players, "player"), _besides(own, each.assumptions)) for each in answer.seatings]
    return [*answer.assumptions, *_of_all("With", [("", ()), *tables])]


def _of_all(word: str, rows: Iterable[tuple[str, Iterable[str]]]) -> list[str]:
    found: dict[_Shape, tuple[str, list[str]]] = {}
    count = 0
    for name, notes in rows:
        count, notes = count + 1, [*notes]
        for shape, note in zip(_shapes(notes), notes, strict=True):
            found.setdefault(shape, (note, []))[1].append(name)
    return [
        note if len(names) == count else f"{word} {listing(dict.fromkeys(names), 3)}: {note}"
        for note, names in found.values()
    ]


def _besides(known: set[_Shape], notes: tuple[str, ...]) -> list[str]:
    return [note for shape, note in zip(_shapes(notes), notes, strict=True) if shape not in known]


def _shapes(notes: Iterable[str]) -> Iterator[_Shape]:
    seen = Counter[str]()
    for note in notes:
        yield (bare := _FIGURE.sub("", note)), seen[bare]
        seen[bare] += 1
