"""Sizes beyond any real use, which are refused before work starts."""

from numbers import Real

from tennis_markov.errors import InputError

FILE_BYTES = 600_000_000
MATCHES = 5_000_000
DRAW_SIZE = 1024
# Methods that compare every pair of players.
PAIRED_PLAYERS = 4096
SIMULATED_MATCHES = 10_000_000_000
SIMULATED_DRAWS = 1_000_000_000
THREADS = 1024


def check_count(name: str, value: int, limit: int, least: int = 1) -> int:
    """Return `value` if it is a whole number from `least` to `limit`."""
    in_range = isinstance(value, Real) and least <= value <= limit
    if isinstance(value, bool) or not in_range or value != int(value):
        raise InputError(f"{name} must be a whole number from {least} to {limit:,}, not {value!r}")
    return int(value)
