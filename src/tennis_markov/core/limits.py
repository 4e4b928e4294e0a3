"""Sizes beyond any real use, which are refused before work starts."""

from collections.abc import Collection, Hashable
from numbers import Integral, Real

from tennis_markov.errors import InputError

FILE_BYTES = 600_000_000
MATCHES = 5_000_000
SHEET_CELLS = 20_000_000
DRAW_SIZE = 1024
GROUP_SIZE = 12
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


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if not (isinstance(value, Hashable) and value in choices):
        *most, last = map(repr, choices)
        raise InputError(f"{name} must be {', '.join(most)} or {last}, not {value!r}")


def check_seed(seed: int | None) -> None:
    if seed is not None and not (isinstance(seed, Integral) and seed >= 0):
        raise InputError(f"seed must be a whole number, 0 or more, not {seed!r}")


def check_flag(name: str, value: bool) -> None:
    """Any text is true to Python, so "no" would silently mean yes."""
    check_choice(name, value, (True, False))
