"""Saving the work, saying what is unsaved, and keeping that safe meanwhile."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from ludograph.boards.support.errors import LudographError, called, listing, shown
from ludograph.boards.support.files import check_free, write_text
from ludograph.boards.support.shell import command_line, quoted
from ludograph.design.studio import merging
from ludograph.design.studio.draft import Draft
from ludograph.design.studio.edit_lists import beyond
from ludograph.design.studio.game_file import stem_for
from ludograph.design.studio.news import News
from ludograph.design.studio.orders import order
from ludograph.design.studio.recovery import Aside, Record, Recovery
from ludograph.design.studio.work import Work
from ludograph.design.variants.writing import as_file, unfit_variants, with_value, with_variant
from ludograph.rules.edits.syntax import parse
from ludograph.rules.game import Game
from ludograph.rules.loading import load


class Filing:
    def __init__(self, news: News, work: Work, play: Callable[[], Any]) -> None:
        """`play` gives the game that is being played, as it is to be kept."""
        self._news, self._work, self._play = news, work, play
        self._recovery = Recovery(self._warn)
        self.tab = ""  # the one that is open, or was when the last studio ended
        self._first = work.draft
        self._began_with = [*work.base.edits, *work.draft.edits]
        self._copies: dict[Draft, Path] = {}  # those that were saved as games of their own

    @property
    def is_text_unsaved(self) -> bool:
        return self._work.draft.text != self._work.file.text or self._work.file.is_gone

    @property
    def unsaved_edits(self) -> Sequence[str]:
        """None, if a variant or a game of its own has them."""
        work = self._work
        if (copy := self._copies.get(work.draft)) and copy.exists():
            return ()
        saved = (_texts(each.edits) for each in work.game.file.variants.values())
        return () if not work.unfit and self._variant_edits() in saved else work.draft.edits

    def show(self) -> None:
        work = self._work
        place = work.fault.place.rpartition(":")[2] if work.fault else ""
        self._news.publish(
            text=work.draft.text,
            readings=work.file.readings,
            file={
                "title": work.game.name,
                "name": work.path.name,
                "isNew": not work.file.is_written,
                "isBlank": work.file.is_new and work.opening.is_blank,
                "unsaved": {"text": self.is_text_unsaved, "edits": bool(self.unsaved_edits)},
                "notice": work.notice,
                "warning": work.file.fault or self._recovery.fault,
                "aside": [each.reason for each in work.aside],
                "fault": work.fault and {"message": str(work.fault), "line": int(place) if place.isdigit() else None},
            },
        )

    @order
    def save(self, seen: int) -> dict[str, Any]:
        self._check_seen(seen)
        self._write(self._work.draft.text)
        return _saved(self._work.path, self._work.game)

    @order
    def save_variant(self, name: str, seen: int, replace: bool = False) -> dict[str, Any]:
        work, name = self._work, name.strip()
        self._check_seen(seen)
        if work.variant.edits == work.base.edits:
            raise LudographError("there are no edits to save; make one first.")
        if not name or not name.isprintable() or re.search(r"[+@/\\]", name):
            raise LudographError(f"{shown(name)} cannot name a variant; use some text without + @ / or \\.")
        if name in work.opening.variants:
            raise LudographError(f"the variant {name} is part of the base; choose another name.")
        if name in work.game.variants and not replace:
            return {"taken": name}
        self._write(with_variant(work.draft.text, name, self._variant_edits()), origin=name)
        return _saved(f"{work.path}@{name}", work.game)

    @order
    def save_as_game(self, name: str) -> dict[str, Any]:
        """The variant goes to a new file beside the game's, with its edits written in."""
        work, name = self._work, name.strip()
        work.check_text()
        if not name:
            raise LudographError("the new game needs a name; type one.")
        check_free(path := work.path.with_name(f"{stem_for(name)}.toml"))
        write_text(path, with_value(as_file(work.game.edit(*self._variant_edits())), ("name",), name))
        self._copies[work.draft] = path
        work.changed()
        return _saved(path, load(path))

    @order
    def adopt(self, seen: int) -> dict[str, Any]:
        """The variant becomes the game. Edits that do not fit stay in the list."""
        work = self._work
        self._check_seen(seen)
        if work.base.edits:
            raise LudographError("the base has edits that the file's game lacks; use Save as a game.")
        text = as_file(work.game.edit(*work.variant.edits))
        work.file.write(text, work.path)
        work.step_to(Draft(text, tuple(work.draft.edits[at] for at in sorted(work.unfit))))
        return _saved(work.path, work.game)

    @order
    def revert(self) -> None:
        self._work.step_to(self._first._replace(text=self._work.file.text))

    @order
    def bring_back(self, reason: str) -> None:
        work = self._work
        _, ancestor, draft = self._take_aside(reason)
        text = merging.merged(ancestor, draft.text, work.draft.text)[0]
        work.step_to((draft if draft.edits else work.draft)._replace(text=text))

    @order
    def discard(self, reason: str) -> None:
        self._take_aside(reason)
        self._work.changed()

    @order
    def dismiss(self) -> None:
        self._work.notice = ""
        self._work.changed()

    def recover(self) -> Any:
        """Go on from where earlier studios on this game ended. It returns the game that was being played."""
        work = self._work
        records = self._recovery.adopt(work.file.path)
        notice = ""
        for record in records:
            work.aside += record.aside
            ancestor = merging.nearest(record.versions, work.file.text)
            if not record.is_unsaved and ancestor == record.versions[-1]:
                continue
            draft = record.draft
            if draft.edits:  # they may have been made on a variant, which is not the base now
                draft = draft._replace(edits=(*beyond(record.base, work.base.edits), *draft.edits))
            is_like = self._began_with in ([], record.began_with) and work.draft == self._first
            if is_like and not merging.merged(ancestor, work.file.text, draft.text)[1]:
                work.step_to(work.rebased(draft, ancestor, work.file.text))
                notice = "This is your unsaved work from last time." if work.draft != self._first else ""
            else:
                work.aside.append(Aside("There is unsaved work from an earlier studio.", ancestor, draft))
        if not notice and (others := self._recovery.left_beside(work.file.path)):
            notice = f"There is unsaved work on {listing(others, 4)}. To see it, open that file in the studio."
        work.notice = notice
        self.tab = next((record.tab for record in records if record.began_with == self._began_with), "")
        return next((record.play for record in records if record.play is not None), None)

    def keep(self) -> None:
        self._recovery.keep(self._record())

    def close(self) -> None:
        record = self._record()
        self._recovery.close(record if record.is_unsaved or record.play is not None else None)

    def farewell(self) -> Iterator[str]:
        """What to say once the studio has closed."""
        work = self._work
        if edits := self.unsaved_edits:
            yield "These edits were not saved: " + " ".join(f"--edit {quoted(edit)}" for edit in edits)
        if self.is_text_unsaved or work.aside:
            yield f"Some of your work is not in {work.path}. {work.notice}".strip()
        if self._record().is_unsaved:
            again = f"on {work.file.path}" if work.file.is_written else "in this folder in the same way"
            yield self._recovery.fault or f"It is kept. To go on with it, start the studio {again}."

    def _record(self) -> Record:
        work = self._work
        return Record.model_construct(
            file=str(work.file.path.resolve()),
            owner=self._recovery.owner,
            began_with=self._began_with,
            base=work.base.edits,
            versions=work.file.versions,
            draft=work.draft,
            is_unsaved=self.is_text_unsaved or bool(work.aside or (self.unsaved_edits and work.draft != self._first)),
            aside=[*work.aside],
            play=self._play(),
            tab=self.tab,
        )

    def _warn(self, _: str) -> None:
        with self._news.lock:
            self.show()

    def _take_aside(self, reason: str) -> Aside:
        for at, each in enumerate(self._work.aside):
            if each.reason == reason:
                return self._work.aside.pop(at)
        raise LudographError("that work is no longer set aside.")

    def _variant_edits(self) -> list[str]:
        work = self._work
        return [*work.inherited, *work.variant.edits[len(work.base.edits) :]]

    def _check_seen(self, seen: int) -> None:
        work = self._work
        work.look_at_file()
        if self._news.has_changed("readings", seen):
            raise LudographError("the file has just changed; look at what is new, and save again.")
        work.check_text()

    def _write(self, text: str, origin: str | None = None) -> None:
        work, before = self._work, self._work.draft.text
        work.file.write(text, work.path)

        def saved(draft: Draft) -> Draft:
            return Draft(merging.merged(before, text, draft.text)[0], draft.edits, origin or draft.origin)

        work.go_to(work.history.throughout(saved))


def _saved(name: object, game: Game) -> dict[str, Any]:
    said = f"Saved. To see it again: {command_line('ludograph', 'analyze', name)}"
    if unfit := unfit_variants(game):
        said = f"Saved, but the game no longer fits its {called('variant', unfit)}. See the text."
    return {"said": said}


def _texts(edits: Sequence[str]) -> list[str]:
    try:
        return [str(parse(edit)) for edit in edits]
    except LudographError:  # a variant is checked only when it is used
        return [*edits]
