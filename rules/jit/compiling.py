"""The way to compiled code. A kernel is compiled when it is first needed, and then kept on disk."""

import ctypes
import hashlib
import pickle
from collections.abc import Callable, Collection, Sequence
from functools import cache
from threading import Lock
from typing import Any, cast

from ludograph.boards.support.waits import waiting_for
from ludograph.rules.jit import cache as disk
from ludograph.rules.jit.compiler.passing import packed, unpacked
from ludograph.rules.jit.compiler.units import Unit
from ludograph.rules.jit.compiler.values import NOTHING, Given, Type, words_of
from ludograph.rules.jit.kernels import Function, Kernel, as_kernel
from ludograph.rules.jit.records import Field

_ENTRY = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)
_LOCK = Lock()
_LOADED: dict[str, tuple[list[int], Type]] = {}


def compiled(function: Function) -> Function:
    """A kernel's compiled form, for Python to call. It lets other threads run."""

    def call(*arguments: Any) -> Any:
        words: list[int] = []
        entry, gives = _entry(as_kernel(function), cast(Given, packed(arguments, words)))
        result = (ctypes.c_uint64 * len(words_of(gives)))()
        entry((ctypes.c_uint64 * len(words))(*words), result)
        return unpacked(gives, iter(result))

    return cast(Function, call)


def address(function: Callable[..., Any]) -> int:
    """Where a kernel's compiled form is, for `primitives.call`."""
    return addresses([function])[0]


def addresses(functions: Sequence[Callable[..., Any]], absent: Collection[Field] = ()) -> list[int]:
    """Likewise for several, which are compiled together. They are only for states where the `absent` fields are 0."""
    return _addresses(tuple(map(as_kernel, functions)), frozenset(absent))


def units_loaded() -> int:
    """How many pieces of machine code this process has compiled, or taken from the cache."""
    return len(_LOADED)


@cache
def _addresses(kernels: tuple[Kernel, ...], absent: frozenset[Field]) -> list[int]:
    def write(names: Sequence[str]) -> tuple[Unit, Type]:
        unit = Unit(absent)
        for name, kernel in zip(names, kernels, strict=True):
            unit.add_for_kernels(name, kernel)
        return unit, NOTHING

    return _loaded(kernels, sorted(f"{each.record} {each.name}" for each in absent), write, for_python=False)[0]


@cache
def _entry(kernel: Kernel, takes: Given) -> tuple[Callable[..., None], Type]:
    def write(names: Sequence[str]) -> tuple[Unit, Type]:
        unit = Unit()
        return unit, unit.add_for_python(names[0], kernel, takes)

    (found,), gives = _loaded([kernel], takes, write, for_python=True)
    return _ENTRY(found), gives


def _loaded(
    kernels: Sequence[Kernel], case: object, write: Callable[[Sequence[str]], tuple[Unit, Type]], *, for_python: bool
) -> tuple[list[int], Type]:
    """`case` tells apart the units that have the same kernels."""
    from ludograph.rules.jit.compiler import native  # questions that need no LLVM must not wait for it

    key = hashlib.sha256(repr([[each.digest for each in kernels], case, native.PLATFORM]).encode()).hexdigest()
    names = [f"{kernel.translation.tree.name}_{at}_{key[:24]}" for at, kernel in enumerate(kernels)]
    with _LOCK:
        if key not in _LOADED:
            if (stored := disk.load(key)) is None:
                with waiting_for(
                    "Compiling a part of Ludograph for its first use" if for_python else "Compiling the rules"
                ):
                    unit, gives = write(names)
                    # Rules have many loops, all short. To vectorise them takes long, and slows play.
                    stored = pickle.dumps((native.machine_code(unit.text, vectorised=for_python), gives))
                disk.save(key, stored)
            code, gives = pickle.loads(stored)
            _LOADED[key] = native.loaded(code, names), gives
        return _LOADED[key]
