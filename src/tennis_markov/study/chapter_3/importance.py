"""The importance of points and games across the range of A's serve (Figures 3.8-3.11)."""

import numpy as np
import pandas as pd

from tennis_markov.scoring import importance

SAMPRAS_SERVE = 0.73
CALLS = ("0", "15", "30", "40")
_GRID = np.linspace(0, 1, 201)


def importance_curves() -> pd.DataFrame:
    """A's count is `own`. Tiebreaks and sets are against Sampras, with A serving first."""
    contests = {
        "game": importance.points_in_game(_GRID),
        "tiebreak": importance.points_in_tiebreak(_GRID, SAMPRAS_SERVE),
        "set": importance.games_in_set(_GRID, SAMPRAS_SERVE),
    }
    return pd.concat(
        pd.DataFrame({"contest": name, "own": a, "other": b, "p_a": _GRID, "importance": swing})
        for name, by_score in contests.items()
        for (a, b), swing in by_score.items()
    )


def extremes(curves: pd.DataFrame) -> pd.DataFrame:
    """The most and least important point of a game, wherever there are no ties."""
    game = curves[(curves["contest"] == "game") & ~curves["p_a"].isin([0, 0.5, 1])]
    by_chance = game.groupby("p_a")["importance"]
    table = pd.concat(
        [
            game.loc[by_chance.idxmax()].assign(extreme="most"),
            game.loc[by_chance.idxmin()].assign(extreme="least"),
        ]
    )
    table["score"] = [
        f"{CALLS[a]}-{CALLS[b]}" for a, b in zip(table["own"], table["other"], strict=True)
    ]
    table["server"] = np.where(table["p_a"] < 0.5, "weak", "strong")
    return table[["extreme", "server", "score", "p_a", "importance"]]


def important_points(extremes: pd.DataFrame) -> pd.DataFrame:
    ranges = extremes.groupby(["extreme", "server", "score"], sort=False)["p_a"]
    return ranges.agg(from_p="min", to_p="max").reset_index()
