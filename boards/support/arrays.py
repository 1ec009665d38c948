"""Names for the usual numpy arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]
Numbers = NDArray[Any]  # floats, or Fractions as objects
Array = NDArray[Any]
