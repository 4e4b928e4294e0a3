"""The pseudo-random generators of §2.2. Each maps a state to the next."""

from collections.abc import Callable, Iterator
from itertools import islice

from tennis_markov.errors import ConvergenceError, InputError

_LONGEST_SEARCH = 10_000_000


def logistic_map(r: float = 4.0) -> Callable[[float], float]:
    """Equation 2.3."""
    if not 0 <= r <= 4:
        raise InputError(f"r must lie in [0, 4], not {r}")
    return lambda x: r * x * (1 - x)


def linear(m: int, a: int, b: int) -> Callable[[int], int]:
    """Equation 2.4."""
    return lambda x: (a * x + b) % m


def modular_inverse(x: int, m: int) -> int:
    """Zero has no inverse, and stands for itself."""
    return pow(x, -1, m) if x % m else 0


def inversive(m: int, a: int, b: int) -> Callable[[int], int]:
    """Equation 2.5, for a prime `m`."""
    return lambda x: (a * modular_inverse(x, m) + b) % m


def lagged_fibonacci(m: int, i: int, k: int) -> Callable[[tuple[int, ...]], tuple[int, ...]]:
    """x(n) = x(n − i) + x(n − k) mod m, which Table 2.3 follows; equation 2.6 is off by one.

    The state is the latest max(i, k) values.
    """
    return lambda latest: (*latest[1:], (latest[-i] + latest[-k]) % m)


def orbit[T](step: Callable[[T], T], state: T) -> Iterator[T]:
    while True:
        yield state
        state = step(state)


def period[T](step: Callable[[T], T], state: T, limit: int = _LONGEST_SEARCH) -> int:
    """The length of the cycle that `state` falls into, by Brent's method."""
    marker, marked_at = state, 0
    for steps, current in enumerate(islice(orbit(step, step(state)), limit), start=1):
        if current == marker:
            return steps - marked_at
        if steps > 2 * marked_at:
            marker, marked_at = current, steps
    raise ConvergenceError(f"no cycle within {limit:,} steps")
