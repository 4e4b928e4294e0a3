"""tennis-markov backtest"""

from argparse import Namespace

import pandas as pd

from tennis_markov.commands import options as given
from tennis_markov.commands.output import Answer, without_constant
from tennis_markov.download.pins import FIRST_SEASON_WITH_STATISTICS
from tennis_markov.forecast import evidence, metrics
from tennis_markov.forecast.backtest import FOR_SCORING, forecast_each

_SCORES = {
    "log_loss": ".4f",
    "brier": ".4f",
    "accuracy": ".3f",
    "slope": ".2f",
    "over_elo": "+.4f",
    "beside_odds": "+.2f",
}


def run(options: Namespace) -> Answer:
    # Elo never forgets, so it learns from the same seasons as in the workflow.
    seasons = options.season or [0]
    since = min(FIRST_SEASON_WITH_STATISTICS, min(seasons) - evidence.SEASONS_REMEMBERED)
    archive = given.archive(options, lower_tiers=True)
    chosen = evidence.whole_seasons(archive, min(max(seasons) - since, 200), since)
    first = max(options.first, chosen.window["season"].min())
    rows = forecast_each(chosen.history, first, literal=False, models={})
    rows = rows[rows["season"].isin(chosen.window["season"].unique())]
    shown, priced = {"": _scores(rows.drop(columns=_partly_priced(rows)))}, metrics.with_odds(rows)
    if 0 < len(priced) < len(rows):
        shown[f"The {len(priced):,} matches that have odds"] = _scores(priced)
    if len(lengths := metrics.lengths(rows)):
        shown["The dynamic model's scores, with the margin of their gap"] = without_constant(
            lengths, "set", "standard"
        )
    title = f"Forecasts of {len(rows):,} matches from {rows['season'].min()} on"
    notes = [
        "Margins are 95% intervals, clustered by event. Lower log loss and Brier are better.",
        "A slope above 1 means too timid. Over elo is the log loss less Elo's on the same matches.",
    ]
    if len(priced):
        notes.append(
            "Beside odds is a model's weight next to the bookmakers'. It adds to them if that is "
            "above its margin."
        )
    formats = dict.fromkeys(["forecast", "observed", "margin"], ".3f")
    # The bookmakers have a panel only on matches that they all priced.
    plot = ("calibration", metrics.calibration(priced if len(priced) else rows))
    plot_title = f"Forecasts of the {len(priced):,} matches that have odds" if len(priced) else ""
    return Answer(title, rows.drop(columns=FOR_SCORING), shown, formats, plot, notes, plot_title)


def _partly_priced(rows: pd.DataFrame) -> list[str]:
    """Then the odds belong in the table of the priced matches alone."""
    return [name for name in rows.filter(["p_bookmakers"]) if rows[name].isna().any()]


def _scores(rows: pd.DataFrame) -> pd.DataFrame:
    summary = metrics.score_forecasts(rows)
    shown = summary[["model"]].copy()
    for name, digits in _SCORES.items():
        if name not in summary:
            continue
        margins = summary[f"{name}_high"] - summary[name]
        shown[name] = [
            _with_margin(value, margin, digits)
            for value, margin in zip(summary[name], margins, strict=True)
        ]
    if "beside_odds" in summary:
        shown["adds_to_odds"] = (
            summary["beside_odds_low"].gt(0).map({True: "yes", False: "not shown"})
        )
        shown.loc[summary["model"] == "bookmakers", ["beside_odds", "adds_to_odds"]] = ""
    return shown


def _with_margin(value: float, margin: float, digits: str) -> str:
    if pd.isna(value):
        return "undefined"
    return f"{value:{digits}}" + ("" if pd.isna(margin) else f" ±{margin:{digits.lstrip('+')}}")
