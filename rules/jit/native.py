"""All that speaks to numba. Some of what it uses is private, so `pyproject.toml` caps numba's version."""

import hashlib
import inspect
import pickle
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any

import numba
from llvmlite import ir
from numba.core import config, serialize
from numba.core.caching import NullCache
from numba.core.ccallback import CFunc
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.extending import intrinsic, overload

from ludograph.rules.jit import cache as disk
from ludograph.rules.jit import primitives
from ludograph.rules.jit.kernels import ByType, Kernel

_INTEGER = numba.types.int64
_POINTER = numba.types.CPointer(_INTEGER)
# Counting references to arrays would cost more than the play itself, so kernels count none and make none.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_INNER = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, **_OPTIONS}


@cache
def entry(kernel: Kernel) -> Any:
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(_function(kernel))
    dispatcher._cache = _Store(_key(kernel.function.__module__ + kernel.text, kernel.translation.uses))
    return dispatcher


@cache
def kernel_address(kernel: Kernel) -> int:
    return _address(_function(kernel), _key(kernel.function.__module__ + kernel.text, kernel.translation.uses))


def program_address(text: str, names: Mapping[str, Kernel]) -> int:
    """Of `run` in a generated text, whose other functions are its helpers."""
    key = _key(text, names)
    if key not in _ADDRESSED:
        scope: dict[str, Any] = {"__name__": __name__}
        exec(text, scope)
        helpers = {name: each for name, each in scope.items() if inspect.isfunction(each)}
        for name, helper in helpers.items():
            helper.__qualname__ = f"{name}_{key[:24]}"  # all compiled functions of a process share one name space
            scope[name] = _inner(helper, forceinline=True)
        scope |= {name: _compiled(kernel) for name, kernel in names.items()}
        _address(helpers["run"], key)
    return int(_ADDRESSED[key].address)


_ADDRESSED: dict[str, Any] = {}  # they must live as long as their addresses are in use


def _address(function: Callable[..., Any], key: str) -> int:
    """The function takes `s` and integers, and gives an integer."""
    takes = (_POINTER, *[_INTEGER] * (function.__code__.co_argcount - 1))
    compiled = CFunc(function, (takes, _INTEGER), locals={}, options=dict(_OPTIONS))
    compiled._cache = _Store(key)
    with _unvectorised():
        compiled.compile()
    return int(_ADDRESSED.setdefault(key, compiled).address)


@contextmanager
def _unvectorised() -> Iterator[None]:
    """Rules have many loops, all short. To vectorise them takes long, and slows play."""
    with global_compiler_lock:
        usual, config.LOOP_VECTORIZE = config.LOOP_VECTORIZE, 0
        try:
            yield
        finally:
            config.LOOP_VECTORIZE = usual


def _key(text: str, names: Mapping[str, object]) -> str:
    """The cache knows Ludograph's own source. The kernels' texts are here too, as one may come from elsewhere."""
    used = {each for kernel in names.values() if isinstance(kernel, Kernel) for each in kernel.family}
    named = [(name, each.function.__module__, each.text) for name, each in names.items() if isinstance(each, Kernel)]
    return hashlib.sha256(repr([text, named, sorted(each.text for each in used)]).encode()).hexdigest()


def _function(kernel: Kernel) -> Callable[..., Any]:
    return kernel.made_with({name: _compiled(each) for name, each in kernel.translation.uses.items()})


@cache
def _compiled(thing: Any) -> Any:
    if isinstance(thing, Kernel):
        return _inner(_function(thing), **thing.options)
    if isinstance(thing, ByType):
        return _by_type(thing)
    return _INTRINSICS.get(thing, thing)


class _Inner(CPUDispatcher):
    """A kernel that only others call. It is optimised and made into machine code as a part of each entry."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """numba would compile it anew for each constant that it is called with."""
        return super().get_call_template(tuple(map(numba.types.unliteral, args)), kws)

    def add_overload(self, cres: Any) -> None:
        key = object()  # in place of its machine code
        cres.target_context.insert_user_function(key, cres.fndesc, [cres.library])
        self.overloads[tuple(cres.signature.args)] = cres._replace(entry_point=key)


class _InnerCompiler(Compiler):
    def __init__(self, typing: Any, target: Any, _: Any, takes: Any, gives: Any, flags: Any, types: Any) -> None:
        flags.no_compile = True
        super().__init__(typing, target, _InnerLibrary(target.codegen(), "inner"), takes, gives, flags, types)


class _InnerLibrary(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def _inner(function: Callable[..., Any], **options: object) -> Any:
    dispatcher = numba.njit(pipeline_class=_InnerCompiler, **options, **_INNER)(function)
    dispatcher.__class__ = _Inner
    return dispatcher


def _by_type(kernels: ByType) -> Any:
    def either(*_: Any) -> None:
        raise TypeError("only a kernel can call this")

    def pick(*given: Any) -> Any:
        return _function(kernels.for_structured if isinstance(given[0], numba.types.Record) else kernels.otherwise)

    overload(either, strict=False, jit_options=_INNER)(pick)
    return either


class _Store(NullCache):
    """Takes the place of numba's own cache, which misses changes, writes beside the source and trusts its files."""

    def __init__(self, key: str) -> None:
        self._key = key

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        code = disk.load(self._full_key(getattr(sig, "args", sig), target_context))
        return code and CompileResult._rebuild(target_context, *pickle.loads(code))

    def save_overload(self, sig: Any, cres: Any) -> None:
        assert not cres.library.has_dynamic_globals, "a kernel may name only constants"
        code = serialize.dumps(cres._reduce())
        disk.save(self._full_key(getattr(sig, "args", sig), cres.target_context), code)

    def _full_key(self, takes: Any, context: Any) -> str:
        return f"{self._key} {tuple(takes)} {context.codegen().magic_tuple()} {numba.__version__} {sys.version}"


def _pointer(_: Any, array: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return context.make_array(array)(context, builder, arguments[0]).data

    return _POINTER(array), emit


def _call(_: Any, address: Any, s: Any, numbers: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        values = [arguments[1], *(builder.extract_value(arguments[2], at) for at in range(len(numbers)))]
        function = ir.FunctionType(ir.IntType(64), [value.type for value in values])
        return builder.call(builder.inttoptr(arguments[0], function.as_pointer()), values)

    return _INTEGER(_INTEGER, _POINTER, numba.types.UniTuple(_INTEGER, len(numbers))), emit


def _count_bits(_: Any, bits: Any) -> Any:
    return _INTEGER(_INTEGER), lambda _context, builder, _signature, values: builder.ctpop(values[0])


_INTRINSICS = {
    primitives.pointer: intrinsic(_pointer),
    primitives.call: intrinsic(_call),
    primitives.count_bits: intrinsic(_count_bits),
}
