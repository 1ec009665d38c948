"""The draft and the games that it makes, kept in step with the file on disk."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

from ludograph.boards.support.errors import LudographError
from ludograph.design.studio import merging
from ludograph.design.studio.draft import Draft, History
from ludograph.design.studio.edit_lists import beyond, drawable, fitted, joined
from ludograph.design.studio.game_file import WatchedFile, free_path, stem_for
from ludograph.design.studio.opening import Opening
from ludograph.design.studio.recovery import Aside
from ludograph.design.variants.writing import as_file
from ludograph.design.views.scene.backdrop import backdrop
from ludograph.rules.documents import Document
from ludograph.rules.game import Game
from ludograph.rules.loading import from_document


class Work:
    """`game` is the text's own, `base` has what the studio was opened with too, and `variant` the draft's edits.

    While the text has a `fault`, they are made from the last text that had none.
    """

    def __init__(self, file: WatchedFile, opening: Opening, edits: Sequence[str]) -> None:
        self.file, self.opening = file, opening
        self.changed: Callable[[], None] = lambda: None
        self.aside: list[Aside] = []
        self.notice = ""  # of what has happened that the designer did not do here
        self.fault: LudographError | None = None
        self._games_of = lru_cache(maxsize=8)(self._read)
        self.game, self.base = self._games_of(file.text, file.path)
        self.variant = drawable(self.base.edit(*edits))
        self.unfit: dict[int, str] = {}
        own = self.variant.edits[len(self.base.edits) :]
        origins = (name for name, each in self.game.file.variants.items() if own[: len(each.edits) or 1] == each.edits)
        self.history = History(Draft(file.text, tuple(own), next(origins, "")))

    @property
    def draft(self) -> Draft:
        return self.history.now

    @property
    def path(self) -> Path:
        """Where the game will be saved."""
        is_renamed = self.file.is_new and self.opening.may_rename and self.game.name != self.opening.name
        return free_path(Path(), stem_for(self.game.name)) if is_renamed else self.file.path

    def edit_variant(self, *more: str) -> None:
        """Edits that do not fit are refused, and change nothing."""
        variant = drawable(self.variant.edit(*more))
        draft = self.draft._replace(edits=tuple(joined(self.base, self.draft.edits, more, variant)))
        if self.unfit:
            self.step_to(draft)
        else:
            self.history, self.variant, self.notice = self.history.then(draft), variant, ""
            self.changed()

    def edit_game(self, *edits: str) -> None:
        self.check_text()
        try:
            self.rewrite(as_file(self.game, *edits))
        except LudographError as error:
            raise LudographError(error.message) from None  # its place is in a text that nobody has seen

    def rewrite(self, text: str) -> None:
        """A text with a fault is refused."""
        self._games_of(text, self.file.path)
        self.step_to(self.draft._replace(text=text))

    def check_text(self) -> None:
        if self.fault:
            raise LudographError(f"the game's text has a fault; mend it first. {self.fault}")

    def step_to(self, draft: Draft) -> None:
        self.go_to(self.history.then(draft))

    def go_to(self, history: History, notice: str = "") -> None:
        is_same = (self.base, self.draft.edits)
        self.history, self.notice, self.fault = history, notice, None
        try:
            self.game, self.base = self._games_of(history.now.text, self.file.path)
        except LudographError as error:
            self.fault = error.bare()
        if is_same != (self.base, self.draft.edits):
            self.variant, self.unfit = fitted(self.base, self.draft.edits)
        self.changed()

    def look_at_file(self) -> None:
        """An editor may have saved a copy from before the studio's own saves, which must not undo them."""
        versions = self.file.versions
        if not self.file.reload():
            return
        name, text = self.file.path.name, self.file.text
        if self.file.fault or self.file.is_gone:
            self.go_to(self.history, "" if self.file.fault else f"{name} is gone or empty. Save writes it again.")
            return
        ancestor, notice = merging.nearest(versions, text), f"{name} changed on disk, and was read again."
        if ancestor != versions[-1]:
            notice = f"{name} was saved from an older copy. What you had saved is still here; save again to keep it."
        if merging.merged(ancestor, text, self.draft.text)[1]:
            reason = f"{name} changed in lines that you had changed here too, and the page now has the file's."
            self.aside.append(Aside(reason, ancestor, Draft(self.draft.text)))
        self.go_to(self.history.throughout(lambda draft: self.rebased(draft, ancestor, text)), notice)

    def rebased(self, draft: Draft, ancestor: str, text: str) -> Draft:
        """A draft that was made from `ancestor`, as if it were made from `text`."""
        edits = merging.with_origin_followed(draft, ancestor, text).edits
        own = draft.edits if edits == draft.edits else tuple(beyond(edits, self.inherited))
        return Draft(merging.merged(ancestor, text, draft.text)[0], own, draft.origin)

    @property
    def inherited(self) -> list[str]:
        """What a saved variant has before the draft's edits, so that FILE@NAME is the very game on the page."""
        return [*self.base.edits, *self.opening.seating(self.game)]

    def _read(self, text: str, path: Path) -> tuple[Game, Game]:
        label = self.opening.label if self.file.is_new else path.stem
        game = drawable(from_document(label, Document.of(text, str(path))))
        backdrop(game)  # a picture that cannot be read is a fault of the text too
        return game, self.opening.base_of(game)
