"""Chapter 4's model against real matches: set scores, and players with few matches."""

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Floats
from tennis_markov.forecast.baselines import past_year_fits, sides
from tennis_markov.forecast.schedule import Schedule
from tennis_markov.players.head_to_head import mean_serve_chances, pair_means
from tennis_markov.scoring.probabilities import match_probability, straight_sets
from tennis_markov.study.new_data.estimates import mean_of, table_of

_STEPS = 32
_FEW = {"1 to 4": (1, 4), "5 to 9": (5, 9), "10 to 19": (10, 19)}
_MANY = 30


def model_checks(matches: pd.DataFrame, tour: str) -> pd.DataFrame:
    """The literal models on the backtest's matches: straight sets, and players with few matches."""
    schedule = Schedule(matches)
    seasons = schedule.matches["season"]
    rated = schedule.scored & (seasons > seasons.min()).to_numpy()
    fits, n = past_year_fits(schedule, rated)
    straight, events = schedule.straight[rated], schedule.matches["event_id"][rated]
    rows: list[tuple[object, ...]] = []
    chance = np.empty(len(n))
    for format, has_format in schedule.formats.items():
        if (chosen := has_format[rated]).any():
            a, b = sides(fits, chosen)
            chances = [match_probability, straight_sets]
            chance[chosen], gaussian = pair_means(a, b, chances, format, _STEPS)
            iid = straight_sets(*mean_serve_chances(a, b), format)
            for model, forecast in (("gaussian", gaussian), ("iid", iid)):
                excess = _against(straight[chosen], forecast, events[chosen])
                rows.append(("straight sets", f"best of {format.best_of}", model, *excess))
    for label, (fewest, most) in _FEW.items():
        row, side = np.nonzero((n >= fewest) & (n <= most) & (n[:, ::-1] >= _MANY))
        forecast = np.where(side == 0, chance[row], 1 - chance[row])
        excess = _against(np.where(side == 0, 1.0, 0.0), forecast, events.iloc[row])
        test = f"wins against a player of {_MANY} matches or more"
        rows.append((test, f"{label} matches", "gaussian", *excess))
    return table_of(rows, "test", "group", "model", "forecast", "observed").assign(tour=tour)


def _against(happened: Floats, forecast: Floats, events: pd.Series) -> tuple[float, ...]:
    """The two means, and by how much the forecast is too high."""
    known = ~np.isnan(happened)
    return (
        forecast[known].mean(),
        happened[known].mean(),
        *mean_of((forecast - happened)[known], events[known]),
    )
