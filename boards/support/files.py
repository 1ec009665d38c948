"""Checking, reading and writing users' files, and finding the built-in ones."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]  # one, or several
LIBRARY = Path(__file__).parent.parent / "library"
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# Windows denies access to a file that another program has open, and does not say that this is why.
_IN_USE = "close it if it is open in another program, such as Excel, or check its permissions"


def built_in_games() -> dict[str, Path]:
    return {path.stem: path for path in sorted(LIBRARY.glob("*.toml"))}


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            raise LudographError(f"the file is larger than the limit of {limits.FILE_BYTES:,} bytes.", place=str(path))
        return path.read_bytes()
    except OSError as error:
        remedy = _IN_USE if isinstance(error, PermissionError) else "check the path"
        raise LudographError(f"cannot read the file ({error.strerror}); {remedy}.", place=str(path)) from None


def read_text(path: Path) -> str:
    data = read_bytes(path)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise LudographError("this is not UTF-8 text; save the file as UTF-8.", place=f"{path}:{line}") from None


def in_a_folder(path: str | os.PathLike[str]) -> Path:
    target = Path(path)
    if not os.path.isdir(target.parent):  # noqa: PTH112 - it never raises
        raise LudographError(f"there is no folder {target.parent}; make it first.", place=os.fspath(path))
    return target


def check_toml(path: str | os.PathLike[str]) -> None:
    if Path(path).suffix.lower() != ".toml":
        raise LudographError("a game is a TOML file; end its name in .toml.", place=os.fspath(path))


def check_free(path: Path) -> None:
    if os.path.lexists(path):
        raise LudographError("this file exists already; choose another name, or move it away.", place=str(path))


def check_writable(path: Path) -> None:
    """If there is such a file already."""
    if not os.path.exists(path):  # noqa: PTH110 - it never raises
        return
    if not path.is_file():
        raise LudographError("this is not a file that can be written; choose another name.", place=str(path))
    try:
        path.open("r+b").close()
    except OSError as error:
        raise _unwritten(path, error, _IN_USE) from None


def with_line_ends_of(original: str, text: str) -> str:
    """A file that had Windows line ends keeps them."""
    return text.replace("\r\n", "\n").replace("\n", "\r\n") if "\r\n" in original else text


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode(errors="replace"))


def write_pieces(path: Path, pieces: Iterable[str]) -> None:
    with replacing(path) as file:
        file.writelines(piece.encode(errors="replace") for piece in pieces)


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write the whole file or leave the old one as it was. A link stays a link, and a file keeps its permissions."""
    try:
        target = Path(os.path.realpath(path))
        check_writable(path)
        draft = target.with_name(f".ludograph-{secrets.token_urlsafe(6)}.tmp")
        try:
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            try:
                draft.replace(target)
            except PermissionError as error:
                raise _unwritten(path, error, _IN_USE) from None
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        remedy = "make room, and try again" if error.errno in NO_ROOM else "choose a folder that exists and is writable"
        raise _unwritten(path, error, remedy) from None


def _unwritten(path: Path, error: OSError, remedy: str) -> LudographError:
    return LudographError(f"cannot write the file ({error.strerror}); {remedy}.", place=str(path))
