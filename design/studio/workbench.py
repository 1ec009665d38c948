"""All that a studio knows: the base, the edits, the figures and what is picked. The page is only a view of it."""

import shlex
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from ludograph.analysis.result import Result
from ludograph.analysis.running.jobs import recipe
from ludograph.boards.board import Edge, Node, as_node
from ludograph.boards.support.errors import LudographError, shown
from ludograph.design.answers.comparison import Comparison
from ludograph.design.studio import answering, destinations, gestures, scenes
from ludograph.design.studio.balancing import Balancing
from ludograph.design.studio.draft import EditHistory, drawable, fitted, joined
from ludograph.design.studio.figures import figures
from ludograph.design.studio.game_file import WatchedFile
from ludograph.design.studio.news import News
from ludograph.design.studio.orders import order
from ludograph.design.studio.play.room import PlayRoom
from ludograph.design.studio.worker import Ended, Worker
from ludograph.design.variants.parts import sites
from ludograph.design.views.pages.page import page
from ludograph.design.views.pages.picture import Drawing
from ludograph.rules.edits.syntax import setting
from ludograph.rules.game import Game

_BETWEEN_LOOKS = 0.3  # seconds, at the file


class Workbench:
    """What the page shows is kept as named parts, each with the version at which it last changed.

    Callers hold `lock`, as do the workers when they deliver.
    """

    def __init__(self, file: WatchedFile, edits: Sequence[str], seed: int) -> None:
        self.news = News()
        self.lock, self._publish = self.news.lock, self.news.publish
        self.file, self._seed, self.seed = file, seed, seed
        self._picked: Node | Edge | None = None
        self._metric = ""
        self._found: Comparison | None = None
        self._scouting = object()  # stands for the current pick, so that news of an earlier one is dropped
        variant = drawable(file.base.edit(*edits))
        self._saved: list[str] = []
        self._analyst, self._scout = Worker(), Worker()
        with self.lock:
            self.variant = variant
            self._play, self._balancing = PlayRoom(self.news, self), Balancing(self.news, seed)
            self.rooms = {"bench": self, "play": self._play}
            self._show_file("")
            self._show(EditHistory(tuple(variant.edits[len(file.base.edits) :])), variant, {})

    @property
    def unsaved(self) -> list[str]:
        return [] if list(self._draft.edits) == self._saved else list(self._draft.edits)

    def close(self) -> None:
        self._analyst.close()
        self._scout.close()
        self._play.close()
        self._balancing.close()

    @property
    def games(self) -> dict[str, Game]:
        return {"The game": self.file.base} | (
            {"The variant": self.variant} if self.variant is not self.file.base else {}
        )

    @property
    def path(self) -> Path:
        return self.file.path

    def keep(self) -> None:
        pass

    def wait_for_news(self, seen: int, patience: float) -> None:
        deadline = time.monotonic() + patience
        while not self.look_at_file() and self.news.version <= seen and time.monotonic() < deadline:
            self.lock.wait(_BETWEEN_LOOKS)

    def look_at_file(self) -> bool:
        if changed := self.file.reload():
            self._show_file("" if self.file.fault else f"{self.file.path.name} changed on disk, and was read again.")
            if not self.file.fault:
                self._go_to(self._draft)
        return changed

    @order
    def edit(self, text: str) -> None:
        """An edit that does not fit is refused, and changes nothing."""
        edits = joined(self._draft.edits, text)
        if self._unfit:
            variant, unfit = fitted(self.file.base, edits)
            if reason := unfit.get(len(edits) - 1):
                raise LudographError(reason)
        else:
            variant, unfit = drawable(self.file.base.edit(*edits)), {}
        self._show(self._draft.then(edits), variant, unfit)

    @order
    def set(self, key: str, value: str) -> None:
        """A field that is put back as it was leaves no edit behind."""
        text = setting(f"{key}={value}")
        rest = joined(self._draft.edits, text)[:-1]
        variant, unfit = fitted(self.file.base, rest)
        if any((each["key"], each["value"]) == (key, value.strip()) for each in gestures.controls(variant)):
            self._show(self._draft.then(rest), variant, unfit)
        else:
            self.edit(text)

    @order
    def drag(self, origin: str, to: str) -> None:
        start, end = self._place(origin), self._place(to)
        link = gestures.link_of(self.variant, self._picked) if isinstance(self._picked, Edge) else None
        moved = link and gestures.moved_end(link, start, end)
        if text := moved or gestures.drags(self.variant, start).get(end):
            self.edit(text)

    @order
    def drop(self, at: int) -> None:
        self._go_to(self._draft.then([edit for place, edit in enumerate(self._draft.edits) if place != at]))

    @order
    def open(self, name: str) -> None:
        """Start again from a variant of the file or, with no name, from the base."""
        base = self.file.base
        edits = base.variant(name).edits[len(base.edits) :] if name else []
        self._go_to(self._draft.then(edits))
        self._saved = edits

    @order
    def undo(self) -> None:
        self._go_to(self._draft.undone())

    @order
    def redo(self) -> None:
        self._go_to(self._draft.redone())

    @order
    def pick(self, place: str, metric: str) -> None:
        self._picked, self._metric = self._place(place), metric or self._metric
        self._show_picked()

    @order
    def pick_edge(self, serial: int, seen: int) -> None:
        edges = self.variant.board.edges
        if self.news.has_changed("variant", seen) or not 0 <= serial < len(edges):
            raise LudographError("the board has just changed; pick again.")
        self._picked = edges[serial]
        self._show_picked()

    @order
    def unpick(self) -> None:
        self._picked = None
        self._show_picked()

    @order
    def save(self, name: str, replace: bool, seen: int) -> None:
        self.look_at_file()
        if self.news.has_changed("base", seen):
            raise LudographError("the file has just changed; look at what is new, and save again.")
        if self.variant.edits == self.file.base.edits:
            raise LudographError("there are no edits to save; make one first.")
        self.file.save(name := name.strip(), self.variant, replace=replace)
        self._saved = list(self._draft.edits)
        command = shlex.join(["ludograph", "analyze", f"{self.file.path}@{name}"])
        self._show_file(f"Saved. To see it again: {command}", redraw=False)

    @order
    def report(self) -> dict[str, str]:
        if self._found is None:
            raise LudographError("there are no figures for these edits yet; export once they are shown.")
        return {
            "name": f"{self.path.stem}-report.html",
            "html": page(self._found if self._found.variants else self._found.base, Drawing()),
        }

    def _place(self, name: str) -> Node:
        if (place := as_node(name)) not in sites(self.variant):
            raise LudographError(f"there is no {shown(name)} on the board now; pick again.")
        return place

    def _go_to(self, draft: EditHistory) -> None:
        self._show(draft, *fitted(self.file.base, draft.edits))

    def _show_file(self, notice: str, *, redraw: bool = True) -> None:
        base, fault = self.file.base, self.file.fault
        facts = {"title": base.name, "name": self.file.path.name, "variants": base.variants, "edits": base.edits}
        self._publish(file=facts | {"notice": notice, "fault": fault})
        if redraw and not fault:
            self._publish(base=scenes.scene(base))

    def _show(self, draft: EditHistory, variant: Game, unfit: dict[int, str]) -> None:
        base = self.file.base
        drawn = scenes.scene(variant, base)
        self._draft, self.variant, self._unfit = draft, variant, unfit
        self._picked = self._found = None
        listed = [{"text": edit, "unfit": unfit.get(at, "")} for at, edit in enumerate(draft.edits)]
        self._publish(
            variant=drawn,
            draft={"edits": listed, "undo": bool(draft.past), "redo": bool(draft.future)},
            controls=gestures.controls(variant),
        )
        self._show_picked()
        self._play.games_changed()
        self._balancing.follow(variant)
        if found := answering.at_once(base, variant):
            self._analyst.stop()
            self._show_figures(found)
        else:
            self._publish(status={"state": "waiting"})
            recipes = [recipe(base)] if variant is base else [recipe(base), recipe(variant)]
            job = partial(answering.sharpening, recipes, self._seed)
            self._analyst.start(job, partial(self._take_figures, base, variant))

    def _take_figures(self, base: Game, variant: Game, news: answering.Parcel | Ended) -> None:
        with self.lock:
            if variant is not self.variant:
                return
            if isinstance(news, Ended):
                self._publish(status={"state": "failed" if news.error else "done", "error": news.error})
            else:
                is_first = self._found is None
                self._show_figures(answering.unpacked(base, variant, news))
                if is_first and self._picked is not None:
                    self._show_picked()

    def _show_figures(self, found: Comparison) -> None:
        self._found = found
        status = {"state": "done" if found.base.method == "exact" else "sharpening"}
        self._publish(figures=figures(found), heat=scenes.heat(found.base, _last(found)), status=status)

    def _show_picked(self) -> None:
        self._scout.stop()
        self._scouting = object()
        picked, game = self._picked, self.variant
        self._publish(picked=None, destinations=None)
        if isinstance(picked, Edge):
            self._publish(picked=gestures.about_edge(game, picked))
        elif picked is not None:
            self._publish(picked=gestures.about_place(game, picked))
            if self._found and sites(game)[picked]["kind"] != "goal":
                self._scout_from(picked, _last(self._found))

    def _scout_from(self, origin: Node, result: Result) -> None:
        if not (metrics := destinations.metrics_of(result)):
            return
        metric = self._metric if self._metric in metrics else metrics[0]
        edits, scouting = gestures.drags(self.variant, origin), self._scouting
        changes = destinations.at_once(result, metric, origin, list(edits))
        about = {"metric": metric, "metrics": [(name, destinations.label(self.variant, name)) for name in metrics]}

        def take(news: destinations.Changes | Ended) -> None:
            with self.lock:
                if scouting is self._scouting:
                    changes.update({} if isinstance(news, Ended) else news)
                    progress = {"busy": not isinstance(news, Ended), "error": getattr(news, "error", "")}
                    self._publish(destinations=scenes.destinations(changes, metric, edits) | about | progress)

        left = {end: edit for end, edit in edits.items() if end not in changes}
        take({} if left else Ended())
        if left:
            self._scout.start(partial(destinations.one_by_one, recipe(self.variant), left, metric, self._seed), take)


def _last(found: Comparison) -> Result:
    return found.variants[0].result if found.variants else found.base
