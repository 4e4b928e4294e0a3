"""A draw's odds as a table."""

from collections.abc import Sequence

import pandas as pd

from tennis_markov.core.arrays import Floats
from tennis_markov.draws.brackets import round_names
from tennis_markov.draws.odds import draw_odds, random_draw_odds

# Pairs of players weighed for the random draw: about 6,000 orders of a Slam.
_PAIRINGS, _MOST_ORDERS = 100_000_000, 16_384


def round_odds(wins: Floats, places: Sequence[int | None]) -> pd.DataFrame:
    return pd.DataFrame(draw_odds(wins, places), columns=round_names(len(places))).iloc[:, 1:]


def odds_table(wins: Floats, places: Sequence[int | None]) -> pd.DataFrame:
    """A row per player of `wins`: his chance of each round, and the draw's effect on the last."""
    odds = round_odds(wins, places)
    random, error = random_draw_odds(wins, places, min(_PAIRINGS // len(places) ** 2, _MOST_ORDERS))
    return odds.assign(
        title_random=random[:, -1],
        draw_effect=odds["title"] - random[:, -1],
        standard_error=error[:, -1],
    )
