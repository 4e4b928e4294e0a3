"""Matches as the arrays that the filter reads."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Flags, Floats, Integers
from tennis_markov.core.grouping import combinations, smallest
from tennis_markov.forecast.schedule import Schedule
from tennis_markov.matches.schema import SIDES
from tennis_markov.matches.select.samples import is_indoor
from tennis_markov.matches.select.timeline import monday

# p(1 − p) for a tour server, in squared points per hundred.
_POINT_VARIANCE = 2300.0
# For a match without statistics: tour averages that turn its games into points.
_MARGIN_PER_GAME_SHARE, _POINTS_PER_GAME, _GAMES_PER_SET = 55.0, 6.3, 8.0
# A smaller total counts sets or goals, and says little more than who won.
_FEWEST_GAMES, _MOST_GAMES = 6, 60
_AGES = (15, 42)
_LONGEST_BREAK = 63
NO_SURFACE = 3
# The tour's usual mix of hard, clay and grass.
USUAL_MIX = np.array([0.57, 0.33, 0.10])
DIRECT, QUALIFIED, QUALIFIED_EARLIER = range(3)


class Rows(NamedTuple):
    """Matches in schedule order. Arrays with two columns have the winner's first."""

    starts: Integers
    week: Floats
    surface: Integers
    # An unnamed surface is played as hard, but says nothing of who is a specialist.
    has_surface: Flags
    indoor: Flags
    venue: Integers
    players: Integers
    # Numbers each pairing of a player with a venue.
    visit: Integers
    log_rank: Floats
    age: Floats
    entry: Integers
    # The winner's serve share less the loser's; NaN if only the winner is known.
    margin: Floats
    # NaN for a row that only asks for ratings.
    margin_variance: Floats
    # The mean of the two serve shares, or NaN without statistics.
    serve: Floats
    # Whether the lower tiers are on record at this time.
    all_tiers: Flags


class Places(NamedTuple):
    """How the rows number venues, each an event on a surface, and players' visits to them."""

    venues: pd.MultiIndex
    visits: pd.Index

    def visit_keys(self, players: Integers, venue: Integers | int) -> Integers:
        return players * (len(self.venues) + 1) + venue


def match_rows(schedule: Schedule) -> tuple[Rows, Places]:
    matches, points = schedule.matches, schedule.both("serve_points")
    shares = 100 * schedule.both("serve_won") / points
    margin, variance = shares[:, 0] - shares[:, 1], _POINT_VARIANCE * (1 / points).sum(axis=1)
    won, lost = schedule.both("score").T
    scored, uncounted = won + lost >= _FEWEST_GAMES, np.isnan(margin)
    games = np.where(scored, won + lost, _GAMES_PER_SET * matches["best_of"].fillna(3).clip(1, 5))
    margin[uncounted] = np.where(scored, _MARGIN_PER_GAME_SHARE * (won - lost) / games, np.nan)[
        uncounted
    ]
    variance[uncounted] = (4 * _POINT_VARIANCE / (_POINTS_PER_GAME * games.clip(max=_MOST_GAMES)))[
        uncounted
    ]

    event, titles = pd.factorize(matches["event"])
    venue, keys = pd.factorize(event * 3 + schedule.surface)
    places = Places(pd.MultiIndex.from_arrays([titles[keys // 3], keys % 3]), pd.Index([]))
    visit, visits = pd.factorize(places.visit_keys(schedule.players, venue[:, None]).ravel())
    week = monday(schedule.timeline.likely)
    rows = Rows(
        starts=schedule.starts,
        week=week,
        surface=schedule.surface,
        has_surface=np.asarray(matches["surface"] != ""),
        indoor=is_indoor(matches),
        venue=venue,
        players=schedule.players,
        visit=visit.reshape(-1, 2),
        log_rank=log_ranks(schedule.both("rank")),
        age=usual_ages(schedule.both("age")),
        entry=_entries(schedule),
        margin=margin,
        margin_variance=variance,
        serve=shares.mean(axis=1),
        all_tiers=has_all_tiers(schedule, week),
    )
    return fresh(rows), places._replace(visits=pd.Index(visits))


def has_all_tiers(schedule: Schedule, weeks: Floats) -> Flags:
    """Whether the lower tiers have matches shortly before each of these weeks."""
    days = np.r_[-np.inf, schedule.timeline.likely[schedule.matches["level"] == "lower"]]
    return weeks - days[np.searchsorted(days, weeks) - 1] < _LONGEST_BREAK


def fresh(rows: Rows) -> Rows:
    """Fresh arrays all have one Numba type, so the filter is compiled once."""
    return Rows._make(np.array(column, order="C") for column in rows)


def extended(earlier: np.ndarray, blank: np.ndarray) -> np.ndarray:
    """A copy of the earlier entries, and then blank ones for anyone new."""
    return np.concatenate([earlier, blank[len(earlier) :]])


def log_ranks(ranks: Floats) -> Floats:
    return np.log(np.where(ranks >= 1, ranks, np.nan))


def usual_ages(ages: Floats) -> Floats:
    """The effect of age is known only for the ages that the tour has."""
    return ages.clip(*_AGES)


def _entries(schedule: Schedule) -> Integers:
    entries = np.full(schedule.players.shape, DIRECT)
    row, side = np.nonzero(np.column_stack([schedule.matches[f"{x}_entry"] == "Q" for x in SIDES]))
    event = pd.factorize(schedule.matches["event_id"].iloc[row])[0]
    run, _ = combinations(event, schedule.players[row, side])
    entries[row, side] = np.where(row == smallest(run, row)[run], QUALIFIED, QUALIFIED_EARLIER)
    return entries
