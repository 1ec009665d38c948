"""The orders that change the draft as a whole, and not by a gesture on the board."""

import base64
import binascii
import io

from ludograph.boards.support.errors import LudographError
from ludograph.boards.support.files import write_bytes
from ludograph.design.studio import merging, starts
from ludograph.design.studio.draft import Draft
from ludograph.design.studio.edit_lists import beyond
from ludograph.design.studio.game_file import free_path
from ludograph.design.studio.ground import Ground
from ludograph.design.studio.orders import order
from ludograph.design.studio.recovery import Aside
from ludograph.design.studio.work import Work
from ludograph.design.variants.writing import with_value
from ludograph.design.views.scene.backdrop import read_picture


class Drafting:
    def __init__(self, work: Work) -> None:
        self._work = work
        self._typed: Draft | None = None

    @order
    def undo(self) -> None:
        self._work.go_to(self._work.history.undone())

    @order
    def redo(self) -> None:
        self._work.go_to(self._work.history.redone())

    @order
    def type(self, text: str, was: str) -> None:
        """`was` is the text that the typing began from. A fault is no reason to refuse it, and a run is one step."""
        work = self._work
        joined, has_clash = merging.merged(was, text, work.draft.text)
        if has_clash:
            reason = "The lines that you were typing in changed meanwhile, and the page now has that change."
            work.aside.append(Aside(reason, was, Draft(text)))
            joined = merging.merged(was, work.draft.text, text)[0]
        draft = work.draft._replace(text=joined)
        is_run, self._typed = work.draft is self._typed, draft
        work.go_to(work.history._replace(now=draft) if is_run else work.history.then(draft))

    @order
    def name(self, text: str) -> None:
        self._work.check_text()
        if not text.strip():
            raise LudographError("the game needs a name; type one.")
        self._work.rewrite(with_value(self._work.draft.text, ("name",), text.strip()))

    @order
    def drop(self, at: int, text: str) -> None:
        draft = self._work.draft
        if draft.edits[at : at + 1] == (text,):  # or it has been taken back already
            self._work.step_to(draft._replace(edits=draft.edits[:at] + draft.edits[at + 1 :]))

    @order
    def open(self, name: str) -> None:
        """Start again from a variant of the file or, with no name, from the base."""
        work = self._work
        edits = beyond(work.game.variant(name).edits, work.inherited) if name else []
        work.step_to(Draft(work.draft.text, tuple(edits), name))

    @order
    def starts(self) -> dict[str, object]:
        return {"starts": starts.offered()}

    @order
    def start_from(self, title: str) -> None:
        self._work.step_to(Draft(starts.text_of(title)))

    @order
    def photo(self, data: str) -> None:
        """Its pixels go to a new file beside the game's, and the board is laid over them as it lies."""
        work = self._work
        work.check_text()
        try:
            image, size = read_picture(io.BytesIO(base64.b64decode(data)))
        except binascii.Error:
            raise LudographError("the picture did not arrive whole; choose it again.") from None
        except LudographError as error:
            raise LudographError(f"the picture {error.message}") from None
        image.save(pixels := io.BytesIO(), "JPEG", quality=90)
        path = free_path(work.path.parent, f"{work.path.stem}-board", ".jpg")
        text = with_value(work.draft.text, ("layout", "picture"), path.name)
        text = with_value(text, ("layout", "picture_box"), Ground(work.game).box_for(size))
        write_bytes(path, pixels.getvalue())
        work.rewrite(text)

    @order
    def remove_photo(self) -> None:
        """Its file stays, as undo may need it."""
        work = self._work
        work.check_text()
        text, layout = work.draft.text, work.game.document.contents.get("layout", {})
        for key in (key for key in ("picture_box", "picture") if key in layout):
            text = with_value(text, ("layout", key), None)
        work.rewrite(text)
