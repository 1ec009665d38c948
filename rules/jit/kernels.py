"""Marking a function as a kernel, and running it as plain Python. `native.py` compiles the same text.

A kernel makes no objects and raises nothing. It calls only other kernels, `math`, and those in `primitives.py`.
"""

import ast
import inspect
import linecache
from collections.abc import Callable, Mapping
from functools import cached_property, update_wrapper
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from ludograph.rules.jit.records import Field
from ludograph.rules.jit.translate import Translation, translate

Function = TypeVar("Function", bound=Callable[..., Any])


class Kernel:
    """To call it from Python is to run its plain form."""

    def __init__(self, function: Callable[..., Any], **options: object) -> None:
        update_wrapper(self, function)
        self.function, self.options = function, options
        self.parameters = function.__code__.co_varnames[: function.__code__.co_argcount]
        # The text is taken now, as the file may be replaced while the process lives.
        self._lines = linecache.getlines(function.__code__.co_filename, function.__globals__)

    def __call__(self, *arguments: Any) -> Any:
        return self.plain(*arguments)

    @cached_property
    def text(self) -> str:
        return "".join(inspect.getblock(self._lines[self.function.__code__.co_firstlineno - 1 :]))

    @cached_property
    def translation(self) -> Translation:
        (tree,) = ast.increment_lineno(ast.parse(self.text), self.function.__code__.co_firstlineno - 1).body
        return translate(self.function, cast(ast.FunctionDef, tree))

    @cached_property
    def family(self) -> frozenset["Kernel"]:
        """It and all the kernels that it calls, at any depth."""
        called = (each.family for each in self.translation.uses.values() if isinstance(each, Kernel))
        return frozenset([self]).union(*called)

    @cached_property
    def reads(self) -> frozenset[Field]:
        return frozenset(field for each in self.family for field in each.translation.reads)

    @cached_property
    def writes(self) -> frozenset[Field]:
        return frozenset(field for each in self.family for field in each.translation.writes)

    @cached_property
    def plain(self) -> Callable[..., Any]:
        return self.made_with(plain_names(self.translation.uses))

    def made_with(self, names: Mapping[str, object]) -> Callable[..., Any]:
        """The translated function, with these for its globals."""
        scope: dict[str, Any] = {**names, "__name__": self.function.__module__}
        exec(compile(ast.Module([self.translation.tree], []), self.function.__code__.co_filename, "exec"), scope)
        return cast(Callable[..., Any], scope[self.function.__name__])


def kernel(function: Function) -> Function:
    return cast(Function, Kernel(function))


def inlined(function: Function) -> Function:
    """A small kernel, whose code is copied into those that call it."""
    return cast(Function, Kernel(function, forceinline=True))


def pasted(function: Function) -> Function:
    """A large kernel with one caller, so that numba need not optimise all that it calls twice."""
    return cast(Function, Kernel(function, inline="always"))


def as_kernel(function: Callable[..., Any]) -> Kernel:
    """The decorators hide the class from type checkers, so that calls are checked."""
    assert isinstance(function, Kernel), function
    return function


def plain_names(names: Mapping[str, object]) -> dict[str, object]:
    wrapping: dict[int, object] = {id(np.uint64): _unsigned, id(np.int64): _signed}
    return {
        name: each.plain if isinstance(each, Kernel) else wrapping.get(id(each), each) for name, each in names.items()
    }


def _unsigned(number: Any) -> Any:
    return number & 0xFFFF_FFFF_FFFF_FFFF


def _signed(number: int) -> int:
    return _unsigned(number + 2**63) - 2**63  # type: ignore[no-any-return]


class ByType(NamedTuple):
    """In compiled code, one of two kernels: by whether the first argument is a record of a numpy array."""

    for_structured: Kernel
    otherwise: Kernel
