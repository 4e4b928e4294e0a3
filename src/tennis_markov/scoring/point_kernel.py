"""The compiled loop that plays points. Callees stay in this file, for Numba's cache.

One match is a chain of dependent look-ups, so many are played side by side, in lanes. Each step
draws the next few points of every lane, each from its own 32 random bits, and then moves through
them all with one look-up.
"""

from typing import Any

import numpy as np
from numba import njit, uint64

from tennis_markov.cache.kernels import cached_kernel

POINTS_PER_STEP = 4
CERTAIN = 2**32
NOISE_LEVELS = 256
# Far more than any match on record would need. The caller settles matches that outlast it.
MOST_STEPS = 600

_LANES, _STEPS_PER_PASS = 128, 4
# The rows of the array of lanes. The first four are the state of a lane's random generator.
_A, _B, _C, _COUNTER, _LOWEST, _NOISE, _WON, _STATE, _ROW, _MATCH, _DEADLINE = (
    np.uint64(row * _LANES) for row in range(11)
)
_GOLDEN, _ONE = np.uint64(0x9E3779B97F4A7C15), np.uint64(1)


@njit(inline="always")
def _scramble(counter: Any) -> Any:
    """SplitMix64's output function (Steele, Lea and Flood, 2014)."""
    counter = (counter ^ (counter >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    counter = (counter ^ (counter >> uint64(27))) * uint64(0x94D049BB133111EB)
    return counter ^ (counter >> uint64(31))


@njit
def _draw_points(lanes: Any, steps: Any) -> None:
    """Set a bit for each point that the server would win, from an SFC64 generator per lane."""
    for i in range(uint64(_LANES)):
        a, b, c, counter = lanes[_A + i], lanes[_B + i], lanes[_C + i], lanes[_COUNTER + i]
        won = uint64(0)
        for _ in range(POINTS_PER_STEP // 2):
            word = a + b + counter
            a, b, c = (
                b ^ (b >> uint64(11)),
                c + (c << uint64(3)),
                (c << uint64(24)) | (c >> uint64(40)),
            )
            c, counter = c + word, counter + _ONE
            won += won + _wins(word >> uint64(32), lanes[_LOWEST + i], lanes[_NOISE + i], steps)
            won += won + _wins(
                word & uint64(CERTAIN - 1), lanes[_LOWEST + i], lanes[_NOISE + i], steps
            )
        lanes[_A + i], lanes[_B + i], lanes[_C + i], lanes[_COUNTER + i] = a, b, c, counter
        lanes[_WON + i] = won


@njit(inline="always")
def _wins(draw: Any, threshold: Any, noise: Any, steps: Any) -> Any:
    if steps is not None:
        # The draw's lowest byte picks the noise; it moves the draw itself by under 2⁻²⁴.
        threshold += (noise & uint64(CERTAIN - 1)) * (draw & uint64(NOISE_LEVELS - 1))
    return (draw - threshold) >> uint64(63)


@njit(inline="always")
def _enter(lanes: Any, i: Any, state: Any, chance: Any, lowest: Any, steps: Any) -> None:
    index = lanes[_ROW + i] + uint64(chance[state])
    lanes[_STATE + i], lanes[_LOWEST + i] = state, lowest[index]
    if steps is not None:
        lanes[_NOISE + i] = steps[index]


@njit
def _move(lanes: Any, following: Any, chance: Any, lowest: Any, steps: Any) -> None:
    for i in range(uint64(_LANES)):
        state = following[(lanes[_STATE + i] << uint64(POINTS_PER_STEP)) + lanes[_WON + i]]
        _enter(lanes, i, uint64(state), chance, lowest, steps)


@cached_kernel()
def play(
    following: Any,
    chance: Any,
    start: int,
    lowest: Any,
    steps: Any,
    stride: int,
    key: Any,
    out: Any,
) -> None:
    """Fill `out` with the state in which each match stops. States below `start` are final.

    The server wins a point when its random bits fall below `lowest` (plus noise in `steps`). Match
    m reads its thresholds from m * `stride`, and seeds its generator from the counter m.
    """
    lanes = np.zeros(_DEADLINE + uint64(_LANES), np.uint64)
    begun, finished, clock = 0, 0, uint64(0)
    while finished < out.size:
        for i in range(uint64(_LANES)):
            if lanes[_STATE + i] >= uint64(start) and clock < lanes[_DEADLINE + i]:
                continue
            if lanes[_DEADLINE + i]:
                out[lanes[_MATCH + i]] = lanes[_STATE + i]
                lanes[_DEADLINE + i] = 0
                finished += 1
            if begun < out.size:
                counter = key + uint64(3 * begun) * _GOLDEN
                for part in (_A, _B, _C):
                    counter += _GOLDEN
                    lanes[part + i] = _scramble(counter)
                lanes[_COUNTER + i], lanes[_ROW + i] = 1, begun * stride
                lanes[_MATCH + i], lanes[_DEADLINE + i] = begun, clock + uint64(MOST_STEPS)
                _enter(lanes, i, uint64(start), chance, lowest, steps)
                begun += 1
        for _ in range(_STEPS_PER_PASS):
            _draw_points(lanes, steps)
            _move(lanes, following, chance, lowest, steps)
        clock += uint64(_STEPS_PER_PASS)
