"""Who has played too little to be ranked."""

from tennis_markov.core.arrays import Flags, Integers

_ENOUGH_MATCHES = 10


def too_few(played: Integers, min_matches: int | None = None) -> Flags:
    """By default, fewer than ten matches or half the busiest player's, whichever is less."""
    return played < (min(_ENOUGH_MATCHES, played.max() / 2) if min_matches is None else min_matches)
