"""The legend of a printed board: each sign that is on it, drawn as it is there, with its meaning."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ludograph.design.views.prose.blocks import Step, lines_of
from ludograph.design.views.prose.speaker import Speaker
from ludograph.design.views.scene import edge_shapes
from ludograph.design.views.scene.captions import Captions
from ludograph.design.views.scene.drawing import Mark, around
from ludograph.design.views.scene.edge_shapes import Spot
from ludograph.design.views.scene.inscriptions import Line
from ludograph.design.views.scene.lettering import block_of
from ludograph.design.views.scene.painter import Painter, Shown
from ludograph.design.views.scene.tracks import Scene

SIGN_WIDTH = 38  # in millimetres
_TYPE, _LINE_LENGTH, _LARGEST_SCALE = 2.9, 28, 0.45
_LONGEST_SIGN = 60  # letters; a longer line in a note speaks for itself
_NOTE = "It stands for:"
_STYLES = {
    "track": "The track. Its arrows point forwards.",
    "side route": "A side route. It is walked like the track, and its arrows point forwards.",
    "slide forward": "A slide forwards, to the square at its point. It is not walked.",
    "slide back": "A slide back, to the square at its point. It is not walked.",
    "link": "Where the effect of a square can send you. It is not walked.",
    "bridge": "A bridge. Pawns do not walk it.",
}


class Entry(NamedTuple):
    """The sign is in millimetres, from its top left corner."""

    sign: Sequence[Mark]
    height: float
    meaning: Step


def legend_of(scene: Scene, captions: Captions, scale: float, speaker: Speaker) -> list[Entry]:
    scale = min(scale, _LARGEST_SCALE)
    found = [
        _entry(_sample(scene, edge), Step(meaning), scale) for meaning, edge in _lines(scene, _LINE_LENGTH / scale)
    ]
    untold = [line for _, lines in (*captions.notes.values(), *captions.strays) for line in lines]
    untold = [line for line in untold if not _is_rule(line) and len(str(line)) <= _LONGEST_SIGN]
    topics: dict[str, Entry] = {}
    for line in (*captions.lines, *untold):
        if line.term and line.text and line.term.topic not in ("note", *topics):
            topics[line.term.topic] = _entry(_written(line), Step(line.term.meaning, line.term.steps))
    found += topics.values()
    found += [_entry(_written(mark), _in_full(lines, _NOTE)) for mark, lines in captions.notes.values()]
    found += [Entry([], 0, _in_full(lines, f"{where}:")) for where, lines in captions.strays]
    said = "\n".join([*map(str, captions.lines), *lines_of(entry.meaning for entry in found)])
    told = {(line.text, *lines_of(line.term.steps)) for line in captions.lines if line.term}
    terms = [
        term for term in _definitions(said, speaker) if term.text or (term.lead, *lines_of(term.steps)) not in told
    ]
    return found + [
        _entry(_written(Line(each.lead, "rule")), Step(each.text or "It means:", each.steps)) for each in terms
    ]


def _definitions(said: str, speaker: Speaker) -> Iterator[Step]:
    """Of the game's own terms that are in the text, and of those that they use."""
    waiting = [replace(term, lead=term.lead.removesuffix(":")) for term in speaker.terms() if term.lead]
    while used := [term for term in waiting if term.lead in said]:
        waiting = [term for term in waiting if term not in used]
        said = "\n".join(lines_of(used))
        yield from used


def remarks_on(captions: Captions) -> Iterator[str]:
    if captions.has_threads:
        yield "Words at the end of a thin black thread belong to what it leads to."


def _in_full(lines: Iterable[Line], heading: str) -> Step:
    steps = [
        Step(line.term.meaning, line.term.steps) if line.term and _is_rule(line) else Step(str(line)) for line in lines
    ]
    return steps[0] if len(steps) == 1 and steps[0].steps and heading == _NOTE else Step(heading, steps)


def _is_rule(line: Line) -> bool:
    """Whether its term tells it in full."""
    return bool(line.term and line.term.steps)


def _written(line: Line) -> list[Mark]:
    block = block_of([line], _TYPE, SIGN_WIDTH - 2, breaks_words=True)
    return [*block.marks()] if block else []


def _entry(marks: Sequence[Mark], meaning: Step, scale: float = 1) -> Entry:
    left, top, right, bottom = (scale * side for side in around(mark.box for mark in marks))
    shift = complex((SIGN_WIDTH - left - right) / 2, -top)
    return Entry([mark.moved(shift, scale) for mark in marks], bottom - top, meaning)


def _sample(scene: Scene, edge: Mapping[str, Any]) -> list[Mark]:
    bare: Scene = {"places": {}, "edges": {"": edge}, "scenery": [], "panes": [], "backdrop": None}
    return Painter(scene | bare, Shown({})).paint_all()


def _lines(scene: Scene, length: float) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """One of each kind that the board has."""
    source, target = Spot(0, 0, is_round=True), Spot(length, 0, is_round=True)
    if scene["kind"] == "map":
        kinds = {_bridge_meaning(edge): edge for edge in reversed(scene["edges"].values())}
        for meaning, edge in sorted(kinds.items(), key=lambda kind: len(kind[0])):
            heads = [edge_shapes.head(length, 1, 18, 9)] if edge["way"] else []
            yield meaning, edge | {"passes": False, "line": [0, 0, length - 14 * len(heads), 0], "head": heads}
        return
    drawn = {edge["style"]: edge for edge in scene["edges"].values() if not _joins_layers(edge)}
    for name, meaning in _STYLES.items():
        style = "narrow route" if name == "side route" and name not in drawn else name
        if style in drawn:
            if "signs" in drawn[style]:
                shape = edge_shapes.road([0, length], source, target, sign=2.2 if style != name else 3.6)
            elif name.startswith("slide"):
                shape = (edge_shapes.ladder if name == "slide forward" else edge_shapes.chute)(source, target)
            else:
                shape = edge_shapes.arrow(source, target, has_head=bool(drawn[style]["head"]))
            yield meaning, {"style": style, **shape}
    for style in sorted({edge["style"] for edge in scene["edges"].values() if _joins_layers(edge)}):
        shape = edge_shapes.arrow(source, target, has_head=True)
        yield (
            "A slide to another layer, to the square at its point.",
            {"style": style, "rails": [shape["line"]], **shape},
        )


def _joins_layers(edge: Mapping[str, Any]) -> bool:
    """Such a slide is a plain arrow."""
    return "rails" in edge and "rungs" not in edge


def _bridge_meaning(edge: Mapping[str, Any]) -> str:
    said = ["A one-way bridge, which leads only to its point." if edge["way"] else "A bridge, which leads both ways."]
    if edge["owner"]:
        said.append("It is wide, as it has an owner.")
    if "dashes" in edge["pens"][0]:
        said.append("It is dashed, as some layers lack it.")
    return " ".join(said)
