"""Marking a function as a kernel, and running it as plain Python. `compiler/` makes machine code of the same text.

A kernel makes no objects and raises nothing. It calls only other kernels, and what `compiler/built_ins.py` lists.
"""

import ast
import hashlib
import inspect
import linecache
from collections.abc import Callable, Mapping
from functools import cached_property, update_wrapper
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from ludograph.rules.jit.records import ANY_ITEM, Field
from ludograph.rules.jit.translate import Translation, note_field, translate

Function = TypeVar("Function", bound=Callable[..., Any])


class Kernel:
    """To call it from Python is to run its plain form."""

    parameters: tuple[str, ...]
    is_inlined: bool
    text: str
    translation: Translation
    origin: str  # the name of its file

    def __call__(self, *arguments: Any) -> Any:
        return self.plain(*arguments)

    @cached_property
    def _called(self) -> dict[str, "Kernel"]:
        uses = self.translation.uses.items()
        return {
            f"{name} {at}": kernel
            for name, each in uses
            for at, kernel in enumerate(each if isinstance(each, ByType) else [each])
            if isinstance(kernel, Kernel)
        }

    @cached_property
    def reads(self) -> frozenset[Field]:
        """With the kernels that it calls, at any depth."""
        return frozenset(self.translation.reads).union(*(each.reads for each in self._called.values()))

    @cached_property
    def writes(self) -> frozenset[Field]:
        return frozenset(self.translation.writes).union(*(each.writes for each in self._called.values()))

    @cached_property
    def loops(self) -> bool:
        own = any(isinstance(node, ast.For | ast.While) for node in ast.walk(self.translation.tree))
        return own or any(each.loops for each in self._called.values())

    @cached_property
    def loads(self) -> int:
        """How many times its text, with theirs, reads or writes memory."""
        nodes, uses = [*ast.walk(self.translation.tree)], self.translation.uses
        called = (uses.get(node.id) for node in nodes if isinstance(node, ast.Name))
        own = sum(isinstance(node, ast.Subscript) for node in nodes)
        return own + sum(each.loads for each in called if isinstance(each, Kernel))

    @cached_property
    def digest(self) -> str:
        """Of its text and theirs. The cache knows Ludograph's own source, but a kernel may come from elsewhere."""
        called = [(name, each.digest) for name, each in self._called.items()]
        return hashlib.sha256(repr([self.__module__, self.text, called]).encode()).hexdigest()

    @cached_property
    def plain(self) -> Callable[..., Any]:
        wrapping: dict[int, object] = {id(np.uint64): _unsigned, id(np.int64): _signed}
        scope: dict[str, Any] = {"__name__": self.__module__}
        for name, each in self.translation.uses.items():
            scope[name] = each.plain if isinstance(each, Kernel) else wrapping.get(id(each), each)
        exec(compile(ast.Module([self.translation.tree], []), self.origin, "exec"), scope)
        return cast(Callable[..., Any], scope[self.translation.tree.name])


class Written(Kernel):
    """A function of a module, which may use records."""

    def __init__(self, function: Callable[..., Any], *, is_inlined: bool) -> None:
        update_wrapper(self, function)
        self.function, self.is_inlined, self.origin = function, is_inlined, function.__code__.co_filename
        self.parameters = function.__code__.co_varnames[: function.__code__.co_argcount]
        # The text is taken now, as the file may be replaced while the process lives.
        self._lines = linecache.getlines(self.origin, function.__globals__)

    @cached_property
    def text(self) -> str:  # type: ignore[override]
        return "".join(inspect.getblock(self._lines[self.function.__code__.co_firstlineno - 1 :]))

    @cached_property
    def translation(self) -> Translation:  # type: ignore[override]
        (tree,) = ast.increment_lineno(ast.parse(self.text), self.function.__code__.co_firstlineno - 1).body
        return translate(self.function, cast(ast.FunctionDef, tree))


class Generated(Kernel):
    """The text of a function over the flat array, which calls these kernels. It reads no record itself."""

    def __init__(self, text: str, uses: Mapping[str, Kernel]) -> None:
        tree = cast(ast.FunctionDef, ast.parse(text).body[0])
        for node in ast.walk(tree):
            note_field(node, ANY_ITEM)
        self.text, self.is_inlined, self.origin = text, True, "<rules>"
        self.parameters = tuple(each.arg for each in tree.args.args)
        self.translation = Translation(tree, dict(uses), set(), set())


def kernel(function: Function) -> Function:
    return cast(Function, Written(function, is_inlined=False))


def inlined(function: Function) -> Function:
    """A small kernel, whose code is copied into those that call it."""
    return cast(Function, Written(function, is_inlined=True))


def as_kernel(function: Callable[..., Any]) -> Kernel:
    """The decorators hide the class from type checkers, so that calls are checked."""
    assert isinstance(function, Kernel), function
    return function


def _unsigned(number: Any) -> Any:
    return number & 0xFFFF_FFFF_FFFF_FFFF


def _signed(number: int) -> int:
    return _unsigned(number + 2**63) - 2**63  # type: ignore[no-any-return]


class ByType(NamedTuple):
    """In compiled code, one of two kernels: by whether the first argument is a record of a numpy array."""

    for_structured: Kernel
    otherwise: Kernel
