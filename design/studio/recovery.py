"""A copy of the work in the user's own folder, from which the next studio goes on if this one is killed."""

import os
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

import psutil
from platformdirs import user_state_path
from pydantic import BaseModel, JsonValue, ValidationError

from ludograph.boards.support.errors import LudographError
from ludograph.boards.support.files import write_text
from ludograph.design.studio.draft import Draft


class Aside(NamedTuple):
    """Work that is not on the page, until the designer brings it back or discards it."""

    reason: str
    ancestor: str  # the text that it was made from
    draft: Draft


class Record(BaseModel, defer_build=True):
    format: Literal[1] = 1
    file: str  # the game's, from the root
    owner: tuple[int, float] | None  # the studio's process and when that began, until it ends
    began_with: list[str]  # the edits of the base, and those of the command line
    base: list[str] = []  # the edits of the base alone
    versions: list[str]  # of the file
    draft: Draft
    is_unsaved: bool
    aside: list[Aside]
    play: JsonValue
    tab: str = ""


class Recovery:
    """Each studio has a record of its own, so two on one game cannot lose each other's work."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        """`warn` hears, in another thread, why a record could not be written, and then "" once one could."""
        self._folder = Path(os.environ.get("LUDOGRAPH_STATE") or user_state_path("ludograph", appauthor=False))
        self._path = self._folder / f"unsaved-{secrets.token_urlsafe(6)}.json"
        self._warn, self.fault = warn, ""
        self.owner = os.getpid(), psutil.Process().create_time()
        self._adopted: list[Path] = []
        self._newest: Record | None = None
        self._is_due, self._is_closed = threading.Event(), False
        self._thread = threading.Thread(target=self._write_as_due, daemon=True)

    def adopt(self, file: Path) -> list[Record]:
        """What studios that have ended left of this game, the newest first. They go once ours has been written."""
        found = {path: record for path, record in self._left() if record.file == str(file.resolve())}
        self._adopted = [*found]
        return [*found.values()]

    def left_beside(self, file: Path) -> list[str]:
        """The other games in its folder that have unsaved work."""
        others = {Path(record.file) for _, record in self._left() if record.is_unsaved} - {file.resolve()}
        return sorted(each.name for each in others if each.parent == file.resolve().parent and each.exists())

    def keep(self, record: Record) -> None:
        """It returns at once."""
        self._newest = record
        self._is_due.set()
        if self._thread.ident is None:
            self._thread.start()

    def close(self, last: Record | None) -> None:
        """With no last record, nothing is left."""
        self._is_closed = True
        self._is_due.set()
        if self._thread.ident is not None:
            self._thread.join()
        if last:
            self._write(last.model_copy(update={"owner": None}))
        else:
            _remove(self._path, *self._adopted)

    def _write_as_due(self) -> None:
        while self._is_due.wait():
            self._is_due.clear()
            if self._is_closed or not self._newest:
                return
            before = self.fault
            self._write(self._newest)
            if self.fault != before:
                self._warn(self.fault)

    def _write(self, record: Record) -> None:
        try:
            with suppress(OSError):  # writing says why
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_text(self._path, record.model_dump_json())
        except LudographError as error:
            self.fault = f"Unsaved work would not outlast the studio, so save often. {error}"
        else:
            self.fault = ""
            _remove(*self._adopted)
            self._adopted = []

    def _left(self) -> Iterator[tuple[Path, Record]]:
        """One that cannot be read, as a later release's, stays where it is."""
        found = []
        for path in self._folder.glob("unsaved-*.json"):
            with suppress(OSError, ValidationError):
                found.append((path.stat().st_mtime, path, Record.model_validate_json(path.read_bytes())))
        return ((path, record) for _, path, record in sorted(found, reverse=True) if not _is_running(record.owner))


def _is_running(owner: tuple[int, float] | None) -> bool:
    with suppress(psutil.Error):
        if owner:
            process = psutil.Process(owner[0])
            return abs(process.create_time() - owner[1]) < 2 and process.status() != psutil.STATUS_ZOMBIE
    return False


def _remove(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()
