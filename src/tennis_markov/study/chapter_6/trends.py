"""Smooth curves through a player's ranks over time (§6.2.3)."""

import numpy as np
import pandas as pd
from scipy.interpolate import PchipInterpolator

from tennis_markov.core.arrays import Floats

METHODS = (
    "atp_rank",
    "tournament_rank",
    "matrix_rank",
    "expected_tournament_rank",
    "exact_matrix_rank",
)
_DEGREE = 5


def trends(history: pd.DataFrame, ranked_players: list[str]) -> pd.DataFrame:
    """Ranks at each window, with a spline and a polynomial through them. Time is in years.

    The spline is shape-preserving: an ordinary cubic would swing above rank 1. With fewer than ten
    dates the polynomial takes a lower degree, or it would swing through every point.
    """
    dates = pd.to_datetime(history["date"])
    history = history.assign(year=dates.dt.year + (dates.dt.day_of_year - 1) / 365.25)
    windows = history.drop_duplicates("window")[["window", "year"]]
    tables = [windows.assign(series="window")]
    years = np.unique(windows["year"])
    for player in ranked_players:
        own = history[history["player"] == player].drop_duplicates("year").sort_values("year")
        for method in METHODS:
            x, y = own["year"].to_numpy(), own[method].to_numpy(float)
            series = {"observed": (x, y)} | _curves(x, y, years)
            tables += [
                pd.DataFrame({"year": at, "rank": rank}).assign(
                    player=player, method=method, series=name
                )
                for name, (at, rank) in series.items()
            ]
    return pd.concat(tables).reindex(
        columns=["series", "window", "player", "method", "year", "rank"]
    )


def _curves(x: Floats, y: Floats, years: Floats) -> dict[str, tuple[Floats, Floats]]:
    """They are blank on both sides of a date at which he was not among the ranked players."""
    if len(x) < 2:
        return {}
    grid = np.linspace(x[0], x[-1], 200)
    near_an_absence = np.interp(grid, years, np.where(np.isin(years, x), 0, 1)) > 0
    fits = {
        "spline": PchipInterpolator(x, y),
        "polynomial": np.polynomial.Polynomial.fit(x, y, min(_DEGREE, len(x) // 2)),
    }
    return {name: (grid, np.where(near_an_absence, np.nan, f(grid))) for name, f in fits.items()}
