"""Compiled code on disk, in the user's cache folder.

numba's own cache misses a change in a file that a kernel imports, and needs a folder it can write to. So every entry
to compiled code is a small module here, named by a hash of its text and of all the kernels that it uses.
"""

import atexit
import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from inspect import signature
from pathlib import Path
from threading import RLock
from types import ModuleType
from typing import Any, TypeVar, cast

from platformdirs import user_cache_path

from ludograph.boards.support.files import write_text

Function = TypeVar("Function", bound=Callable[..., Any])
_LOCK = RLock()
IMPORTS = """from numba import cfunc, njit
from numba.types import int64
from ludograph.rules.play import header as h, machine as m
"""


def module_of(text: str, *uses: ModuleType) -> ModuleType:
    digest = hashlib.sha256("".join([text, *map(_digest, uses)]).encode()).hexdigest()
    name = f"ludograph_{digest[:32]}"
    with _LOCK:
        if name not in sys.modules:
            path = _folder() / f"{name}.py"
            if not path.is_file() or path.read_bytes() != text.encode():
                write_text(path, text)
            spec = spec_from_file_location(name, path)
            assert spec and spec.loader
            sys.modules[name] = module_from_spec(spec)
            try:
                spec.loader.exec_module(sys.modules[name])
            except BaseException:
                del sys.modules[name]
                raise
        return sys.modules[name]


@cache
def kernel(function: Function) -> Function:
    """A compiled function that Python can call, and that lets other threads run."""
    return cast(Function, _entry(function, "njit(cache=True, nogil=True, **m.OPTIONS)"))


@cache
def address(function: Callable[..., int]) -> int:
    """Where a function of the play interface is, for compiled code to call."""
    return int(_entry(function, "cfunc(int64(m.POINTER, int64), cache=True, **m.OPTIONS)").address)


def _entry(function: Any, decorator: str) -> Any:
    home, name, names = function.__module__, function.__name__, ", ".join(signature(function.py_func).parameters)
    text = f"{IMPORTS}from {home} import {name}\n\n@{decorator}\ndef entry({names}):\n    return {name}({names})\n"
    return module_of(text, sys.modules[home]).entry


@cache
def _digest(module: ModuleType) -> str:
    """Of its text and that of our modules which it imports whole, or takes kernels from."""
    homes = (sys.modules[each.__module__] if hasattr(each, "py_func") else each for each in vars(module).values())
    used = {each.__name__: each for each in homes if isinstance(each, ModuleType) and each is not module}
    inner = "".join(_digest(used[name]) for name in sorted(used) if name.startswith("ludograph."))
    return hashlib.sha256(Path(module.__file__ or "").read_bytes() + inner.encode()).hexdigest()


@cache
def _folder() -> Path:
    folder = Path(os.environ.get("LUDOGRAPH_CACHE") or user_cache_path("ludograph", appauthor=False)).absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder):
            return folder
    except OSError:
        passing = tempfile.mkdtemp(prefix="ludograph-")
        atexit.register(shutil.rmtree, passing, ignore_errors=True)
        return Path(passing)
