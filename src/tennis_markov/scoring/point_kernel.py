"""The compiled loop that plays points. Callees stay in this file, for Numba's cache."""

from typing import Any

import numpy as np
from numba import njit, uint64

# A code is a state's number, shifted left, with the index of its chance in the low bits.
CODE_SHIFT = 5
CERTAIN = 2**32
NOISE_LEVELS = 256
# More than the longest match on record. The caller settles matches that outlast it.
MOST_POINTS = 1024

# One match is a chain of dependent look-ups, so many are played side by side.
_LANES = 64
_WORDS_PER_PASS = 8
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


@njit(inline="always")
def _scramble(counter: Any) -> Any:
    """SplitMix64's output function (Steele, Lea and Flood, 2014)."""
    counter = (counter ^ (counter >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    counter = (counter ^ (counter >> uint64(27))) * uint64(0x94D049BB133111EB)
    return counter ^ (counter >> uint64(31))


@njit(inline="always")
def _point(code: Any, row: Any, draw: Any, following: Any, lowest: Any, steps: Any) -> Any:
    chance = row + (code & uint64(15))
    threshold = lowest[chance]
    if steps is not None:
        # The draw's lowest byte picks the noise; it moves the draw itself by under 2⁻²⁴.
        threshold += steps[chance] * (draw & uint64(NOISE_LEVELS - 1))
    return uint64(following[(code >> uint64(CODE_SHIFT - 1)) + uint64(draw < threshold)])


@njit(cache=True, nogil=True)
def play(
    following: Any, start: int, lowest: Any, steps: Any, stride: int, key: Any, out: Any
) -> None:
    """Fill `out` with the state in which each match stops.

    The server wins a point when 32 random bits fall below `lowest` (plus noise in `steps`). Match
    m reads its thresholds from m * `stride`, and its random numbers from a counter set by m.
    """
    codes = np.full(_LANES, start, np.uint64)
    counters, rows = np.zeros(_LANES, np.uint64), np.zeros(_LANES, np.uint64)
    playing, deadline = np.full(_LANES, -1, np.int64), np.zeros(_LANES, np.int64)
    first_unfinished = uint64(start >> CODE_SHIFT << CODE_SHIFT)
    lanes, begun, played = _LANES, 0, 0
    while lanes:
        for lane in range(lanes - 1, -1, -1):
            if codes[lane] >= first_unfinished and played < deadline[lane]:
                continue
            if playing[lane] >= 0:
                out[playing[lane]] = codes[lane] >> uint64(CODE_SHIFT)
            if begun < out.size:
                codes[lane], rows[lane] = start, begun * stride
                counters[lane] = _scramble(key + uint64(begun) * _GOLDEN)
                playing[lane], deadline[lane] = begun, played + MOST_POINTS
                begun += 1
            else:
                lanes -= 1
                codes[lane], rows[lane], counters[lane] = codes[lanes], rows[lanes], counters[lanes]
                playing[lane], deadline[lane] = playing[lanes], deadline[lanes]
        for _ in range(_WORDS_PER_PASS):
            for lane in range(uint64(lanes)):
                counters[lane] += _GOLDEN
                word, row = _scramble(counters[lane]), rows[lane]
                code = _point(codes[lane], row, word >> uint64(32), following, lowest, steps)
                codes[lane] = _point(
                    code, row, word & uint64(CERTAIN - 1), following, lowest, steps
                )
        played += 2 * _WORDS_PER_PASS
