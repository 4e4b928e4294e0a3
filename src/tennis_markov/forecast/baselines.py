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
_MORE_THAN_ANY_DAY = 2.0**23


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
    fits, n = past_year_fits(schedule, rows)
    steady, varying = (_pulled(fits, n, 0 if literal else prior) for prior in _PRIORS)
    iid, gaussian = np.empty((2, len(n)))
    for format, has_format in schedule.formats.items():
        chosen = has_format[rows]
        iid[chosen] = match_probability(*mean_serve_chances(*sides(steady, chosen)), format)
        gaussian[chosen] = pair_chances(*sides(varying, chosen), format, _STEPS)
    return iid, gaussian


def sides(fits: Fits, rows: Flags) -> tuple[Fits, Fits]:
    """The winners' fits and the losers', in these rows."""
    return Fits._make(x[rows, 0] for x in fits), Fits._make(x[rows, 1] for x in fits)


def _pulled(fits: Fits, n: Floats, prior: float) -> Fits:
    """The means with `prior` more matches at the field's level."""
    own = n / np.maximum(n + prior, 1)
    return fits._replace(
        serve_mean=own * fits.serve_mean + (1 - own) * (1 - fits.field_return),
        return_mean=own * fits.return_mean + (1 - own) * fits.field_return,
    )


def past_year_fits(schedule: Schedule, rows: Flags) -> tuple[Fits, Floats]:
    """What `fit_players` would give these rows' winners and losers, and from how many matches."""
    serve = schedule.both("serve_won") / schedule.both("serve_points")
    # The fits ignore the opponent, so the lower tiers would flatter those who play in them.
    counted = ~np.isnan(serve[:, 0]) & ~schedule.lower
    serve, players = serve[counted], schedule.players
    begun, _, known = (np.repeat(days[counted], 2) for days in schedule.timeline)
    today = np.repeat(schedule.timeline.earliest[rows], 2)

    def moments(group: Integers, shares: Floats) -> tuple[Floats, Floats, Floats]:
        """The count, mean and deviation of each row's group, in the 52 weeks before it began."""
        powers = np.c_[np.ones(shares.size), shares.ravel(), shares.ravel() ** 2]
        of_shares, asked = group[counted].ravel(), group[rows].ravel()
        so_far = _sums_before(powers, of_shares, known, asked, today)
        too_old = _sums_before(powers, of_shares, begun, asked, today - YEAR_DAYS)
        n, sums, squares = (so_far - too_old).T.reshape(3, -1, 2)
        mean = sums / np.where(n > 0, n, np.nan)
        variance = np.maximum(squares - sums * mean, 0) / np.where(n > 1, n - 1, np.nan)
        return n, mean, np.sqrt(variance)

    _, field_mean, field_sd = moments(np.zeros_like(players), serve)
    columns = []
    for shares in (serve, 1 - serve[:, ::-1]):
        n, mean, sd = moments(players, shares)
        columns += [np.nan_to_num(mean).clip(0, 1), np.where(n > 1, sd, np.nan_to_num(field_sd))]
    # Before any statistics exist, everyone has the same fit and every match is even.
    return Fits._make([*columns, 1 - np.nan_to_num(field_mean, nan=0.5)]), n


def _sums_before(
    values: Floats, group: Integers, day: Floats, asked: Integers, until: Floats
) -> Floats:
    """For each group that is asked about, the sums of its rows of `values` before a day."""
    key = group * _MORE_THAN_ANY_DAY + day
    order = np.argsort(key, kind="stable")
    # Sums start afresh for each group, so that not even rounding depends on later matches.
    running = pd.DataFrame(values[order]).groupby(group[order]).cumsum().to_numpy()
    count = np.searchsorted(key[order], asked * _MORE_THAN_ANY_DAY + until)
    has_any = np.r_[-1, group[order]][count] == asked
    return np.where(has_any[:, None], np.r_[np.zeros((1, 3)), running][count], 0)
