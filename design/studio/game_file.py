"""The game's file, which the studio watches and writes while an editor may do the same."""

import os
import re
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from ludograph.boards.support.errors import LudographError
from ludograph.boards.support.files import read_text, with_line_ends_of, write_text

_BOM = "\ufeff"
_SETTLING = 0.05  # seconds, for an editor to finish writing
_MOST_VERSIONS = 20


class WatchedFile:
    """Until the first save, a new file is only a name, and its text is what it starts from."""

    def __init__(self, path: Path, text: str, source: Path | None) -> None:
        """`source` is the file that the text was read from. It is watched until `path` is written."""
        self.path, self._watched = path, source
        self.versions = [_plain(text)]  # as it was last read, and then as each save left it
        self.fault = ""  # why it cannot be read as it now is
        self.readings = 0  # how often something else has changed it
        self._line_ends, self._seen = text, self._on_disk()

    @property
    def text(self) -> str:
        return self.versions[-1]

    @property
    def is_new(self) -> bool:
        return self._watched is None

    @property
    def is_written(self) -> bool:
        """Not while it is new, nor while the text is still that of a source elsewhere."""
        return self._watched is not None and self._watched.resolve() == self.path.resolve()

    @property
    def is_gone(self) -> bool:
        return not (self.is_new or self._seen)

    def reload(self) -> bool:
        """Whether the file has changed."""
        if self._watched is None or (now := self._on_disk()) == self._seen:
            return False
        time.sleep(_SETTLING)
        if self._on_disk() != now:
            return False
        self._seen, self.fault, self.readings = now, "", self.readings + 1
        try:
            if now:
                self._line_ends = read_text(self._watched)
                self.versions = [_plain(self._line_ends)]
        except LudographError as error:
            self.fault = str(error)
        return True

    def write(self, text: str, path: Path) -> None:
        place, there = str(path), os.path.lexists(path)
        if self._on_disk() != self._seen:
            raise LudographError("the file has just changed; look at what is new, and save again.", place=place)
        if self.fault:
            raise LudographError(f"saving would lose what is in the file now; mend it first. {self.fault}")
        if there and not (self._watched and self._watched.resolve() == path.resolve()):
            raise LudographError("another file has taken this name; move it away, and save again.", place=place)
        if there and not os.access(path, os.R_OK | os.W_OK):
            raise LudographError("the file cannot be read and written; allow both, and save again.", place=place)
        mark = _BOM if (self._seen or b"").startswith(_BOM.encode()) else ""
        write_text(path, written := mark + with_line_ends_of(self._line_ends, text))
        self.path = self._watched = path
        self.versions = [self.versions[0], *[*self.versions[1:], text][-_MOST_VERSIONS:]]
        self._seen = written.encode(errors="replace")

    def _on_disk(self) -> bytes | None:
        with suppress(OSError):
            return self._watched.read_bytes() if self._watched else None
        return None


def stem_for(name: str) -> str:
    """What a file is called for a game of this name. It can lead to no other folder."""
    return re.sub(r"[\W_]+", "-", name.lower())[:60].strip("-") or "game"


def free_path(folder: Path, stem: str, suffix: str = ".toml") -> Path:
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _plain(text: str) -> str:
    return text.replace("\r\n", "\n")
