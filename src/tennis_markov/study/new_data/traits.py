"""Is consistency a trait of the player (§4.2.3)? Each parameter, from one season to the next."""

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Floats
from tennis_markov.matches.select.samples import (
    dissertation_sample,
    number_players,
    with_statistics,
)
from tennis_markov.players.parameters import PARAMETERS
from tennis_markov.study.new_data import chance
from tennis_markov.study.new_data.estimates import correlation_of, table_of

_FEWEST_MATCHES = 30
_COLUMNS = ["tour", "trait", "correlation", "low", "high", "under_null", "pairs"]


def lasting_traits(matches: pd.DataFrame, tour: str) -> pd.DataFrame:
    """Correlations, clustered by player, beside those of the same pairings without the trait.

    For a mean, all players are then alike. For a deviation, they keep their means, and all their
    form varies alike.
    """
    sample = with_statistics(dissertation_sample(matches))
    seasons = np.repeat(sample["season"].to_numpy(), 2)
    sides = pd.DataFrame({"player": number_players(sample)[0].T.ravel(), "season": seasons})
    won, points = chance.serve_counts(sample)
    observed, generator = _with_shares(sides, won / points), chance.fixed_generator("traits", tour)

    def null(sharing_a_mean: list[str]) -> pd.Series:
        usual = _usual_chances(observed, sharing_a_mean)
        form_variance = np.var(won / points - usual) - chance.binomial_variance(won, points)
        chances = generator.normal(usual, np.sqrt(max(form_variance, 0)))
        replayed = chance.replayed_counts(chances, sample["best_of"].to_numpy(), generator)
        return _correlations(_with_shares(sides, np.divide(*replayed)))["estimate"]

    table = _correlations(observed).rename(columns={"estimate": "correlation", "n": "pairs"})
    is_a_mean = table["trait"].str.endswith("_mean")
    table["under_null"] = null(["season"]).where(is_a_mean, null(["player", "season"]))
    return table.assign(tour=tour)[_COLUMNS]


def _usual_chances(observed: pd.DataFrame, sharing_a_mean: list[str]) -> Floats:
    """Equation 4.14 at both players' means, with a row per match."""
    own = observed.groupby(sharing_a_mean)[["serve", "return"]].transform("mean")
    conceded = observed.groupby("season")["return"].transform("mean") - own["return"]
    return own["serve"].to_numpy().reshape(-1, 2) + conceded.to_numpy().reshape(-1, 2)[:, ::-1]


def _with_shares(sides: pd.DataFrame, serve: Floats) -> pd.DataFrame:
    return sides.assign(**{"serve": serve.ravel(), "return": 1 - serve[:, ::-1].ravel()})


def _correlations(observed: pd.DataFrame) -> pd.DataFrame:
    seasons = observed.groupby(["player", "season"])
    fits = seasons[["serve", "return"]].agg(["mean", "std"]).set_axis(PARAMETERS, axis=1)
    fits = fits[seasons.size() >= _FEWEST_MATCHES].reset_index()
    following = fits.assign(season=fits["season"] - 1)
    pairs = fits.merge(following, on=["player", "season"], suffixes=("", "_next"))
    return table_of(
        ((x, *correlation_of(pairs[x], pairs[f"{x}_next"], pairs["player"])) for x in PARAMETERS),
        "trait",
    )
