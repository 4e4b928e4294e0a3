"""Fit the models' settings, and weigh each idea, on seasons up to 2018 only."""

import json
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pandas as pd
from scipy.optimize import minimize

from tennis_markov.core.arrays import Floats
from tennis_markov.forecast import kalman
from tennis_markov.forecast.baselines import by_rank
from tennis_markov.forecast.dynamic import DynamicModel
from tennis_markov.forecast.fitted import fitted
from tennis_markov.forecast.form import log_odds, logistic
from tennis_markov.forecast.kalman import Settings
from tennis_markov.forecast.metrics import calibration_slope, log_losses
from tennis_markov.matches.select.samples import lower_tier

FIRST_SCORED, LAST_SEASON = 1993, 2018

# Setting these to zero removes the idea.
IDEAS = {
    "official rank as prior, pull and evidence": ("rank_slope", "rank_pull", "rank", "best_rank"),
    "share of the schedule on this surface": ("surface_share",),
    "qualifiers": ("qualifier", "qualifier_later"),
    "age": ("age", "ageing", "youth"),
    "form": ("form_spread",),
    "recent matches on this surface": ("surface_recent",),
    "clay and grass skills": ("clay_spread", "grass_spread"),
    "indoor skill": ("indoor_spread",),
    "serve-heavy style, and court speed": ("style", "style_speed"),
    "a lead in doubt counts for less": ("doubt",),
    "lay-offs": ("lay_off",),
    "drift by time elapsed": ("yearly_drift",),
    "experience of the venue": ("venue_experience",),
}
_NUDGE = 1e-4


def fit_settings(matches: pd.DataFrame, wta: pd.DataFrame) -> str:
    """The text of fitted.json, from the ATP's matches of all tiers and the WTA's."""
    tour = _training(matches[~lower_tier(matches)])
    rank_slope, _ = calibration_slope(log_odds(by_rank(tour[0].schedule, 1.0)[tour[1]]))
    free = [name for name in Settings._fields if name not in ("yearly_drift", "lay_off")]
    first = _fit(*tour, Settings(), free, steps=40)[0]
    start = first._replace(yearly_drift=0.5)
    settings = {
        "tour": first,
        "all tiers": _fit(*_training(matches), start, Settings._fields, steps=25)[0],
        "wta": _fit(*_training(wta), start, [*free, "yearly_drift"], steps=25)[0],
    }
    dynamic = {k: {n: round(x, 4) for n, x in s._asdict().items()} for k, s in settings.items()}
    return json.dumps({"rank_slope": round(rank_slope, 4), "dynamic": dynamic}, indent=2) + "\n"


def weigh_ideas(matches: pd.DataFrame) -> pd.DataFrame:
    """How much worse the fit is without each idea, once the other settings have adjusted."""
    model, rows = _training(matches)
    full, losses = Settings(**fitted()["dynamic"]["all tiers"]), {}
    for name, removed in IDEAS.items():
        free = [field for field in Settings._fields if field not in removed]
        start = full._replace(**dict.fromkeys(removed, 0.0))
        losses[name] = _fit(model, rows, start, free, steps=12)[1]
    table = pd.DataFrame({"idea": list(losses), "log_loss_without": list(losses.values())})
    return table.assign(
        gain=table["log_loss_without"] - log_losses(_chances(model, rows, full)).mean()
    )


def _training(matches: pd.DataFrame) -> tuple[DynamicModel, np.ndarray]:
    model = DynamicModel(matches[matches["season"] <= LAST_SEASON])
    return model, model.schedule.scored & (
        model.schedule.matches["season"] >= FIRST_SCORED
    ).to_numpy()


def _chances(model: DynamicModel, rows: np.ndarray, settings: Settings) -> Floats:
    return logistic(model.log_odds(kalman.run(settings, model.rows)[0], rows))


def _fit(
    model: DynamicModel, rows: np.ndarray, start: Settings, free: Sequence[str], steps: int
) -> tuple[Settings, float]:
    """Maximum likelihood by Fisher scoring, in a trust region."""

    def settings(values: Floats) -> Settings:
        return start._replace(**dict(zip(free, values.tolist(), strict=True)))

    def chances(values: Floats) -> Floats:
        return _chances(model, rows, settings(values))

    @lru_cache(maxsize=1)
    def derivatives(point: tuple[float, ...]) -> tuple[Floats, Floats]:
        p = chances(np.array(point))
        nudged = np.array([log_odds(chances(x)) for x in point + _NUDGE * np.eye(len(point))])
        slopes = (nudged - log_odds(p)) / _NUDGE
        return slopes @ (p - 1), (slopes * p * (1 - p)) @ slopes.T

    result = minimize(
        lambda values: log_losses(chances(values)).sum(),
        np.array([getattr(start, name) for name in free]),
        jac=lambda values: derivatives(tuple(values))[0],
        hess=lambda values: derivatives(tuple(values))[1],
        method="trust-exact",
        options={"maxiter": steps, "gtol": 1.0, "max_trust_radius": 2.0},
    )
    return settings(result.x), float(result.fun / rows.sum())
