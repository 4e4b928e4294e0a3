"""What §6.2.2 only proposes: rank a whole Slam's field, and group it into seeding tiers."""

import pandas as pd
from scipy.cluster.hierarchy import fcluster, ward

from tennis_markov.core.arrays import Floats, Integers
from tennis_markov.players.head_to_head import win_matrix
from tennis_markov.ranking.provisional import too_few
from tennis_markov.ranking.simulated import matrix_ratings
from tennis_markov.ranking.tournament import expected_points
from tennis_markov.scoring.formats import Format
from tennis_markov.study.leaders import leaders

_ORDERS = 8192


def seeding_tiers(
    top_players: pd.DataFrame, window: str, seeded: int, tiers: int, best_of: int, final_set: str
) -> pd.DataFrame:
    """Players with few matches come last."""
    fits = leaders(top_players, seeded, window)
    wins = win_matrix(fits, Format(best_of, final_set))
    table = fits[["player", "atp_rank", "n", "fit"]].assign(
        points=expected_points(wins, _ORDERS).mean,
        value=matrix_ratings(wins),
        provisional=too_few(fits["n"].to_numpy()),
    )
    table = table.sort_values(["provisional", "value"], ascending=[True, False])
    firm = table[~table["provisional"]]
    ranks = {
        "tier": pd.Series(tier_numbers(firm["value"].to_numpy(), tiers), firm.index),
        "matrix_rank": firm["value"].rank(ascending=False, method="first"),
        "tournament_rank": firm["points"].rank(ascending=False, method="first"),
    }
    return pd.concat([pd.DataFrame(ranks).astype("Int64").reindex(table.index), table], axis=1)


def tier_numbers(ratings: Floats, tiers: int) -> Integers:
    """Ward's clusters of the ratings, numbered from 1 for the best."""
    clusters = fcluster(ward(ratings[:, None]), tiers, "maxclust")
    best_of_cluster = pd.Series(ratings).groupby(clusters).transform("max")
    return best_of_cluster.rank(method="dense", ascending=False).to_numpy(int)
