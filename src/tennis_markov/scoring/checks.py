"""Validation of the arguments that every scoring function shares."""

import numpy as np
from numpy.typing import ArrayLike

from tennis_markov.core.arrays import Chance
from tennis_markov.errors import InputError
from tennis_markov.scoring.formats import Format


def probability(name: str, value: ArrayLike) -> Chance:
    """A float or a float array, within [0, 1]."""
    if type(value) is float and 0.0 <= value <= 1.0:
        return value
    try:
        array = np.asarray(value, dtype=np.float64)
    except TypeError, ValueError:
        raise InputError(f"{name} must be a probability in [0, 1], not {value!r}") from None
    if array.size and not (array.min() >= 0 and array.max() <= 1):
        first = array[~((array >= 0) & (array <= 1))].flat[0]
        raise InputError(f"{name} must be a probability in [0, 1], not {first}")
    return array if array.ndim else float(array)


def single_probability(name: str, value: float) -> float:
    checked = probability(name, value)
    if not isinstance(checked, float):
        raise InputError(f"{name} must be one probability, not an array")
    return checked


def check_format(format: Format) -> None:
    if not isinstance(format, Format):
        raise InputError(f"format must be a Format, such as Format(best_of=5), not {format!r}")
