"""Test the dissertation's claim that its model predicts."""

import pandas as pd

from tennis_markov.draws.brackets import rebuild_bracket, seats
from tennis_markov.draws.odds import draw_odds
from tennis_markov.forecast import metrics
from tennis_markov.forecast.backtest import backtest
from tennis_markov.forecast.evidence import Evidence
from tennis_markov.forecast.predictors import PREDICTORS
from tennis_markov.matches.samples import find_event, player_names
from tennis_markov.scoring.formats import Format


def score_models(
    matches: pd.DataFrame, forecast_seasons: list[int]
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """Scores over all the seasons, scores season by season, and calibration."""

    def forecasts(literal: bool) -> pd.DataFrame:
        rows = backtest(matches, min(forecast_seasons), literal=literal)
        return rows[rows["season"].isin(forecast_seasons)]

    rows, literal = forecasts(False), forecasts(True)
    seasons = [metrics.summarise(one).assign(season=year) for year, one in rows.groupby("season")]
    with_literal = rows.assign(
        p_iid_literal=literal["p_iid"], p_gaussian_literal=literal["p_gaussian"]
    )
    return metrics.summarise(with_literal), pd.concat(seasons), metrics.calibration(rows)


def slam_forecasts(
    matches: pd.DataFrame, hindsight: pd.DataFrame, year: int, best_of: int, final_set: str
) -> pd.DataFrame:
    """Titles per 1,000 from earlier matches only, beside Table 4.4's from the whole season."""
    tables = []
    for name, rows in hindsight.groupby("event", sort=False):
        event = find_event(matches, name, year)
        entrants, places = seats(rebuild_bracket(event))
        names = player_names(event)[entrants]
        table = rows[["player", "event"]].assign(table_4_4=rows["expected"])
        evidence = Evidence.before(matches, event["date"].min(), event=event)
        for model in ("gaussian", "dynamic"):
            predictor = PREDICTORS[model](evidence)
            wins = predictor.win_matrix(
                predictor.ratings(names.to_dict()), Format(best_of, final_set)
            )
            titles = pd.Series(1000 * draw_odds(wins, places)[:, -1], names.to_numpy())
            table[model] = table["player"].map(titles)
        tables.append(table.assign(won=table["player"] == event["winner"].iloc[-1]))
    return pd.concat(tables)
