"""Do chapter 6's rankings predict? Each is tested beside naive rankings."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.interpolate import CubicSpline

from tennis_markov.core.arrays import Floats
from tennis_markov.matches.schema import SIDES
from tennis_markov.players.head_to_head import win_matrix
from tennis_markov.study.new_data.dated_ranks import FIELDS, MODELS, NAIVE, Ranked, dated_ranks
from tennis_markov.study.new_data.estimates import mean_of, slope_of, table_of

Rows = Iterator[tuple[object, ...]]
_METHODS = (*MODELS, *NAIVE)
# As in Figures 6.2-6.7.
_TREND_DATES, _DEGREE = 11, 5
# Ten times the error of a pair's odds, so that no cycle is made of that error.
_CLEAR_FAVOURITE = 0.501


def rankings(matches: pd.DataFrame, tour: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Who wins until the next date and where ranks go in a year; then trends and transitivity."""
    history = list(dated_ranks(matches))
    rows = [
        (test, field, method, *estimate)
        for measure in (picking, moving)
        for field in FIELDS
        for test, method, *estimate in measure(history, field)
    ]
    others = table_of([*projecting(history), _transitivity(history)], "test")
    return table_of(rows, "test", "field", "method").assign(tour=tour), others.assign(tour=tour)


def picking(history: list[Ranked], field: int) -> Rows:
    """The share of matches that the better rank wins. Equal ranks count a half."""
    tables = []
    for day, by_field, _, coming, _ in history:
        ranks = by_field[field]
        winner, loser = (ranks.index.get_indexer(coming[f"{side}_id"]) for side in SIDES)
        both, values = (winner >= 0) & (loser >= 0), ranks.to_numpy()
        right = (1 + np.sign(values[loser[both]] - values[winner[both]])) / 2
        tables.append(np.c_[right, np.full(len(right), day.year)])
    picks = pd.DataFrame(np.concatenate(tables), columns=[*ranks.columns, "season"])
    for method in ("official", *_METHODS):
        yield "winners picked", method, *mean_of(picks[method], picks["season"])
    for method in _METHODS:
        gain = mean_of(picks[method] - picks["official"], picks["season"])
        yield "winners picked, less the official rank's", method, *gain


def moving(history: list[Ranked], field: int) -> Rows:
    """The slope of the logarithm of next year's rank on a method's, given this year's."""
    moves = pd.concat(
        x.ranks[field].assign(later=x.later, season=x.day.year)
        for x in history
        if x.later is not None
    )
    yield (
        "share with no rank a year later",
        "official",
        *mean_of(moves["later"].isna(), moves["season"]),
    )
    moves = moves.dropna()
    logs = np.log(moves)
    for method in _METHODS:
        slope = slope_of(logs["later"], logs[method], logs["official"], moves["season"])
        yield "share of the gap closed in a year", method, *slope


def projecting(history: list[Ranked]) -> Rows:
    """§6.2.3's curves, carried on to the next date: places of error, less the last rank's."""
    field = min(FIELDS)
    ranks = pd.DataFrame([x.ranks[field]["matrix"] for x in history]).to_numpy(float)
    years = np.array([x.day.toordinal() / 365 for x in history])
    errors, seasons = [], []
    for now in range(_TREND_DATES, len(history)):
        window = ranks[now - _TREND_DATES : now + 1]
        window = window[:, np.isfinite(window).all(axis=0)]
        if window.size:
            past, actual = window[:-1], window[-1]
            when = years[now - _TREND_DATES : now] - years[now]
            polynomial = np.polynomial.polynomial.polyfit(when, past, _DEGREE)[0]
            guesses = np.clip([CubicSpline(when, past)(0), polynomial], 1, field)
            errors.append(np.abs(guesses - actual) - np.abs(past[-1] - actual))
            seasons += [history[now].day.year] * len(actual)
    for name, excess in zip(("spline", "polynomial"), np.hstack(errors), strict=True):
        yield f"{name} trend", *mean_of(excess, seasons)


def _transitivity(history: list[Ranked]) -> tuple[object, ...]:
    """At the last date of each season, among the top 128."""
    fits = {x.day.year: x.fits for x in history}
    return "cycles", *mean_of([share_of_cycles(win_matrix(x)) for x in fits.values()])


def share_of_cycles(wins: Floats) -> float:
    """Of all triples of players, those in which A is favoured over B, B over C and C over A."""
    favoured, n = (wins > _CLEAR_FAVOURITE).astype(float), len(wins)
    cycles = np.trace(favoured @ favoured @ favoured) / 3
    return float(cycles / (n * (n - 1) * (n - 2) / 6))
