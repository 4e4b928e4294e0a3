"""A fit's parameters, apart from fitting so that the models do not depend on the reader."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike

from tennis_markov.core.arrays import Floats
from tennis_markov.errors import InputError
from tennis_markov.scoring.checks import probability

PARAMETERS = ["serve_mean", "serve_sd", "return_mean", "return_sd"]
# Values of the column `fit`: how much of a player's fit is his own.
OWN, FIELD_SPREAD, FIELD = "own", "field's spread", "field's fit"


class Parameters(Protocol):
    """The table of `fit_players`, one of its rows, or a mapping with the same names."""

    def __getitem__(self, name: str, /) -> ArrayLike: ...

    def __contains__(self, name: object, /) -> bool: ...


class Fits(NamedTuple):
    """The four parameters of one player or of several, and the mean return of their field."""

    serve_mean: Floats
    serve_sd: Floats
    return_mean: Floats
    return_sd: Floats
    field_return: Floats

    @classmethod
    def of(cls, fits: Parameters) -> Fits:
        for name in cls._fields:
            if name not in fits:
                raise InputError(f"a fit needs {name}")
        return cls(*(np.asarray(probability(name, fits[name])) for name in cls._fields))
