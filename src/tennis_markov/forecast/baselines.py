"""The models to beat. Each gives every match's winner a probability from earlier matches only."""

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Flags, Floats, Integers
from tennis_markov.forecast import form, league
from tennis_markov.forecast.elo import expected_score, run_elo
from tennis_markov.forecast.schedule import Schedule
from tennis_markov.matches.select.timeline import YEAR_DAYS
from tennis_markov.players.head_to_head import mean_serve_chances, pair_chances
from tennis_markov.players.parameters import Fits
from tennis_markov.scoring.probabilities import match_probability

_UNRANKED = 1500
# Imagined average matches for iid and gaussian: the best of 0, 1, 2, 4... 32 on 1993-2006.
_PRIORS = (32, 1)
# Good to 1e-4 for the fits that a year of matches gives.
_STEPS = 64


def by_rank(schedule: Schedule, slope: float) -> Floats:
    """Logistic in the logarithm of the official rank."""
    ranks = np.where(schedule.both("rank") >= 1, schedule.both("rank"), _UNRANKED)
    return 1 / (1 + (ranks[:, 0] / ranks[:, 1]) ** slope)


def by_elo(schedule: Schedule) -> Floats:
    """The mean of an overall and a surface rating, each with K = 250 / (matches + 5)^0.4.

    Its log odds are scaled by the slope that has fitted the earlier matches best.
    """
    size, surface = len(schedule.names), pd.factorize(schedule.matches["surface"])[0]
    rated = (schedule.players, schedule.players + size * surface[:, None])
    before = np.mean([run_elo(players, schedule.starts, 250, 0.4)[0] for players in rated], axis=0)
    z, slopes = form.log_odds(expected_score(*before.T)), np.ones(len(before))
    for batch, seen in league.refits(schedule.seen):
        slopes[schedule.starts[batch] :] = league.fit_slope(
            z[schedule.scored][league.recent(seen)]
        )[0]
    return form.logistic(slopes * z)


def by_odds(schedule: Schedule) -> Floats:
    """The bookmakers' chance, with their margin taken from both sides in proportion."""
    odds = schedule.matches.reindex(columns=["winner_odds", "loser_odds"]).to_numpy(float)
    odds = np.where(odds > 1, odds, np.nan)
    return odds[:, 1] / odds.sum(axis=1)


def by_past_year(schedule: Schedule, rows: Flags, literal: bool) -> tuple[Floats, Floats]:
    """For the chosen rows: chapter 3's iid model and chapter 4's, on the previous 52 weeks."""
    fits, n = past_year_fits(schedule)
    steady, varying = (_pulled(fits, n, 0 if literal else prior) for prior in _PRIORS)
    iid, gaussian = np.full((2, len(rows)), np.nan)
    for format, has_format in schedule.formats.items():
        chosen = rows & has_format
        (a, b), (c, d) = (
            [Fits(*(x[chosen, i] for x in both)) for i in (0, 1)] for both in (steady, varying)
        )
        iid[chosen] = match_probability(*mean_serve_chances(a, b), format)
        gaussian[chosen] = pair_chances(c, d, format, _STEPS)
    return iid[rows], gaussian[rows]


def _pulled(fits: Fits, n: Floats, prior: float) -> Fits:
    """The means with `prior` more matches at the field's level."""
    own = n / np.maximum(n + prior, 1)
    return fits._replace(
        serve_mean=own * fits.serve_mean + (1 - own) * (1 - fits.field_return),
        return_mean=own * fits.return_mean + (1 - own) * fits.field_return,
    )


def past_year_fits(schedule: Schedule) -> tuple[Fits, Floats]:
    """What `fit_players` would give each winner and loser, and from how many matches."""
    serve, players = schedule.both("serve_won") / schedule.both("serve_points"), schedule.players
    # The fits ignore the opponent, so the lower tiers would flatter those who play in them.
    serve[schedule.lower] = np.nan
    _, field_mean, field_sd = _past_year(schedule, np.zeros_like(players), serve)
    columns = []
    for shares in (serve, 1 - serve[:, ::-1]):
        n, mean, sd = _past_year(schedule, players, shares)
        columns += [np.nan_to_num(mean).clip(0, 1), np.where(n > 1, sd, np.nan_to_num(field_sd))]
    # Before any statistics exist, everyone has the same fit and every match is even.
    return Fits._make([*columns, 1 - np.nan_to_num(field_mean, nan=0.5)]), n


def _past_year(
    schedule: Schedule, group: Integers, values: Floats
) -> tuple[Floats, Floats, Floats]:
    """The count, mean and deviation of each row's group, in the 52 weeks before it began."""
    begun, _, known = (np.repeat(days, 2) for days in schedule.timeline)
    by_group, flat = group.ravel(), values.ravel()
    powers = np.nan_to_num(np.c_[~np.isnan(flat), flat, flat**2])
    offset = by_group * (known.max() - begun.min() + 2 * YEAR_DAYS)

    def total(days: Floats, until: Floats) -> Floats:
        order = np.argsort(offset + days, kind="stable")
        # Sums start afresh for each group, so that not even rounding depends on later matches.
        running = pd.DataFrame(powers[order]).groupby(by_group[order]).cumsum().to_numpy()
        last = np.searchsorted((offset + days)[order], offset + until) - 1
        return np.asarray(
            running[last] * ((last >= 0) & (by_group[order][last] == by_group))[:, None]
        )

    n, sums, squares = (total(known, begun) - total(begun, begun - YEAR_DAYS)).T.reshape(3, -1, 2)
    mean = sums / np.where(n > 0, n, np.nan)
    return n, mean, np.sqrt(np.maximum(squares - sums * mean, 0) / np.where(n > 1, n - 1, np.nan))
