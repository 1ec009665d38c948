"""Keeping values on disk, for as long as something may ask for them."""

import mmap
import os
import pickle
import weakref
import zlib
from collections.abc import Callable
from functools import cached_property, partial
from tempfile import TemporaryFile
from typing import IO, Any, TypeVar

Value = TypeVar("Value")


class Spool:
    """A temporary file with no name, so that nothing is left behind. One thread may write, and any may read."""

    def put(self, value: Value) -> Callable[[], Value]:
        """It gives what reads a copy of the value. With no room on disk, that stays in memory, compressed."""
        packed = zlib.compress(pickle.dumps(value), level=1)
        try:
            start = self._file.seek(0, os.SEEK_END)
            if self._file.write(packed) == len(packed):
                return partial(self._read, start, start + len(packed))
        except OSError:
            pass
        return partial(_unpacked, packed)

    @cached_property
    def _file(self) -> IO[bytes]:
        file = TemporaryFile(buffering=0)  # noqa: SIM115
        weakref.finalize(self, file.close).atexit = False  # a user's own exit handler may still read
        return file

    def _read(self, start: int, stop: int) -> Any:
        # Unlike seeking, this shares no position with other threads, or with forked processes.
        with mmap.mmap(self._file.fileno(), stop, access=mmap.ACCESS_READ) as view:
            return _unpacked(view[start:stop])


def _unpacked(packed: bytes) -> Any:
    return pickle.loads(zlib.decompress(packed))
