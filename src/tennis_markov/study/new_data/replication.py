"""Does 2007 generalise? The field's fit and its test of normality, season by season."""

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Floats
from tennis_markov.core.intervals import margin_95
from tennis_markov.matches.select.samples import dissertation_sample, with_statistics
from tennis_markov.study.new_data.chance import fixed_generator, serve_counts
from tennis_markov.study.new_data.estimates import slope_of
from tennis_markov.study.new_data.normality import LEVEL, normality

_FEWEST_MATCHES, _FEWEST_SEASONS = 100, 4
_FIT = ["tour", "season", "surface", "n", "serve_mean", "serve_sd", "mean_margin", "sd_margin"]


def seasons(matches: pd.DataFrame, tour: str) -> pd.DataFrame:
    """A row for each season, and for each of its surfaces that has enough matches."""
    rows = []
    for season, played in with_statistics(dissertation_sample(matches)).groupby("season"):
        about = {"tour": tour, "season": season}
        generator = fixed_generator("normality", tour, season)
        tests = normality(*serve_counts(played), played["best_of"].to_numpy(), generator)
        rows.append(about | {"surface": "all"} | _field(played) | tests)
        for surface, own in played.groupby(played["surface"].astype("str")):
            if surface and len(own) >= _FEWEST_MATCHES:
                rows.append(about | {"surface": surface} | _field(own))
    return pd.DataFrame(rows)


def whole_seasons(fields: pd.DataFrame) -> pd.DataFrame:
    return fields[fields["surface"] == "all"].drop(columns="surface")


def by_surface(fields: pd.DataFrame) -> pd.DataFrame:
    return fields.loc[fields["surface"] != "all", _FIT]


def summary(fields: pd.DataFrame) -> pd.DataFrame:
    """How serving changed, and how often the Gaussian fails at the dissertation's 10%."""
    rows = []
    for (tour, surface), own in fields.groupby(["tour", "surface"], sort=False):
        row = {"tour": tour, "surface": surface, "seasons": len(own)}
        if surface == "all":
            row |= {
                "gaussian_rejected": (own["p_value"] < LEVEL).sum(),
                "rejected_under_null": own["rejected_under_null"].sum(),
                "rejected_when_calibrated": (own["calibrated_p"] <= LEVEL).sum(),
                "beta_binomial_fits_better": (own["beta_binomial_gain"] > 0).sum(),
                "fits_better_under_null": (own["gain_under_null"] > 0).sum(),
            }
        if len(own) >= _FEWEST_SEASONS:
            rise = slope_of(own["serve_mean"], own["season"] / 10, own[[]], own["season"])
            row |= {"rise_per_decade": rise.estimate, "rise_low": rise.low, "rise_high": rise.high}
        rows.append(row)
    return pd.DataFrame(rows)


def _field(matches: pd.DataFrame) -> dict[str, float]:
    shares = np.divide(*serve_counts(matches)).ravel()
    mean, sd = shares.mean(), shares.std(ddof=1)
    event = np.repeat(pd.factorize(matches["event_id"])[0], 2)

    def margin(influence: Floats) -> float:
        """Clustered by event, whose court all of its servers share."""
        return margin_95((influence - influence.mean()) / len(influence), event)

    return {
        "n": len(shares),
        "serve_mean": mean,
        "serve_sd": sd,
        "mean_margin": margin(shares),
        "sd_margin": margin((shares - mean) ** 2 / (2 * sd)),
    }
