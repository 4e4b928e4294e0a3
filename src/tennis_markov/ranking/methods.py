"""One entry point to every ranking method."""

from collections.abc import Callable
from functools import partial
from inspect import signature
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from tennis_markov.arrays import Floats
from tennis_markov.errors import InputError
from tennis_markov.matches.samples import played, with_statistics
from tennis_markov.ranking import atp_points, elo, keener, models, records, walks
from tennis_markov.ranking.bradley_terry import bradley_terry
from tennis_markov.ranking.provisional import too_few
from tennis_markov.ranking.results import Results

METHODS: dict[str, Callable[..., Floats]] = {
    "bradley-terry": partial(bradley_terry, keener.win),
    "bradley-terry-games": partial(bradley_terry, keener.share),
    "elo": elo.elo,
    "win-percentage": records.win_percentage,
    "keener": partial(keener.eigenvector, keener.win),
    "keener-share": partial(keener.eigenvector, keener.share),
    "keener-smoothed": partial(keener.eigenvector, keener.smoothed_share),
    "keener-skewed": partial(keener.eigenvector, keener.skewed_share),
    "keener-nonlinear": keener.nonlinear,
    "keener-least-squares": keener.least_squares,
    "pagerank": walks.pagerank,
    "colley": records.colley,
    "random-walker": walks.random_walker,
    "atp-points": atp_points.atp_points,
    "tournament": models.tournament,
    "matrix": models.matrix,
    "dynamic": models.dynamic,
}


def rank(
    matches: pd.DataFrame,
    method: str = "bradley-terry",
    *,
    min_matches: int | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Rank the players of `matches`, best first. docs/ranking.md lists the methods and options.

    Players with fewer than `min_matches` come last, rated but not ranked, with `provisional` set.
    By default that is ten, or half the busiest player's matches if that is fewer.
    """
    if method not in METHODS:
        raise InputError(f"no ranking method {method!r}; there are: {', '.join(METHODS)}")
    for name in options:
        if name not in (accepted := list(signature(METHODS[method]).parameters)[1:]):
            raise InputError(
                f"{method} has no option {name}; it has {', '.join(accepted) or 'none'}"
            )
    if not 0 <= options.get("prior", 0) < np.inf:
        raise InputError(f"prior must be 0 or more, not {options['prior']!r}")
    if not isinstance(matches, pd.DataFrame) or "outcome" not in matches:
        raise InputError("matches must be a table from read_matches")
    results = Results(_usable(matches, method))
    if not results.size:
        raise InputError("there are no matches to rank")
    return ranked(results, METHODS[method](results, **options), min_matches)


def _usable(matches: pd.DataFrame, method: str) -> pd.DataFrame:
    if method in ("tournament", "matrix"):
        return with_statistics(matches)
    # A walkover says nothing about skill, but it does win the round and its points.
    return matches if method == "atp-points" else played(matches)


def ranked(results: Results, ratings: Floats, min_matches: int | None) -> pd.DataFrame:
    provisional = too_few(results.played, min_matches)
    # Rounding keeps solver noise from deciding ties, which go to the better record and then the id.
    order = np.lexsort(
        (
            np.argsort(pc.sort_indices(pa.array(results.names.index.array))),
            results.losses - results.wins,
            -ratings.round(9),
            provisional,
        )
    )
    return pd.DataFrame(
        {
            "rank": pd.arrays.IntegerArray(np.arange(1, results.size + 1), provisional[order]),
            "player": results.names.array[order],
            "rating": ratings[order],
            "wins": results.wins[order],
            "losses": results.losses[order],
            "provisional": provisional[order],
            "player_id": results.names.index.array[order],
        },
        copy=False,
    )
