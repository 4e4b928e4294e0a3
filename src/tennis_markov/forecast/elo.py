"""Elo's rating scale (equation 5.1)."""

from tennis_markov.arrays import Chance

START = 1500.0


def expected_score(own: Chance, other: Chance) -> Chance:
    return 1 / (1 + 10 ** ((other - own) / 400))
