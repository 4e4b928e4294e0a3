"""A draw's odds as a table."""

from collections.abc import Sequence

import pandas as pd

from tennis_markov.core.arrays import Floats
from tennis_markov.draws.brackets import round_names
from tennis_markov.draws.odds import draw_odds, enough_orders, random_draw_odds, seeded_draw_odds
from tennis_markov.draws.seating import places_for


def round_odds(wins: Floats, places: Sequence[int | None]) -> pd.DataFrame:
    return pd.DataFrame(draw_odds(wins, places), columns=round_names(len(places))).iloc[:, 1:]


def odds_table(wins: Floats, places: Sequence[int | None]) -> pd.DataFrame:
    """A row per player of `wins`: his chance of each round, and the draw's effect on the last."""
    odds = round_odds(wins, places)
    random, error = random_draw_odds(wins, places, enough_orders(len(places)))
    return odds.assign(
        title_random=random[:, -1],
        draw_effect=odds["title"] - random[:, -1],
        standard_error=error[:, -1],
    )


def undrawn_table(wins: Floats, seeded: int) -> pd.DataFrame:
    """Each player's chance of each round, before the draw is made."""
    odds, error = seeded_draw_odds(wins, seeded)
    table = pd.DataFrame(odds, columns=round_names(places_for(len(wins)))).iloc[:, 1:]
    seeds = pd.Series(range(1, int(seeded) + 1), dtype="Int64")
    return table.assign(seed=seeds, standard_error=error[:, -1])
