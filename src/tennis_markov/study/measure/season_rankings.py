"""Every ranking method on one season, beside the official list."""

import pandas as pd

from tennis_markov.ranking.methods import METHODS, rank
from tennis_markov.study.labels import SEASON
from tennis_markov.study.measure import groups
from tennis_markov.study.measure.entrants import official_list

_LISTED = 50


def season_rankings(matches: pd.DataFrame, lists: pd.DataFrame, year: int) -> pd.DataFrame:
    """The official top 50, with a column of ranks per method. All valid matches count."""
    season = groups.season(matches, year)
    official = official_list(matches, lists, f"{year} {SEASON}", season).head(_LISTED)
    ranks = {name: rank(season, name).set_index("player_id")["rank"] for name in METHODS}
    return official[["player"]].assign(atp_rank=official["rank"], **ranks)
