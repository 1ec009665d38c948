"""Names for the usual numpy arrays, and their product."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]
Numbers = NDArray[Any]  # floats, or Fractions as objects
Array = NDArray[Any]

_ONE_THREAD = 10_000  # BLAS shares a longer sum among its threads


def dot(first: Numbers, second: Numbers) -> Any:
    """first @ second, rounded alike in every process, whatever number of threads it has."""
    return first @ second if len(first) <= _ONE_THREAD else np.einsum("i,i", first, second)
