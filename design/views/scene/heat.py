"""What play shows about the places of a board, as layers of figures to colour it by."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ludograph.analysis.answers import simulate
from ludograph.analysis.play.game_kernel import ALL_WATCHED
from ludograph.analysis.result import Result
from ludograph.design.answers.balance import Balance
from ludograph.design.views.scene.boards import are_alike
from ludograph.design.views.scene.tracks import Scene
from ludograph.rules.engine.parts import Part

_FEWEST_TAKERS = 30  # for a share of wins to be worth a colour


class EdgeFigure(NamedTuple):
    """Play counts parallel edges together, so their figure says so, and is written on only one of them."""

    figure: float
    prefix: str
    is_written: bool


class Layer(NamedTuple):
    title: str
    figures: Mapping[Part, float]
    is_share: bool = False
    middle: float | None = None  # the figure that is neither high nor low, if there is one
    swamping: Sequence[str] = ()  # the sites whose figures do not set the scale

    def of_sites(self) -> dict[str, float]:
        return {part.names[0]: figure for part, figure in self.figures.items() if part.family == "sites"}

    def of_edges(self, scene: Scene) -> dict[str, EdgeFigure]:
        """By the names of the scene's edges."""
        figures = {part.names: figure for part, figure in self.figures.items() if part.family == "edges"}
        parallel: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
        for name in scene["ids"]:
            ends = tuple(scene["edges"][name]["between"])
            if scene["kind"] == "map" and ends not in figures:
                ends = ends[::-1]
            if ends in figures:
                parallel[ends].append(name)
        return {
            name: EdgeFigure(figures[ends], _whose(len(names)), is_written=name == names[0])
            for ends, names in parallel.items()
            for name in names
        }

    def for_page(self, scene: Scene) -> dict[str, Any]:
        edges = [[scene["ids"][name], *figure] for name, figure in self.of_edges(scene).items()]
        sites = [*self.of_sites().items()]
        scale = {"isShare": self.is_share, "middle": self.middle, "swamping": self.swamping}
        return {"title": self.title, "sites": sites, "edges": edges, **scale}


def _whose(edges: int) -> str:
    return {1: "", 2: "both: "}.get(edges, f"all {edges}: ")


def with_heat(result: Result) -> Result:
    """An exact answer plays no games, so its agents play a few."""
    if result.method != "exact" or not result.chooses:
        return result
    played = simulate(result.game, games=ALL_WATCHED, memory=result.memory)
    return replace(result, visits=played.visits, uses=played.uses)


def layers(result: Result, base: Result | None = None) -> list[Layer]:
    """Both must have their heat. With a `base`, the change from it follows each."""
    found = [*_of_use(result), *(_of_choices(result) if isinstance(result, Balance) else ())]
    before = {
        layer.title: layer.figures for layer in (_of_use(base) if base and are_alike(result.game, base.game) else ())
    }
    changes = [
        Layer(f"{title}: the change", {p: n - before[title].get(p, 0) for p, n in figures.items()}, middle=0)
        for title, figures, *_ in found
        if title in before
    ]
    ends = [str(node) for kind in ("start", "goal") for node in result.game.board.nodes_of_kind(kind)]
    return [layer._replace(swamping=ends) for layer in (*found, *changes)]


def scale_of(sizes: Iterable[float]) -> tuple[float, float]:
    """The top of a scale of shades, and the power that bends it. heat.js has the same scale for pages.

    A few large sizes must not leave all others pale, so it is bent until the median has a clear shade.
    """
    ranked = sorted(size for size in map(abs, sizes) if size > 1e-9)
    if not ranked:
        return 0, 1
    median = statistics.median_low(ranked) / ranked[-1]
    return ranked[-1], math.log(0.4) / math.log(median) if median < 0.3 else 1


def _of_use(result: Result) -> Iterator[Layer]:
    if not (result.visits or result.uses) or not result.chooses:
        return
    parts = [part for part in result.game.parts.all if part.family in ("sites", "edges")]
    uses = {part: result.uses[part.subject] for part in parts if part.subject in result.uses}
    if result.game.rulebook.state.seats[1].pawns:
        visits = {part: result.visits.get(part.names[0], 0) for part in parts if part.family == "sites"}
        yield Layer("Visits in a game", {**uses, **visits})
    elif uses:
        yield Layer("Uses in a game", uses)


def _of_choices(found: Balance) -> Iterator[Layer]:
    """Each part by the action that takes it the most."""
    ordered = sorted((each for each in found.choices if each.part.family in ("sites", "edges")), key=lambda c: c.uses)
    choices = [*{each.part: each for each in ordered if each.offers}.values()] if found.chooses else []
    if choices:
        yield Layer("Taken when on offer", {each.part: each.rate.value or 0 for each in choices}, is_share=True)
    if wins := {each.part: each.takers_win.value or 0 for each in choices if each.takers >= _FEWEST_TAKERS}:
        yield Layer("Takers win", wins, is_share=True, middle=fair_share(found))


def fair_share(result: Result) -> float:
    return (result.metrics["win.any"].value or 0) / (1 if result.together else result.game.players)
