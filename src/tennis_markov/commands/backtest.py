"""tennis-markov backtest"""

from argparse import Namespace

import pandas as pd

from tennis_markov.commands import options as given
from tennis_markov.commands.output import Answer
from tennis_markov.download.pins import FIRST_SEASON_WITH_STATISTICS
from tennis_markov.forecast import evidence, metrics
from tennis_markov.forecast.backtest import FOR_SCORING, backtest

_SCORES = {"log_loss": ".4f", "brier": ".4f", "accuracy": ".3f", "slope": ".2f", "over_elo": "+.4f"}


def run(options: Namespace) -> Answer:
    # Elo never forgets, so learn from the same seasons as the workflow does.
    warm_up = max(options.season or [0]) - FIRST_SEASON_WITH_STATISTICS
    chosen = evidence.whole_seasons(
        given.archive(options, lower_tiers=True),
        min(warm_up, 200),
        since=FIRST_SEASON_WITH_STATISTICS,
    )
    rows = backtest(chosen.history, max(options.first, chosen.window["season"].min()))
    rows = rows[rows["season"].isin(chosen.window["season"].unique())]
    shown, priced = {"": _scores(rows)}, metrics.with_odds(rows)
    if 0 < len(priced) < len(rows):
        shown[f"The {len(priced):,} matches that have odds"] = _scores(priced)
    if len(lengths := metrics.lengths(rows)):
        shown["The dynamic model's scores, with the margin of their gap"] = lengths
    title = f"Forecasts of {len(rows):,} matches from {rows['season'].min()} on"
    notes = [
        "Margins are 95% intervals, clustered by event. Lower log loss and Brier are better.",
        "A slope above 1 means too timid. Over elo is the log loss less Elo's on the same matches.",
    ]
    formats = dict.fromkeys(["forecast", "observed", "margin"], ".3f")
    # The bookmakers have a panel only on matches that they all priced.
    plot = ("calibration", metrics.calibration(priced if len(priced) else rows))
    plot_title = f"Forecasts of the {len(priced):,} matches that have odds" if len(priced) else ""
    return Answer(title, rows.drop(columns=FOR_SCORING), shown, formats, plot, notes, plot_title)


def _scores(rows: pd.DataFrame) -> pd.DataFrame:
    summary = metrics.summarise(rows)
    shown = summary[["model"]].copy()
    for name, digits in _SCORES.items():
        margins = summary[f"{name}_high"] - summary[name]
        shown[name] = [
            _with_margin(value, margin, digits)
            for value, margin in zip(summary[name], margins, strict=True)
        ]
    return shown


def _with_margin(value: float, margin: float, digits: str) -> str:
    if pd.isna(value):
        return "undefined"
    return f"{value:{digits}}" + ("" if pd.isna(margin) else f" ±{margin:{digits.lstrip('+')}}")
