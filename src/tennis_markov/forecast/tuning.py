"""Fit the models' settings, and weigh each idea, on seasons up to 2018 only."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
import pandas as pd
from scipy.optimize import minimize

from tennis_markov.core.arrays import Flags, Floats
from tennis_markov.forecast.baselines import by_rank
from tennis_markov.forecast.dynamic import DynamicModel
from tennis_markov.forecast.fitted import fitted
from tennis_markov.forecast.form import log_odds, logistic
from tennis_markov.forecast.kalman import Settings
from tennis_markov.forecast.metrics import calibration_slope, log_losses
from tennis_markov.forecast.predictors import PREDICTORS, Profile
from tennis_markov.matches.select.samples import lower_tier

FIRST_SCORED, LAST_SEASON = 1993, 2018
# A predictor is fitted up to each of these seasons, and judged on the rest.
_CUTS = (2010, 2014)
# Setting these to zero removes the idea.
IDEAS = {
    "official rank as a start and a pull": ("rank_slope", "rank_pull"),
    "growth and decline with age": ("ageing", "youth"),
    "form": ("form_spread",),
    "clay and grass skills": ("clay_spread", "grass_spread"),
    "indoor skill": ("indoor_spread",),
    "a lead in doubt counts for less": ("doubt",),
    "drift by time elapsed": ("yearly_drift",),
    **{predictor.words: (predictor.name,) for predictor in PREDICTORS},
}
_NUDGE, _RIDGE, _NEWTON_STEPS = 1e-4, 5.0, 4
Values = Mapping[str, float]


class _Training:
    """The scored matches of the fitted seasons."""

    def __init__(self, matches: pd.DataFrame) -> None:
        self.model = DynamicModel(matches[matches["season"] <= LAST_SEASON])
        seasons = self.model.schedule.matches["season"].to_numpy()
        self.rows = self.model.schedule.scored & (seasons >= FIRST_SCORED)
        self.seasons = seasons[self.rows]

    def log_odds(self, values: Values) -> Floats:
        return self.model.log_odds(Profile.of(values), self.rows)

    def slopes(self, values: Values, names: Sequence[str]) -> Floats:
        """How each match's log odds change with each of these values."""
        nudged = [self.log_odds({**values, x: values[x] + _NUDGE}) for x in names]
        return (np.array(nudged) - self.log_odds(values)).T / _NUDGE

    def fit(self, start: Values, free: Sequence[str], steps: int) -> tuple[Values, float]:
        """Maximum likelihood by Fisher scoring, in a trust region; and the log loss there."""

        def values(point: Sequence[float]) -> Values:
            return {**start, **dict(zip(free, map(float, point), strict=True))}

        @lru_cache(maxsize=1)
        def derivatives(point: tuple[float, ...]) -> tuple[Floats, Floats]:
            p, slopes = logistic(self.log_odds(values(point))), self.slopes(values(point), free).T
            return slopes @ (p - 1), (slopes * p * (1 - p)) @ slopes.T

        result = minimize(
            lambda point: log_losses(logistic(self.log_odds(values(point)))).sum(),
            np.array([start[name] for name in free]),
            jac=lambda point: derivatives(tuple(point))[0],
            hess=lambda point: derivatives(tuple(point))[1],
            method="trust-exact",
            options={"maxiter": steps, "gtol": 1.0, "max_trust_radius": 2.0},
        )
        return values(result.x), float(result.fun / self.rows.sum())

    def carry_over(self, values: Values) -> dict[str, float]:
        """The log loss that each predictor saves in later seasons, at the better of the cuts.

        The refits take the log odds to be linear in the values, as they nearly are close by.
        """
        names = list(values)
        z, slopes = self.log_odds(values), self.slopes(values, names)

        def later_loss(z: Floats, slopes: Floats) -> Floats:
            return np.array([_held_out(z, slopes, self.seasons <= cut) for cut in _CUTS])

        with_all, gains = later_loss(z, slopes), {}
        for name, *_ in PREDICTORS:
            column = names.index(name)
            without = z - values[name] * slopes[:, column]
            saved = later_loss(without, np.delete(slopes, column, axis=1)) - with_all
            gains[name] = float(saved.max())
        return gains

    def fit_lasting(self, start: Values, fixed: Sequence[str], steps: int) -> Values:
        """Fit everything, drop each predictor that does not carry over, and fit the rest again."""
        free = [name for name in start if name not in fixed]
        everything, _ = self.fit(start, free, steps)
        dropped = [name for name, gain in self.carry_over(everything).items() if gain <= 0]
        rest = {name: value for name, value in everything.items() if name not in dropped}
        return self.fit(rest, [name for name in free if name not in dropped], steps)[0]


def fit_settings(matches: pd.DataFrame, wta: pd.DataFrame) -> str:
    """The text of fitted.json, from the ATP's matches of all tiers and the WTA's."""
    tour = _Training(matches[~lower_tier(matches)])
    rank_slope, _ = calibration_slope(log_odds(by_rank(tour.model.schedule, 1.0)[tour.rows]))
    blank = Settings()._asdict() | {predictor.name: 0.0 for predictor in PREDICTORS}
    first = tour.fit_lasting(blank, ["yearly_drift", "lay_off"], steps=40)
    start = {**blank, **first, "yearly_drift": 0.5}
    profiles = {
        "tour": first,
        "all tiers": _Training(matches).fit_lasting(start, [], steps=25),
        "wta": _Training(wta).fit_lasting(start, ["lay_off"], steps=25),
    }
    dynamic = {key: {n: round(x, 4) for n, x in own.items()} for key, own in profiles.items()}
    return json.dumps({"rank_slope": round(rank_slope, 4), "dynamic": dynamic}, indent=2) + "\n"


def weigh_ideas(matches: pd.DataFrame) -> pd.DataFrame:
    """How much worse the fit is without each idea in use, once the other values have adjusted."""
    training, full = _Training(matches), fitted()["dynamic"]["all tiers"]
    losses = {}
    for idea, removed in IDEAS.items():
        if removed[0] in full:
            free = [name for name in full if name not in removed]
            losses[idea] = training.fit(full | dict.fromkeys(removed, 0.0), free, steps=12)[1]
    table = pd.DataFrame({"idea": list(losses), "log_loss_without": list(losses.values())})
    with_all = log_losses(logistic(training.log_odds(full))).mean()
    return table.assign(gain=table["log_loss_without"] - with_all)


def _held_out(z: Floats, slopes: Floats, early: Flags) -> float:
    """The later matches' log loss, once the values have been moved to fit the early ones."""
    if early.all():
        return 0.0
    step, x = np.zeros(slopes.shape[1]), slopes[early]
    for _ in range(_NEWTON_STEPS):
        p = logistic(z[early] + x @ step)
        information = (x.T * p * (1 - p)) @ x + _RIDGE * np.eye(len(step))
        step += np.linalg.solve(information, x.T @ (1 - p) - _RIDGE * step)
    return float(log_losses(logistic(z + slopes @ step))[~early].mean())
