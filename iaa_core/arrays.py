"""Short names for the array types used throughout."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]
Bools: TypeAlias = NDArray[np.bool_]
Labels: TypeAlias = NDArray[Any]
RowWeights: TypeAlias = Floats | None
"""How much each training row counts, or None if each counts once."""
Rows: TypeAlias = Any
"""What a caller may pass as X: an array, a list of rows or of dicts, or a DataFrame."""
Targets: TypeAlias = Any
"""What a caller may pass as y: an array, a list or a Series of labels of any type."""
