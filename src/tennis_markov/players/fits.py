"""Gaussian fits to the shares of serve and return points won, match by match (§4.2.1)."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from tennis_markov.errors import InputError
from tennis_markov.matches.layouts import SIDES
from tennis_markov.matches.samples import with_statistics
from tennis_markov.players.parameters import FIELD, FIELD_SPREAD, OWN, PARAMETERS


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


def fit_field(matches: pd.DataFrame) -> dict[str, float]:
    """The fit of all players together: n, and the mean and sample deviation of each share."""
    return _field(observations(matches), by_points=False)


def fit_players(
    matches: pd.DataFrame, entrants: Mapping[str, str] | None = None, by_points: bool = False
) -> pd.DataFrame:
    """Each player's four parameters, indexed by id, with the field's mean return beside them.

    A player with one match takes the field's deviations; the column `fit` says so. `entrants` maps
    ids to names and picks the rows, giving the field's fit to anyone without a match. `by_points`
    weights each match by its points.
    """
    if not isinstance(entrants, Mapping | None):
        raise InputError("entrants must map player ids to names")
    return fit_observations(observations(matches), entrants, by_points)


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
