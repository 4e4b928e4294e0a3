"""Array types shared by the package."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]
type Integers = NDArray[np.integer[Any]]
type Flags = NDArray[np.bool_]
type Days = NDArray[np.datetime64]
# One probability, or an array of them.
Chance = float | Floats
# A float for floats and an array for arrays, which no annotation can say without a copy of each
# signature.
type Result = Any
