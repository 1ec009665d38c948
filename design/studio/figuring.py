"""Working out the figures of the game on the page, and what a drag from the picked place would do to them."""

from functools import partial

from ludograph.analysis.result import Result
from ludograph.analysis.running.jobs import recipe
from ludograph.analysis.settings import Settings
from ludograph.boards.board import Node
from ludograph.design.answers.comparison import Comparison
from ludograph.design.studio import answering, destinations, gestures, shades
from ludograph.design.studio.figures import figures
from ludograph.design.studio.news import News
from ludograph.design.studio.options import advised
from ludograph.design.studio.worker import Ended, Waiting, Worker
from ludograph.design.variants.parts import sites
from ludograph.rules.game import Game


class Figuring:
    """Callers hold the lock of the news, as do the workers when they deliver."""

    def __init__(self, news: News, settings: Settings) -> None:
        self._news, self._settings = news, settings
        self._analyst, self._scout = Worker(), Worker()
        self._games: tuple[Game, Game] | None = None
        self._origin: Node | None = None
        self._metric = ""
        self._scouting = object()  # stands for the current pick, so that news of an earlier one is dropped
        self.found: Comparison | None = None

    def close(self) -> None:
        self._analyst.close()
        self._scout.close()

    def follow(self, games: tuple[Game, Game] | None) -> None:
        """A base and its variant, which may be the same game. None stops the work."""
        if games == self._games:
            return
        self._games, self.found = games, None
        self._analyst.stop()
        if games is None:
            return
        if found := answering.at_once(*games):
            self._show(found)
        else:
            self._news.publish(status={"state": "waiting"})
            job = partial(answering.sharpening, [*map(recipe, dict.fromkeys(games))], self._settings)
            self._analyst.start(job, partial(self._take, games))

    def scout_from(self, origin: Node | None, metric: str = "") -> None:
        self._origin, self._metric = origin, metric or self._metric
        self._scout.stop()
        self._scouting = object()
        result = self.found and _last(self.found)
        if origin is None or not result or sites(result.game)[origin]["kind"] == "goal":
            self._news.publish(destinations=None)
        elif metrics := destinations.metrics_of(result):
            self._start_scout(origin, result, metrics)

    def _take(self, games: tuple[Game, Game], news: answering.Parcel | Waiting | Ended) -> None:
        with self._news.lock:
            if games is not self._games:
                return
            if isinstance(news, Ended):
                self._news.publish(status={"state": "failed" if news.error else "done", "error": advised(news.error)})
            elif isinstance(news, Waiting):
                self._news.publish(status={"state": "sharpening" if self.found else "waiting", "doing": news.text})
            else:
                is_first = self.found is None
                self._show(answering.unpacked(*games, news))
                if is_first:
                    self.scout_from(self._origin)

    def _show(self, found: Comparison) -> None:
        self.found = found
        status = {"state": "done" if found.base.method == "exact" else "sharpening"}
        self._news.publish(figures=figures(found), heat=shades.heat(found.base, _last(found)), status=status)

    def _start_scout(self, origin: Node, result: Result, metrics: list[str]) -> None:
        game, scouting = result.game, self._scouting
        metric = self._metric if self._metric in metrics else metrics[0]
        edits = gestures.drags(game, origin, "bridge" if game.kind == "map" else "slide")
        changes = destinations.at_once(result, metric, origin, list(edits))
        about = {"metric": metric, "metrics": [(name, destinations.label(game, name)) for name in metrics]}

        def take(news: destinations.Changes | Waiting | Ended) -> None:
            with self._news.lock:
                if scouting is self._scouting:
                    changes.update(news if isinstance(news, dict) else {})
                    progress = {"busy": not isinstance(news, Ended), "error": getattr(news, "error", "")}
                    self._news.publish(destinations=shades.destinations(changes, metric, edits) | about | progress)

        left = {end: edit for end, edit in edits.items() if end not in changes}
        take({} if left else Ended())
        if left:
            self._scout.start(partial(destinations.one_by_one, recipe(game), left, metric, self._settings), take)


def _last(found: Comparison) -> Result:
    return found.variants[0].result if found.variants else found.base
