"""The four-parameter model of §4.2.4, simulated."""

import numpy as np

from tennis_markov.core.arrays import Chance
from tennis_markov.core.signatures import explains_wrong_types
from tennis_markov.players import truncated
from tennis_markov.players.head_to_head import serve_chance, shared_field
from tennis_markov.players.parameters import Fits, Parameters
from tennis_markov.scoring.formats import BEST_OF_FIVE, Format
from tennis_markov.scoring.simulation import Servers, Simulation, simulate


def drawn_servers(a: Fits, b: Fits) -> Servers:
    """Steps 1 and 2 of §4.2.4: draw the four shares, and combine them into two serve chances."""
    field = shared_field(a, b)

    def draw(generator: np.random.Generator, size: int) -> tuple[Chance, Chance]:
        def chance(server: Fits, receiver: Fits) -> Chance:
            serve = truncated.sample(
                generator, float(server.serve_mean), float(server.serve_sd), size
            )
            back = truncated.sample(
                generator, float(receiver.return_mean), float(receiver.return_sd), size
            )
            return serve_chance(serve, back, field)

        return chance(a, b), chance(b, a)

    return draw


@explains_wrong_types
def simulate_head_to_head(
    a: Parameters,
    b: Parameters,
    format: Format = BEST_OF_FIVE,
    n: int = 100_000,
    seed: int | None = None,
    *,
    threads: int | None = None,
) -> Simulation:
    """Play matches point by point between two players whose form is drawn afresh for each.

    A serves first, which matters only in Fast4.

    Args:
        a: A row of `fit_players`.
        b: His opponent's row.
        format: How a match is scored. As in chapter 4, the default is best of five.
        n: The number of matches.
        seed: Gives the same result on any number of threads.
        threads: By default, every core.

    Returns:
        A `Simulation`.

    Raises:
        InputError: A parameter is missing or out of range.

    Source:
        §4.2.4.

    Example:
        >>> fits = tm.fit_players("club.csv")
        >>> round(tm.simulate_head_to_head(fits.loc["ana"], fits.loc["bea"], seed=1).probability, 2)
        0.83
    """
    return simulate(drawn_servers(Fits.of(a), Fits.of(b)), format, n, seed, threads=threads)
