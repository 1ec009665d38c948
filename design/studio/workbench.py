"""The studio's rooms, and the gestures on its board. The page is only a view of what is known here."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, get_args

from ludograph.analysis.settings import Settings
from ludograph.boards.board import Node, as_node
from ludograph.boards.layouts import Point
from ludograph.boards.support.errors import LudographError, shown
from ludograph.design.studio import gestures
from ludograph.design.studio.balancing import Balancing
from ludograph.design.studio.completions import words_of
from ludograph.design.studio.drafting import Drafting
from ludograph.design.studio.figuring import Figuring
from ludograph.design.studio.filing import Filing
from ludograph.design.studio.forms import changing
from ludograph.design.studio.forms.cards import cards_form
from ludograph.design.studio.forms.picked import about_edge, about_place
from ludograph.design.studio.forms.rules import board_form, rules_form
from ludograph.design.studio.gestures import DrawnEdge
from ludograph.design.studio.news import News
from ludograph.design.studio.orders import order
from ludograph.design.studio.placing import Placing
from ludograph.design.studio.play.room import PlayRoom
from ludograph.design.studio.printing import Printing
from ludograph.design.studio.work import Work
from ludograph.design.variants.parts import sites
from ludograph.design.views.pages.page import page
from ludograph.design.views.pages.picture import Drawing
from ludograph.design.views.scene.boards import board_scene
from ludograph.design.views.scene.changes import changes
from ludograph.rules.game import Game

Tab = Literal["make", "compare", "play"]
_BETWEEN_LOOKS = 0.3  # seconds, at the file


class Workbench:
    """A gesture changes the game's own text in Make, and adds to the variant's edits in Compare."""

    def __init__(self, work: Work, settings: Settings) -> None:
        self.news, self.work = News(), work
        self._picked: Node | DrawnEdge | None = None
        self._is_scouting = False
        self._drawn: tuple[Game, dict[str, Any]] | None = None  # the base, and its scene
        self._formed: Game | None = None
        self._figuring, self._balancing = Figuring(self.news, settings), Balancing(self.news, settings)
        self._printing = Printing(self.news, work, lambda: self._game, settings)
        with self.news.lock:
            self._play = PlayRoom(self.news, self)
            self.filing = Filing(self.news, work, self._play.kept)
            self.rooms = {"bench": self, "draft": Drafting(work), "file": self.filing, "play": self._play}
            self.rooms["print"] = self._printing
            if (played := self.filing.recover()) is not None:
                self._play.restore(played)
            self._is_making = work.opening.is_blank and not work.draft.edits
            work.changed = self._show
            usual: Tab = "make" if self._is_making else "compare"
            self.tab(next((each for each in get_args(Tab) if each == self.filing.tab), usual))

    @property
    def games(self) -> dict[str, Game]:
        work = self.work
        return {"The game": work.base} | ({} if work.variant is work.base else {"The variant": work.variant})

    @property
    def path(self) -> Path:
        return self.work.path

    def keep(self) -> None:
        self.filing.keep()

    def close(self) -> None:
        with self.news.lock:
            self.work.changed = lambda: None
            self.work.look_at_file()
        for each in (self._figuring, self._balancing, self._printing, self._play, self.filing):
            each.close()

    def wait_for_news(self, seen: int, patience: float) -> None:
        deadline = time.monotonic() + patience
        self.work.look_at_file()
        while self.news.version <= seen and time.monotonic() < deadline:
            self.news.lock.wait(_BETWEEN_LOOKS)
            self.work.look_at_file()

    @order
    def tab(self, name: Tab) -> None:
        self.filing.tab, self._picked = name, None
        self._is_making = self._is_making if name == "play" else name == "make"
        self._show()

    @order
    def edit(self, texts: list[str]) -> None:
        (self.work.edit_game if self._is_making else self.work.edit_variant)(*texts)

    @order
    def put(self, edit: str, text: str, is_text: bool = False, after: str = "") -> None:
        self.edit([changing.filled(edit, text, after, is_text=is_text)])

    @order
    def rename(self, keys: list[str], name: str) -> None:
        edits = changing.renaming(self._game, keys, name.strip())
        with changing.naming_users(self._game, keys):
            self.edit(edits)

    @order
    def remove(self, keys: list[str]) -> None:
        edits = changing.removing(self._game, keys)
        with changing.naming_users(self._game, keys):
            self.edit(edits)

    @order
    def drag(self, origin: str, to: str, kind: Literal["slide", "bridge"]) -> None:
        if text := gestures.drags(self._game, self._place(origin), kind).get(self._place(to)):
            self._edit_and_pick([text], None)

    @order
    def redirect(self, end: str, to: str) -> None:
        """An end of the picked edge."""
        link = self._picked
        if isinstance(link, DrawnEdge) and (text := gestures.moved_end(link, self._place(end), self._place(to))):
            self._edit_and_pick([text], None)

    @order
    def move(self, place: str, by: Point) -> None:
        self._edit_and_pick(*Placing(self._game).move(self._place(place), by))

    @order
    def add(self, at: Point) -> None:
        self._edit_and_pick(*Placing(self._game).add(at, self._picked_place))

    @order
    def trace(self, at: Point) -> None:
        self._edit_and_pick(*Placing(self._game).trace(at, self._picked_place))

    @order
    def draw(self, origin: str, stroke: list[Point], to: str | None = None) -> None:
        end = None if to is None else self._place(to)
        self._edit_and_pick(*Placing(self._game).draw(self._place(origin), stroke, end))

    @order
    def pick(self, place: str | None = None, scout: bool = False, metric: str = "") -> None:
        """With `scout`, each other place is coloured by what a drag to it would do to the metric."""
        self._picked, self._is_scouting = None if place is None else self._place(place), scout
        self._show_picked(metric)

    @order
    def pick_edge(self, serial: int, seen: int) -> None:
        edges = self._game.board.edges
        if any(self.news.has_changed(part, seen) for part in ("base", "variant")) or not 0 <= serial < len(edges):
            raise LudographError("the board has just changed; pick again.")
        self._picked = gestures.link_of(self._game, edges[serial])
        self._show_picked()

    @order
    def report(self) -> dict[str, Any]:
        if (found := self._figuring.found) is None:
            raise LudographError("there are no figures for these edits yet; export once they are shown.")
        remark = f"# First save the changes to {self.path.name}." if self.filing.is_text_unsaved else ""
        html = page(found if found.variants else found.base, Drawing(), remark)
        return {"name": f"{self.path.stem}-report.html", "html": html}

    @order
    def words(self) -> dict[str, Any]:
        """For the editor of the game's text."""
        return {"words": words_of(self.work.game)}

    @property
    def _game(self) -> Game:
        return self.work.game if self._is_making else self.work.variant

    @property
    def _picked_place(self) -> Node | None:
        return None if isinstance(self._picked, DrawnEdge) else self._picked

    def _place(self, name: str) -> Node:
        """On a layered track, any copy stands for them all."""
        if (node := as_node(name)) not in self._game.board.nodes:
            raise LudographError(f"there is no {shown(name)} on the board now; pick again.")
        return gestures.site_of(self._game, node)

    def _edit_and_pick(self, edits: Sequence[str], place: Node | None) -> None:
        before = self._picked, self._is_scouting
        self._picked, self._is_scouting = place, False
        try:
            self.edit([*edits])
        except LudographError:
            self._picked, self._is_scouting = before
            raise

    def _show(self) -> None:
        work, game = self.work, self._game
        base, history = game if self._is_making else work.base, work.history
        if self._drawn is None or self._drawn[0] is not base:
            self._drawn = base, board_scene(base)
            listed = [name for name in work.game.variants if name not in work.opening.variants]
            about = {"edits": base.edits, "variants": listed, "examples": gestures.examples(base)}
            self.news.publish(base=self._drawn[1], opened=about)
        if self._formed is None or self._formed.file is not game.file:
            self._formed, contents = game, changing.contents_of(game)
            forms = {"board": board_form, "rules": rules_form, "cards": cards_form}
            self.news.publish(forms={name: form(game, contents) for name, form in forms.items()})
        self.news.publish(
            tab=self.filing.tab,
            variant={} if game is base else changes(self._drawn[1], board_scene(game, base)),
            draft={
                "edits": [{"text": edit, "unfit": work.unfit.get(at, "")} for at, edit in enumerate(work.draft.edits)],
                "origin": work.draft.origin,
                "undo": bool(history.past),
                "redo": bool(history.future),
            },
        )
        self.filing.show()
        is_playing = self.filing.tab == "play"  # the agents need the processor
        self._figuring.follow(None if is_playing else (base, game))
        self._balancing.follow(None if is_playing else game)
        self._show_picked()
        self._play.games_changed()
        self.keep()

    def _show_picked(self, metric: str = "") -> None:
        """What was picked stays so for as long as the board has it."""
        game, picked, about, origin = self._game, self._picked, None, None
        if isinstance(picked, DrawnEdge):
            serial = gestures.links_at(game, picked.ends[0]).get(picked)
            about = None if serial is None else about_edge(game, game.board.edges[serial])
        elif picked is not None and picked in sites(game):
            about, origin = about_place(game, picked), picked if self._is_scouting else None
        self._picked = picked if about else None
        self.news.publish(picked=about)
        self._figuring.scout_from(origin, metric)
