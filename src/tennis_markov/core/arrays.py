"""Array types shared by the package."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.integer[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Days: TypeAlias = NDArray[np.datetime64]
# One probability, or an array of them.
Chance: TypeAlias = float | Floats
# A float for floats and an array for arrays, which no annotation can say without a copy of each
# signature.
Result: TypeAlias = Any
