"""One entry point to every ranking method."""

from collections.abc import Callable
from functools import partial
from inspect import signature
from numbers import Real
from typing import cast

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from tennis_markov.core.arrays import Flags, Floats
from tennis_markov.core.signatures import explains_wrong_types
from tennis_markov.errors import InputError
from tennis_markov.forecast.activity import activity
from tennis_markov.matches.reader import as_matches
from tennis_markov.matches.schema import SIDES, of_both
from tennis_markov.matches.select.samples import on_court, played, with_statistics
from tennis_markov.ranking import atp_points, elo, keener, models, records, walks
from tennis_markov.ranking.bradley_terry import bradley_terry
from tennis_markov.ranking.provisional import too_few
from tennis_markov.ranking.results import Results
from tennis_markov.tabular.reading import Sources

# Who won, by how much and in what order. Choosing rows copies every column that is kept.
_RESULTS = [*SIDES, *of_both("id", "score"), "outcome", "date", "match_date", "time"]
_RESULTS += ["event_id", "round", "level"]
_NOISE = 1e-10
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


@explains_wrong_types
def rank(
    matches: Sources,
    method: str = "bradley-terry",
    *,
    min_matches: int | None = None,
    surface: str | None = None,
    indoor: bool = False,
    **options: object,
) -> pd.DataFrame:
    """Rank the players of some matches.

    Args:
        matches: A table from `read_matches`, or anything that it reads.
        method: One of the 17 in docs/ranking.md. "tournament" and "matrix" play best of five
            unless given a `format`.
        min_matches: Players with fewer are rated but not ranked. By default that is ten, or half
            the busiest player's matches if that is fewer.
        surface: Use only the matches on it. "dynamic" uses all, and rates the players for it.
        indoor: Likewise, for indoor courts.
        **options: The method's own, such as `prior`.

    Returns:
        A row per player, best first. Equal ratings share a rank. The unranked come last, with
        `provisional` set; under "dynamic" they include those who are `inactive`.

    Raises:
        InputError: There is no such method, option or surface.
        ConvergenceError: The ratings did not settle.

    Source:
        Chapters 5 and 6; docs/methods.md has each equation.

    Example:
        >>> tm.rank("club.csv", "colley")[["rank", "player", "rating"]].round(3)
           rank player  rating
        0     1    Ana     0.6
        1     1    Bea     0.6
        2     3   Cleo     0.3
    """
    if method not in METHODS:
        raise InputError(f"no ranking method {method!r}; there are: {', '.join(METHODS)}")
    accepted = dict(list(signature(METHODS[method]).parameters.items())[1:])
    for name, value in options.items():
        if name not in accepted:
            raise InputError(
                f"{method} has no option {name}; it has {', '.join(accepted) or 'none'}"
            )
        if accepted[name].annotation is float and not (
            isinstance(value, Real) and 0 <= float(value) < np.inf
        ):
            raise InputError(f"{name} must be a number, 0 or more, not {value!r}")
    matches = as_matches(matches)
    if method == "dynamic":
        history = options["history"] = as_matches(
            cast(Sources, matches if options.get("history") is None else options["history"])
        )
        options |= {"surface": surface, "indoor": indoor}
    else:
        matches = on_court(matches, surface, indoor)
    results = Results(_usable(matches, method))
    if not results.size:
        raise InputError("there are no matches to rank")
    ratings, unranked = METHODS[method](results, **options), too_few(results.played, min_matches)
    if method != "dynamic":
        return ranked(results, ratings, unranked)
    # Its ratings are of today, which says nothing of someone who has stopped playing.
    seen = activity(history)
    inactive = seen["inactive"].reindex(results.names.index, fill_value=False).to_numpy()
    return ranked(results, ratings, unranked | inactive).join(seen, on="player_id")


def _usable(matches: pd.DataFrame, method: str) -> pd.DataFrame:
    if method in ("tournament", "matrix"):
        return with_statistics(matches)
    # A walkover says nothing about skill, but it does win the round and its points.
    if method == "atp-points":
        return matches
    return played(matches if method == "dynamic" else matches.filter(_RESULTS))


def ranked(results: Results, ratings: Floats, provisional: Flags) -> pd.DataFrame:
    by_rating = np.lexsort((-ratings, provisional))
    # Ratings no further apart than solver noise are equal. Their rows go by record, and then by id.
    lower = np.r_[True, np.abs(np.diff(ratings[by_rating])) > _NOISE * np.abs(ratings).max()]
    places = np.empty(results.size, np.int64)
    places[by_rating] = np.maximum.accumulate(lower * np.arange(1, results.size + 1))
    order = np.lexsort(
        (
            np.argsort(pc.sort_indices(pa.array(results.names.index.array))),
            results.losses - results.wins,
            places,
            provisional,
        )
    )
    return pd.DataFrame(
        {
            "rank": pd.arrays.IntegerArray(places[order], provisional[order]),
            "player": results.names.array[order],
            "rating": ratings[order],
            "wins": results.wins[order],
            "losses": results.losses[order],
            "provisional": provisional[order],
            "player_id": results.names.index.array[order],
        },
        copy=False,
    )
