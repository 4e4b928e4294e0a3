"""The four-parameter model of §4.2.4, simulated."""

import numpy as np

from tennis_markov.arrays import Chance
from tennis_markov.players import truncated
from tennis_markov.players.head_to_head import Fit, check_fits, serve_chance, shared_field
from tennis_markov.scoring.formats import BEST_OF_FIVE, Format
from tennis_markov.scoring.simulation import Servers, Simulation, simulate


def drawn_servers(a: Fit, b: Fit) -> Servers:
    """Steps 1 and 2 of §4.2.4: draw the four shares, and combine them into two serve chances."""
    a, b = dict(a), dict(b)
    check_fits(a)
    check_fits(b)
    field = shared_field(a, b)

    def draw(generator: np.random.Generator, size: int) -> tuple[Chance, Chance]:
        def chance(server: Fit, receiver: Fit) -> Chance:
            serve = truncated.sample(generator, server["serve_mean"], server["serve_sd"], size)
            back = truncated.sample(generator, receiver["return_mean"], receiver["return_sd"], size)
            return serve_chance(serve, back, field)

        return chance(a, b), chance(b, a)

    return draw


def simulate_head_to_head(
    a: Fit,
    b: Fit,
    format: Format = BEST_OF_FIVE,
    n: int = 100_000,
    seed: int | None = None,
    *,
    threads: int | None = None,
) -> Simulation:
    """Play `n` matches point by point between two rows of `fit_players`."""
    return simulate(drawn_servers(a, b), format, n, seed, threads=threads)
