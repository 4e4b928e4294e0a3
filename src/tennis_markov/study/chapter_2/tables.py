"""Chapter 2's worked examples."""

from itertools import islice
from math import pi
from typing import Any

import numpy as np
import pandas as pd

from tennis_markov.study.chapter_2 import generators as g
from tennis_markov.study.chapter_2.integration import buffon
from tennis_markov.study.labels import seed_for

M, A, B, START = 13, 3, 5, 7
LAGS = (3, 5)
LAGGED_START: tuple[int, ...] = (8, 6, 8, 11, 3)


def linear_table() -> pd.DataFrame:
    x = _one_cycle(g.linear(M, A, B))
    return pd.DataFrame({"n": range(len(x)), "x": x, "ax_plus_b": A * x + B})


def inversive_table() -> pd.DataFrame:
    x = _one_cycle(g.inversive(M, A, B))
    inverse = np.array([g.modular_inverse(value, M) for value in x.tolist()])
    return pd.DataFrame(
        {"n": range(len(x)), "x": x, "inverse": inverse, "a_inverse_plus_b": A * inverse + B}
    )


def lagged_table() -> pd.DataFrame:
    states = islice(g.orbit(g.lagged_fibonacci(M, *LAGS), LAGGED_START), 15)
    return pd.DataFrame(enumerate((state[0] for state in states), start=-4), columns=["n", "x"])


def periods() -> pd.DataFrame:
    """In single precision, even the fully chaotic logistic map soon repeats."""
    generators: dict[str, tuple[Any, Any]] = {
        "LCG(13, 3, 5, 7)": (g.linear(M, A, B), START),
        "ICG(13, 3, 5, 7)": (g.inversive(M, A, B), START),
        "LFG(13, 3, 5)": (g.lagged_fibonacci(M, *LAGS), LAGGED_START),
        "logistic map, r = 4, single precision, from 0.1": (g.logistic_map(), np.float32(0.1)),
    }
    rows = [(name, g.period(*generator)) for name, generator in generators.items()]
    return pd.DataFrame(rows, columns=["generator", "period"])


def needles(needle_drops: int, seed: int) -> pd.DataFrame:
    rows = []
    for n in (needle_drops // 100, needle_drops // 10, needle_drops):
        share, error = buffon(n, seed_for(seed, "needles", n))
        rows.append((n, share, error, 2 / pi, 2 / share, 2 * error / share**2))
    columns = ["drops", "crossing", "standard_error", "exact", "pi", "pi_standard_error"]
    return pd.DataFrame(rows, columns=columns)


def _one_cycle(step: Any) -> np.ndarray:
    return np.array(list(islice(g.orbit(step, START), g.period(step, START) + 1)))
