"""The way to compiled code. numba takes a second to import, which questions that need none must not pay."""

from collections.abc import Callable, Mapping
from typing import Any, cast

from ludograph.rules.jit.kernels import Function, Kernel, as_kernel


def compiled(function: Function) -> Function:
    """A kernel's compiled form, for Python to call. It lets other threads run."""
    from ludograph.rules.jit import native

    return cast(Function, native.entry(as_kernel(function)))


def address(function: Callable[..., Any]) -> int:
    """Where a kernel's compiled form is, for `primitives.call`."""
    from ludograph.rules.jit import native

    return native.kernel_address(as_kernel(function))


def program_address(text: str, names: Mapping[str, Kernel]) -> int:
    """Likewise for the function `run` of a generated text, which calls these kernels."""
    from ludograph.rules.jit import native

    return native.program_address(text, names)
