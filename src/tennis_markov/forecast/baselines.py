"""The models to beat. Each gives every match's winner a probability from earlier matches only."""

from itertools import pairwise

import numpy as np
import pandas as pd

from tennis_markov.arrays import Floats, Integers
from tennis_markov.forecast.elo import START, expected_score
from tennis_markov.forecast.schedule import Schedule
from tennis_markov.matches.samples import YEAR
from tennis_markov.players.head_to_head import mean_serve_chances, pair_chances
from tennis_markov.scoring.probabilities import match_probability

_UNRANKED = 1500
# Imagined average matches for iid and gaussian: the best of 0, 1, 2, 4... 32 on 1993-2006.
_PRIORS = (32, 1)
# Good to 1e-4 for the fits that a year of matches gives.
_STEPS = 64


def by_rank(schedule: Schedule, slope: float) -> Floats:
    """Logistic in the logarithm of the official rank."""
    ranks = np.nan_to_num(schedule.both("rank"), nan=_UNRANKED).clip(1)
    return 1 / (1 + (ranks[:, 0] / ranks[:, 1]) ** slope)


def by_elo(schedule: Schedule) -> Floats:
    """The mean of an overall and a surface rating, each with K = 250 / (matches + 5)^0.4."""
    size, surface = len(schedule.names), pd.factorize(schedule.matches["surface"])[0] + 1
    # A player's overall rating and his rating on each surface are entries of one array.
    entries = np.stack([schedule.players, schedule.players + size * surface[:, None]], axis=1)
    ratings = np.full(size * (surface.max() + 1), START)
    counts, before = np.zeros(len(ratings)), np.empty(entries.shape)
    for start, stop in pairwise(schedule.starts.tolist()):
        batch = entries[start:stop]
        now = before[start:stop] = ratings[batch]
        surprise = 1 - np.asarray(expected_score(now[..., :1], now[..., 1:]))
        np.add.at(ratings, batch, 250 / (counts[batch] + 5) ** 0.4 * surprise * (1, -1))
        np.add.at(counts, batch, 1)
    return np.asarray(expected_score(*before.mean(axis=1).T))


def by_past_year(schedule: Schedule, rows: np.ndarray, literal: bool) -> tuple[Floats, Floats]:
    """For the chosen rows: chapter 3's iid model and chapter 4's, on the previous 52 weeks."""
    fits = _past_year_fits(schedule)
    iid, gaussian = np.full((2, len(rows)), np.nan)
    for format, has_format in schedule.formats.items():
        chosen = rows & has_format
        steady, varying = (
            [_pulled(side[chosen], 0 if literal else prior) for side in fits] for prior in _PRIORS
        )
        iid[chosen] = match_probability(*mean_serve_chances(steady[0], steady[1]), format)
        gaussian[chosen] = pair_chances(varying[0], varying[1], format, _STEPS)
    return iid[rows], gaussian[rows]


def _pulled(fits: pd.DataFrame, prior: float) -> pd.DataFrame:
    """The means with `prior` more matches at the field's level."""
    own = fits["n"] / np.maximum(fits["n"] + prior, 1)
    return fits.assign(
        serve_mean=own * fits["serve_mean"] + (1 - own) * (1 - fits["field_return"]),
        return_mean=own * fits["return_mean"] + (1 - own) * fits["field_return"],
    )


def _past_year_fits(schedule: Schedule) -> list[pd.DataFrame]:
    """What `fit_players` would give each winner and loser, for all weeks at once."""
    serve = schedule.both("serve_won") / schedule.both("serve_points")
    day, players = np.repeat(schedule.day, 2).astype(np.int64), schedule.players.ravel()
    _, field_mean, field_sd = _past_year(np.zeros_like(players), day, serve.ravel())
    # Before any statistics exist, everyone has the same fit and every match is even.
    columns = {"field_return": 1 - np.nan_to_num(field_mean, nan=0.5)}
    for side, shares in {"serve": serve, "return": 1 - serve[:, ::-1]}.items():
        columns["n"], mean, sd = _past_year(players, day, shares.ravel())
        columns[f"{side}_mean"] = np.nan_to_num(mean).clip(0, 1)
        columns[f"{side}_sd"] = np.where(columns["n"] > 1, sd, np.nan_to_num(field_sd))
    fits = pd.DataFrame(columns)
    return [fits.iloc[side::2].reset_index(drop=True) for side in (0, 1)]


def _past_year(group: Integers, day: Integers, values: Floats) -> tuple[Floats, Floats, Floats]:
    """The count, mean and deviation of each row's group over the 52 weeks before its own."""
    key = group * (np.ptp(day) + 2 * YEAR.days) + day
    order = np.argsort(key, kind="stable")
    powers = pd.DataFrame(np.nan_to_num(np.c_[~np.isnan(values), values, values**2])[order])
    # Sums start afresh for each group, so that not even rounding depends on later matches.
    by_group = group[order]
    earlier = powers.groupby(by_group).cumsum().groupby(by_group).shift(fill_value=0).to_numpy()
    until, since = (np.searchsorted(key[order], key[order] - back) for back in (0, YEAR.days))
    sums = np.empty_like(earlier)
    sums[order] = earlier[until] - earlier[since]
    n, total, squares = sums.T
    mean = total / np.where(n > 0, n, np.nan)
    return n, mean, np.sqrt(np.maximum(squares - total * mean, 0) / np.where(n > 1, n - 1, np.nan))
