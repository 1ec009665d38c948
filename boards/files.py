"""Reading and writing users' files, and finding the built-in ones."""

import os
import secrets
from pathlib import Path

from ludograph.boards import limits
from ludograph.boards.errors import LudographError

LIBRARY = Path(__file__).parent / "library"


def built_in_games() -> dict[str, Path]:
    return {path.stem: path for path in sorted(LIBRARY.glob("*.toml"))}


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            raise LudographError(f"the file is larger than the limit of {limits.FILE_BYTES:,} bytes.", place=str(path))
        return path.read_bytes()
    except OSError as error:
        raise LudographError(f"cannot read the file ({error.strerror}); check the path.", place=str(path)) from None


def read_text(path: Path) -> str:
    data = read_bytes(path)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise LudographError("this is not UTF-8 text; save the file as UTF-8.", place=f"{path}:{line}") from None


def write_text(path: Path, text: str) -> None:
    """Write the whole file or leave the old one as it was."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        try:
            with draft.open("x", encoding="utf-8", errors="replace", newline="") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        message = f"cannot write the file ({error.strerror}); choose a folder that exists and is writable."
        raise LudographError(message, place=str(path)) from None
