"""Compiled code on disk, in the user's cache folder. The cache only ever saves time: nothing fails for want of it."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from ludograph.boards.support.errors import LudographError
from ludograph.boards.support.files import write_bytes

_CHECKSUM = hashlib.sha256().digest_size


def source_digest(*floors: str) -> str:
    digest, root = hashlib.sha256(), Path(__file__).parents[2]
    for floor in floors:
        for path in sorted((root / floor).rglob("*.py"), key=Path.as_posix):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


# Of all the code that plays and solves, as compiling freezes whatever a kernel imports. It is taken at the start, so
# that an upgrade under a live process cannot file old code under a new name.
SOURCE = source_digest("boards", "rules", "analysis")


def load(key: str) -> bytes | None:
    """None if it is missing or damaged."""
    try:
        stored = _path(key).read_bytes()
    except OSError:
        return None
    code = stored[_CHECKSUM:]
    return code if stored[:_CHECKSUM] == hashlib.sha256(code).digest() else None


def save(key: str, code: bytes) -> None:
    with suppress(OSError, LudographError):
        _path(key).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_bytes(_path(key), hashlib.sha256(code).digest() + code)


def _path(key: str) -> Path:
    folder = Path(os.environ.get("LUDOGRAPH_CACHE") or user_cache_path("ludograph", appauthor=False))
    return folder / f"{hashlib.sha256((SOURCE + key).encode()).hexdigest()[:32]}.code"
