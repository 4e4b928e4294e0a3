"""Fit the dynamic model to the league that it is given, from earlier matches alone.

Three things differ between leagues: which settings suit the filter, how far a lead in rating can
be trusted, and how much form varies from match to match. Each starts at the ATP tour's value.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from tennis_markov.core.arrays import Flags, Floats, Integers
from tennis_markov.forecast import form
from tennis_markov.forecast.careers import USUAL_LEVEL
from tennis_markov.forecast.fitted import fitted
from tennis_markov.forecast.predictors import Profile
from tennis_markov.scoring.formats import Format
from tennis_markov.scoring.probabilities import match_probability, straight_sets

# The spread of newcomers' skills in an amateur league, as multiples of the tour's.
_WIDTHS = (2.0, 4.0)
_SLOPE_DOUBT, _FLATTEST = 0.25, 0.1
_TOUR_SPREAD, _SPREAD_PRIOR_MATCHES = 0.08, 200
_SPREADS = np.linspace(0, 0.2, 6)
_TYPICAL_SERVE, _SERVES = 0.62, np.linspace(0.5, 0.74, 13)
# The league is refitted whenever its matches have grown by this much, on the later half of them.
_GROWTH, _FEWEST_NEW = 0.1, 10
# A tour is refitted more often than that, and a huge league at each hundredth.
_MOST_NEW, _LEAST_GROWTH = 500, 0.01
# Tennis changes, so a slope or a spread rests on no more than this many of the latest matches.
_MOST_MATCHES = 7000
# A score counts half after this many later matches, which on tour is from one Slam to the next.
_HALF_LIFE = 625
Curves = Sequence[tuple[Floats, Floats]]


class League(NamedTuple):
    # An index into the profiles.
    profile: int = 0
    # The factor on the log odds.
    slope: float = 1.0
    # The deviation of the difference between the two serve chances, in three sets and in five.
    spread: float = _TOUR_SPREAD
    long_spread: float = _TOUR_SPREAD
    # What to add to the chance on serve, where only the tiebreaks show how strong serves are.
    serve_shift: float = 0.0


class Record(NamedTuple):
    """The matches to fit to, in order of play."""

    # The winner's log odds before each match, in a row for each profile.
    log_odds: Floats
    best_of: Integers
    # 1 if the loser won no set, 0 if he did, and NaN without a score in sets.
    straight: Floats
    tiebreak: Flags
    # The mean of the two serve shares, per hundred; NaN without statistics.
    serve: Floats


def profiles() -> list[Profile]:
    """Settings that may suit a league. A later one must gain more before it is believed."""
    known = dict(fitted()["dynamic"])
    tour = known.pop("tour")
    spreads = ("ranked_spread", "unranked_spread")
    wider = [tour | {name: width * tour[name] for name in spreads} for width in _WIDTHS]
    return [Profile.of(values) for values in (tour, *wider, *known.values())]


def refits(seen: Integers) -> Iterator[tuple[int, int]]:
    """Each batch before which the league is refitted, with how many matches had been seen."""
    due = _FEWEST_NEW
    while (batch := int(np.searchsorted(seen, due))) < len(seen):
        yield batch, int(seen[batch])
        most = max(_MOST_NEW, seen[batch] * _LEAST_GROWTH)
        due = int(seen[batch] + np.clip(seen[batch] * _GROWTH, _FEWEST_NEW, most))


def recent(seen: int) -> slice:
    return slice(max(seen // 2, seen - _MOST_MATCHES), seen)


def fit_league(record: Record, seen: int) -> League:
    fits = [fit_slope(z[recent(seen)]) for z in record.log_odds]
    best = int(np.argmin([loss + place for place, (_, loss) in enumerate(fits)]))
    slope = fits[best][0]
    known = np.flatnonzero(~np.isnan(record.straight[seen // 2 : seen])) + seen // 2
    shares = record.serve[recent(seen)]
    counted = shares[~np.isnan(shares)]
    serve = round(counted.mean()) / 100 if counted.size else _TYPICAL_SERVE
    short, long = (known[record.best_of[known] == x][-_MOST_MATCHES:] for x in (3, 5))
    lead, long_lead = (np.abs(slope * record.log_odds[best, rows]) for rows in (short, long))
    spread = _fit_spread(
        lead, _straight_sets(3, serve), record.straight[short], _recency(short, seen), _TOUR_SPREAD
    )
    long_spread = _fit_spread(
        long_lead, _straight_sets(5, serve), record.straight[long], _recency(long, seen), spread
    )
    shift = (
        0.0 if counted.size or not short.size else _fit_shift(lead, record.tiebreak[short], spread)
    )
    return League(best, slope, spread, long_spread, shift)


def fit_slope(winners_log_odds: Floats) -> tuple[float, float]:
    """The most probable factor on the log odds, with a prior at 1; and the loss that it leaves."""
    z, slope, prior = winners_log_odds, 1.0, _SLOPE_DOUBT**-2
    squares = z * z
    for _ in range(30):
        lose = form.logistic(-slope * z)
        step = (z @ lose - prior * (slope - 1)) / (squares @ (lose * (1 - lose)) + prior)
        slope = max(slope + float(np.clip(step, -0.5, 0.5)), _FLATTEST)
        if abs(step) < 1e-9:
            break
    loss = -float(np.log(form.logistic(slope * z)).sum())
    return slope, loss + prior * (slope - 1) ** 2 / 2


def _recency(rows: Integers, seen: int) -> Floats:
    return 0.5 ** ((seen - rows) / _HALF_LIFE)


def _fit_spread(
    lead: Floats, curves: Curves, straight: Floats, recency: Floats, prior: float
) -> float:
    """The spread at which as many matches would end in straight sets as did."""
    if not len(lead):
        return prior
    expected = [np.interp(lead, *curve) @ recency for curve in curves]
    variance = np.interp(straight @ recency, np.maximum.accumulate(expected), _SPREADS**2)
    weight = len(lead) / (len(lead) + _SPREAD_PRIOR_MATCHES)
    return float(np.sqrt(weight * variance + (1 - weight) * prior**2))


def _fit_shift(lead: Floats, tiebreak: Flags, spread: float) -> float:
    """The chance on serve at which as many matches would have a tiebreak as did, less the usual."""
    expected = [np.interp(lead, *curve).sum() for curve in _tiebreaks(round(spread, 2))]
    serve = np.interp(tiebreak.sum(), np.maximum.accumulate(expected), _SERVES)
    return float(serve - USUAL_LEVEL / 100) * len(lead) / (len(lead) + _SPREAD_PRIOR_MATCHES)


@cache
def _tiebreaks(spread: float) -> Curves:
    """For each chance on serve, that of a tiebreak in three sets by the favourite's log odds."""
    days = form.varying(_SERVES[:, None], np.linspace(0, 0.5, 26), np.array(spread))
    wins, _, _, tiebreak = np.moveaxis(days.in_brief(Format()), -1, 0)
    return list(zip(form.log_odds(wins), tiebreak, strict=True))


@cache
def _straight_sets(best_of: int, serve: float) -> Curves:
    """For each spread, the chance of straight sets by the favourite's log odds."""
    format = Format(best_of)
    days = form.varying(np.array(serve), np.linspace(0, 0.6, 61), _SPREADS[:, None])
    straight = straight_sets(days.p_a, days.p_b, format) @ days.weights
    lead = form.log_odds(match_probability(days.p_a, days.p_b, format) @ days.weights)
    return list(zip(lead, straight, strict=True))
