"""Chapter 4's model against real matches: set scores, and players with few matches."""

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Floats
from tennis_markov.forecast.baselines import past_year_fits
from tennis_markov.forecast.schedule import Schedule
from tennis_markov.players.head_to_head import mean_serve_chances, pair_means
from tennis_markov.players.parameters import Fits
from tennis_markov.scoring.probabilities import match_probability, straight_sets
from tennis_markov.study.new_data.estimates import mean_of, table_of

_STEPS = 32
_FEW = {"1 to 4": (1, 4), "5 to 9": (5, 9), "10 to 19": (10, 19)}
_MANY = 30


def model_checks(matches: pd.DataFrame, tour: str) -> pd.DataFrame:
    """The literal models on the backtest's matches: straight sets, and players with few matches."""
    schedule = Schedule(matches)
    fits, n = past_year_fits(schedule)
    rated = (
        schedule.scored & (schedule.matches["season"] > schedule.matches["season"].min()).to_numpy()
    )
    rows: list[tuple[object, ...]] = []
    chance = np.full(len(rated), np.nan)
    for format, has_format in schedule.formats.items():
        if not (chosen := rated & has_format).any():
            continue
        a, b = (Fits._make(x[chosen, side] for x in fits) for side in (0, 1))
        chance[chosen], gaussian = pair_means(
            a, b, [match_probability, straight_sets], format, _STEPS
        )
        straight, events = schedule.straight[chosen], schedule.matches["event_id"][chosen]
        for model, forecast in (
            ("gaussian", gaussian),
            ("iid", straight_sets(*mean_serve_chances(a, b), format)),
        ):
            rows.append(
                (
                    "straight sets",
                    f"best of {format.best_of}",
                    model,
                    *_against(straight, forecast, events),
                )
            )
    for label, (fewest, most) in _FEW.items():
        row, side = np.nonzero(rated[:, None] & (n >= fewest) & (n <= most) & (n[:, ::-1] >= _MANY))
        forecast = np.where(side == 0, chance[row], 1 - chance[row])
        events = schedule.matches["event_id"].iloc[row]
        rows.append(
            (
                f"wins against a player of {_MANY} matches or more",
                f"{label} matches",
                "gaussian",
                *_against(1.0 * (side == 0), forecast, events),
            )
        )
    return table_of(rows, "test", "group", "model", "forecast", "observed").assign(tour=tour)


def _against(happened: Floats, forecast: Floats, events: pd.Series) -> tuple[float, ...]:
    """The two means, and by how much the forecast is too high."""
    known = ~np.isnan(happened)
    return (
        forecast[known].mean(),
        happened[known].mean(),
        *mean_of((forecast - happened)[known], events[known]),
    )
