"""Gaussian fits to the shares of serve and return points won, match by match (§4.2.1)."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from tennis_markov.core.limits import check_flag
from tennis_markov.core.signatures import explains_wrong_types
from tennis_markov.errors import InputError
from tennis_markov.matches.reader import as_matches
from tennis_markov.matches.schema import SIDES
from tennis_markov.matches.select.samples import with_statistics
from tennis_markov.players.parameters import FIELD, FIELD_SPREAD, OWN, PARAMETERS
from tennis_markov.tabular.reading import Sources


def observations(matches: pd.DataFrame) -> pd.DataFrame:
    """One row per player per match that has statistics: the winners', then the losers'."""
    counted = with_statistics(matches)

    def both(column: str) -> pd.Series:
        return pd.concat([counted[side + column] for side in SIDES], ignore_index=True)

    points, n = both("_serve_points"), len(counted)
    serve = both("_serve_won") / points
    return pd.DataFrame(
        {
            "player_id": both("_id"),
            "player": both(""),
            "serve": serve,
            "return": 1 - np.roll(serve, n),
            "serve_points": points,
            "return_points": np.roll(points, n),
        }
    )


@explains_wrong_types
def fit_field(matches: Sources) -> dict[str, float]:
    """Fit all players together.

    Args:
        matches: A table from `read_matches`, or anything that it reads.

    Returns:
        `n`, and the mean and sample deviation of the shares of serve and return points won.

    Raises:
        InputError: No match has serve statistics.

    Source:
        §4.2.1 and Table 4.1.

    Example:
        >>> round(tm.fit_field("club.csv")["serve_mean"], 3)
        0.598
    """
    return _field(observations(as_matches(matches)), by_points=False)


@explains_wrong_types
def fit_players(
    matches: Sources, entrants: Mapping[str, str] | None = None, by_points: bool = False
) -> pd.DataFrame:
    """Fit each player's serve and return, from one share of each per match.

    Args:
        matches: A table from `read_matches`, or anything that it reads.
        entrants: Ids and names that pick the rows. Anyone without a match gets the field's fit.
        by_points: Whether to weight each match by its points.

    Returns:
        The four parameters by id, with the field's mean return. A player with one match takes the
        field's deviations, as the column `fit` says.

    Raises:
        InputError: No match has serve statistics.

    Source:
        §4.2.1 and Table 4.2.

    Example:
        >>> tm.fit_players("club.csv").loc["ana", ["n", "fit"]].tolist()
        [np.int64(3), 'own']
    """
    check_flag("by_points", by_points)
    if not isinstance(entrants, Mapping | None):
        raise InputError("entrants must map player ids to names")
    return fit_observations(observations(as_matches(matches)), entrants, by_points)


def fit_observations(
    observed: pd.DataFrame, entrants: Mapping[str, str] | None = None, by_points: bool = False
) -> pd.DataFrame:
    field = _field(observed, by_points)
    group, ids = pd.factorize(observed["player_id"])
    n = np.bincount(group)
    names = observed["player"].iloc[np.unique(group, return_index=True)[1]]
    columns = {"player": names.array, "n": n} | _moments(observed, group, by_points)
    rows = np.arange(len(ids))
    if entrants is not None:
        rows, ids = ids.get_indexer(list(entrants)), pd.Index(list(entrants))
        columns["player"] = list(entrants.values())
    n = columns["n"] = np.where(rows < 0, 0, n[rows])
    for name in PARAMETERS:
        needs = 2 if name.endswith("_sd") else 1
        columns[name] = np.where(n >= needs, columns[name][rows], field[name])
    columns["field_return"] = field["return_mean"]
    columns["fit"] = np.array([FIELD, FIELD_SPREAD, OWN])[np.minimum(n, 2)]
    return pd.DataFrame(columns, index=ids.rename("player_id"))


def _field(observed: pd.DataFrame, by_points: bool) -> dict[str, float]:
    moments = _moments(observed, np.zeros(len(observed), np.intp), by_points)
    return {"n": len(observed)} | {name: float(value[0]) for name, value in moments.items()}


def _moments(observed: pd.DataFrame, group: np.ndarray, by_points: bool) -> dict[str, np.ndarray]:
    n, moments = np.bincount(group), {}
    for side in ("serve", "return"):
        share = observed[side].to_numpy()
        weight = observed[f"{side}_points"].to_numpy() if by_points else np.ones(len(share))
        total = np.bincount(group, weight)
        mean = np.bincount(group, weight * share) / total
        variance = np.bincount(group, weight * (share - mean[group]) ** 2) / total
        moments[f"{side}_mean"] = mean
        moments[f"{side}_sd"] = np.sqrt(variance * n / np.maximum(n - 1, 1))
    return moments
