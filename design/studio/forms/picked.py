"""What the page offers for a picked place or edge."""

from collections.abc import Collection, Iterator
from typing import Any

from ludograph.boards.board import Edge, Node, as_node
from ludograph.design.studio.forms.changing import contents_of
from ludograph.design.studio.forms.effects import effect_form
from ludograph.design.studio.forms.fields import Part, Subject, button, group, note
from ludograph.design.studio.gestures import DrawnEdge, link_of, links_at, moved_end, slides_from
from ludograph.design.studio.placing import with_role
from ludograph.design.variants.parts import sites
from ludograph.rules.edits.syntax import Edit
from ludograph.rules.engine.schema import CardTable
from ludograph.rules.game import Game
from ludograph.rules.track.game import TrackGame
from ludograph.rules.track.schema import Effect

_NOT_FIELDS = {"kind", "site", "layer", "pos", "label", "color", "effect", "paths", "start_of", "goal_of", "ends"}


def about_place(game: Game, place: Node) -> dict[str, Any]:
    """Its edges are listed, for the keyboard and for those too short to click."""
    subject = Subject(f"{Edit('set', 'square', (place,))} ", sites(game)[place])
    form = [subject.field("label", "Label", "text"), subject.color("Colour", "color")]
    if isinstance(game, TrackGame) and subject.values["kind"] != "goal":
        last = str(Edit("delete", "effect", (place,)))
        effects = effect_form(game, subject.under("effect"), Effect, "the square", last)
        form.append(group("section", effects, label="On landing"))
    counted = [name for name, each in vars(game.file)["counters"].items() if each.of == "site" and not each.by]
    form += _attributes(subject, counted if game.kind == "map" else ())
    return {
        "title": f"{'Site' if game.kind == 'map' else 'Square'} {place}",
        "form": [*form, group("row", *_place_buttons(game, place))],
        "edges": [(str(link), serial) for link, serial in links_at(game, place).items()],
        "place": str(place),
    }


def about_edge(game: Game, edge: Edge) -> dict[str, Any]:
    """`ends` are those that can be dragged."""
    link = link_of(game, edge)
    subject = Subject(f"{link.edit('set')} ", edge.attributes)
    form = [subject.field("label", "Label", "text")]
    if not isinstance(game, TrackGame):
        form += [subject.color("Colour", "color"), *_attributes(subject)]
    elif edge.kind != "bridge":
        effects = effect_form(game, subject, CardTable, f"the {edge.kind}")  # it has a card's `when` and `do`
        if game.file.rules.forks == "random" or "weight" in edge.attributes:
            form.append(subject.field("weight", "Odds at a fork", "value"))
        form.append(group("section", effects, label="On taking it"))
    return {
        "title": str(link),
        "form": [*form, group("row", *_edge_buttons(link))],
        "ends": [str(end) for end in link.ends if moved_end(link, end, end)],
        "edge": edge.serial,
    }


def _attributes(subject: Subject, offered: Collection[str] = ()) -> list[Part]:
    keys = [key for key in dict.fromkeys([*subject.values, *offered]) if key not in _NOT_FIELDS]
    return [*(subject.field(key, key, "value") for key in keys), subject.new_key("New attribute")]


def _edge_buttons(link: DrawnEdge) -> Iterator[Part]:
    first, second = link.ends
    yield button("Delete", link.edit("delete"))
    if link.two_way:
        yield button(f"Only to {second}", link.edit("direct"))
        yield button(f"Only to {first}", link.edit("direct", backwards=True))
    else:
        yield button("Reverse", link.edit("reverse"))
    if link.kind != "slide":
        yield button("Subdivide", link.edit("subdivide"))
    yield button("Contract", link.edit("contract"))


def _place_buttons(game: Game, place: Node) -> Iterator[Part]:
    """The Delete key presses the first that deletes."""
    for slide in slides_from(game, place):
        yield button(f"Delete slide to {slide.ends[1]}", slide.edit("delete"))
    kind, start = sites(game)[place]["kind"], contents_of(game).get("pieces", {}).get("start")
    has_one_start = isinstance(start, int | str) and as_node(start) in sites(game)
    if kind == "start" or (has_one_start and as_node(start) == place):
        yield note("Pawns start here, so it cannot be deleted until they start elsewhere.")
    elif kind == "goal":
        yield note("The race ends here. To delete it, first make another square the goal.")
    elif kind in ("square", "site"):
        yield button(f"Delete {kind}", str(Edit("delete", "square", (place,))))
        if has_one_start:
            yield button("Start here", Subject("set pieces.", {}).edit("start", place))
    if isinstance(game, TrackGame) and not game.file.board.paths:
        if kind == "square":
            yield button(
                "Start here", with_role(game.board.nodes_of_kind("start")[0], "square"), with_role(place, "start")
            )
            yield button("Make a goal", with_role(place, "goal"))
        elif kind == "goal":
            yield button("Not a goal", with_role(place, "square"))
