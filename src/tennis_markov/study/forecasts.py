"""Test the dissertation's claim that its model predicts."""

import numpy as np
import pandas as pd

from tennis_markov.core.intervals import Z_95
from tennis_markov.forecast import metrics
from tennis_markov.forecast.backtest import backtest
from tennis_markov.forecast.dynamic import DynamicModel
from tennis_markov.forecast.evidence import remembered
from tennis_markov.forecast.forecasting import forecaster
from tennis_markov.forecast.skills import chance
from tennis_markov.matches.select.samples import find_event
from tennis_markov.scoring.formats import Format

_BANDS = [0, 0.01, 0.05, 0.15, 0.3, 0.6, 1]
_RANKS = {"1–3": 3, "4–10": 10, "11–20": 20, "21–50": 50, "51–100": 100, "Lower": np.inf}


def score_models(matches: pd.DataFrame, forecast_seasons: list[int]) -> tuple[pd.DataFrame, ...]:
    """Scores over all the seasons, scores season by season, calibration, and matches' lengths."""

    def forecasts(literal: bool) -> pd.DataFrame:
        rows = backtest(matches, min(forecast_seasons), literal=literal)
        return rows[rows["season"].isin(forecast_seasons)]

    rows, literal = forecasts(False), forecasts(True)
    seasons = [
        metrics.score_forecasts(one).assign(season=year) for year, one in rows.groupby("season")
    ]
    with_literal = rows.assign(
        p_iid_literal=literal["p_iid"], p_gaussian_literal=literal["p_gaussian"]
    )
    return (
        metrics.score_forecasts(with_literal),
        pd.concat(seasons),
        metrics.calibration(rows),
        metrics.lengths(rows),
    )


def stranger_forecasts(matches: pd.DataFrame, forecast_seasons: list[int]) -> pd.DataFrame:
    """Qualifiers' first matches and other debuts, forecast as if their names were not known."""
    first, last = min(forecast_seasons), max(forecast_seasons)
    model = DynamicModel(remembered(matches[matches["season"] <= last], first))
    schedule, tables = model.schedule, []
    for qualifier, places in model.strangers.kinds.items():
        unnamed = np.zeros(schedule.players.shape, bool)
        unnamed[places] = True
        # Of two strangers who meet, one wins whatever the forecast.
        rows = (unnamed.sum(axis=1) == 1) & schedule.matches["season"].isin(forecast_seasons).array
        if not rows.any():
            continue
        winners, losers = model.before_each(rows, unnamed)
        by_format = (chance(winners, losers, Format(best_of)) for best_of in (5, 3))
        winners_chance, won = np.where(schedule.best_of[rows] == 5, *by_format), unnamed[rows, 0]
        ranks = schedule.both("rank")[rows][~unnamed[rows]]
        bands = pd.cut(np.nan_to_num(ranks, nan=np.inf), [0, *_RANKS.values()], labels=list(_RANKS))
        table = {
            "entrant": "qualifier" if qualifier else "debutant",
            "opponent_rank": bands,
            "forecast": np.where(won, winners_chance, 1 - winners_chance),
            "won": won,
        }
        tables.append(pd.DataFrame(table))
    groups = pd.concat(tables).groupby(["entrant", "opponent_rank"], observed=True)
    return groups.agg(
        matches=("won", "size"), forecast=("forecast", "mean"), won=("won", "mean")
    ).reset_index()


def slam_calibration(matches: pd.DataFrame, forecast_seasons: list[int]) -> pd.DataFrame:
    """How many entrants of the Slams went far, by the chance that they were given beforehand."""
    tables, slams = [], matches[(matches["level"] == "grand-slam") & (matches["round"] == "F")]
    for final in slams[slams["season"].isin(forecast_seasons)].itertuples():
        recent = matches[matches["season"] <= final.season]
        odds = forecaster(recent).event(final.event).set_index("player")
        event = matches[matches["event_id"] == final.event_id]
        for stage, earned_in in (("QF", "R16"), ("title", "F")):
            reached = odds.index.isin(event["winner"][event["round"] == earned_in])
            tables.append(pd.DataFrame({"round": stage, "chance": odds[stage], "reached": reached}))
    rows = pd.concat(tables)
    rows = rows.assign(
        band=pd.cut(rows["chance"], _BANDS, include_lowest=True, labels=_BANDS[1:]),
        variance=rows["chance"] * (1 - rows["chance"]),
    )
    table = rows.groupby(["round", "band"], observed=True).agg(
        entrants=("chance", "size"),
        expected=("chance", "sum"),
        observed=("reached", "sum"),
        margin=("variance", lambda x: Z_95 * x.sum() ** 0.5),
    )
    return table.rename_axis(["round", "chance_up_to"]).reset_index()


def slam_forecasts(
    matches: pd.DataFrame, hindsight: pd.DataFrame, year: int, best_of: int, final_set: str
) -> pd.DataFrame:
    """Titles per 1,000 from earlier matches only, beside Table 4.4's from the whole season."""
    season_and_earlier, tables = matches[matches["season"] <= year], []
    for name, rows in hindsight.groupby("event", sort=False):
        table = rows[["player", "event"]].assign(table_4_4=rows["expected"])
        for model in ("gaussian", "dynamic"):
            odds = forecaster(season_and_earlier, model).event(
                name, best_of=best_of, final_set=final_set
            )
            table[model] = table["player"].map(1000 * odds.set_index("player")["title"])
        winner = find_event(matches, name, year)["winner"].iloc[-1]
        tables.append(table.assign(won=table["player"] == winner))
    return pd.concat(tables)
