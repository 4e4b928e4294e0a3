"""tennis-markov backtest"""

from argparse import Namespace

import pandas as pd

from tennis_markov.commands import data
from tennis_markov.commands.output import Answer
from tennis_markov.forecast import metrics
from tennis_markov.forecast.backtest import backtest
from tennis_markov.matches.sources import FIRST_SEASON_WITH_STATISTICS

_SCORES = {"log_loss": ".4f", "brier": ".4f", "accuracy": ".3f", "slope": ".2f", "over_elo": "+.4f"}


def run(options: Namespace) -> Answer:
    seasons = options.season or []
    # Elo never forgets, so learn from the same seasons as the workflow does.
    learned = [*seasons, *range(FIRST_SEASON_WITH_STATISTICS, min(max(seasons, default=0), 9999))]
    first = max(options.first, min(seasons, default=0))
    rows = backtest(data.load(options, learned, earlier=0), first)
    if seasons:
        rows = rows[rows["season"].isin(seasons)]
    summary = metrics.summarise(rows)
    shown = summary[["model"]].copy()
    for name, digits in _SCORES.items():
        margins = summary[f"{name}_high"] - summary[name]
        shown[name] = [
            _with_margin(value, margin, digits)
            for value, margin in zip(summary[name], margins, strict=True)
        ]
    title = f"Forecasts of {len(rows):,} matches from {rows['season'].min()} on"
    notes = [
        "Margins are 95% intervals, clustered by event. Lower log loss and Brier are better.",
        "A slope above 1 means too timid. Over elo is the log loss less Elo's on the same matches.",
    ]
    plot = ("calibration", metrics.calibration(rows))
    return Answer(title, rows.drop(columns="event_id"), {"": shown}, {}, plot, notes)


def _with_margin(value: float, margin: float, digits: str) -> str:
    if pd.isna(value):
        return "undefined"
    return f"{value:{digits}}" + ("" if pd.isna(margin) else f" ±{margin:{digits.lstrip('+')}}")
