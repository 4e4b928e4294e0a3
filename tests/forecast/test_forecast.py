import numpy as np
import pandas as pd
import pytest
from made_up import NAMES, SKILL, tour

import tennis_markov as tm
from tennis_markov.forecast import metrics

MODELS = ["p_rank", "p_elo", "p_iid", "p_gaussian", "p_dynamic"]


def reversed_results(table, rows):
    """The same matches, won by the other player."""
    swaps = {"winner_": "loser_", "loser_": "winner_", "w_": "l_", "l_": "w_"}
    names = {c: c.replace(a, b, 1) for c in table for a, b in swaps.items() if c.startswith(a)}
    return table.where(~rows, table.rename(columns=names)[table.columns], axis=0)


@pytest.mark.parametrize("cut", [128, 158, 195])
def test_later_results_alter_no_earlier_forecast(read, matches, cut):
    table, whole = tour(), tm.backtest(matches, 2021)
    later = pd.Series(table.index >= cut)
    for changed in (table[~later], reversed_results(table, later)):
        earlier = tm.backtest(read(changed), 2021)[MODELS][:cut]
        np.testing.assert_allclose(earlier, whole[MODELS][:cut], atol=1e-13)


def test_a_round_is_forecast_before_it_is_learned_from(read):
    table = tour()
    last_event = table["tourney_id"] == table["tourney_id"].iloc[-1]
    table.loc[last_event, "round"] = "RR"
    original = tm.backtest(read(table), 2022)[MODELS][-15:]
    upset = tm.backtest(read(reversed_results(table, last_event)), 2022)[MODELS][-15:]
    np.testing.assert_allclose(upset, 1 - original, atol=1e-9)


def test_nobody_is_dropped_and_only_tour_matches_are_scored(read):
    table = tour()
    table.loc[0, "score"], table.loc[1, "score"] = "6-1 RET", "W/O"
    table.loc[table["tourney_name"] == "Brio Open", "tourney_name"] = "Next Gen Finals"
    table.loc[table["tourney_name"] == "Coda Open", "tourney_level"] = "D"
    rows = tm.backtest(read(table), 2021)
    assert len(rows) == len(table) - 62
    assert rows[MODELS].gt(0).all().all() and rows[MODELS].lt(1).all().all()


def test_elo_by_hand(read):
    rows = tm.backtest(read("date,winner,loser\n2020-01-06,A,B\n2020-02-03,A,B\n"), 2020)
    assert list(rows["p_elo"]) == pytest.approx([0.5, 1 / (1 + 10 ** (-250 / 5**0.4 / 400))])


@pytest.mark.compiled
@pytest.mark.parametrize("model", ["dynamic", "gaussian", "iid"])
def test_the_backtest_and_the_forecaster_share_their_models(matches, model):
    odds = tm.forecaster(matches, model).event("Grave").set_index("player")
    rows = tm.backtest(matches, 2022, literal=True)
    rows = rows.query("event == 'Grave Open' and round == 'R16'")
    assert list(rows[f"p_{model}"]) == pytest.approx(list(odds["QF"][rows["winner"]]), abs=1e-4)


def test_skills_are_learned_without_ranks(read):
    matches = read(tour().drop(columns=["winner_rank", "loser_rank", "winner_age", "loser_age"]))
    ratings = tm.forecaster(matches).ratings().set_index("player")["rating"]
    assert np.corrcoef(ratings[NAMES], SKILL)[0, 1] > 0.9
    appearances = pd.concat([matches["winner"][-135:], matches["loser"][-135:]])
    assert ratings[appearances].mean() == pytest.approx(0, abs=1e-9)


def test_metrics_on_forecasts_of_known_quality():
    generator = np.random.default_rng(1)
    truth = generator.normal(0, 1.2, 40_000)
    winners = np.where(generator.random(len(truth)) < 1 / (1 + np.exp(-truth)), truth, -truth)
    chances = {name: 1 / (1 + np.exp(-winners * k)) for name, k in (("p_elo", 1), ("p_timid", 0.5))}
    rows = pd.DataFrame(chances | {"p_coin": 0.5, "event_id": np.arange(len(truth)) // 40})
    scores = metrics.score_forecasts(rows).set_index("model")
    assert scores.at["elo", "slope_low"] < 1 < scores.at["elo", "slope_high"]
    assert scores.at["timid", "slope"] == pytest.approx(2 * scores.at["elo", "slope"])
    assert list(scores.loc["coin", ["log_loss", "brier", "accuracy"]]) == pytest.approx(
        [np.log(2), 0.25, 0.5]
    )
    # Copies within an event add no information, so they must not narrow the interval.
    doubled = metrics.score_forecasts(pd.concat([rows, rows])).set_index("model")
    assert doubled.at["elo", "log_loss_high"] == pytest.approx(scores.at["elo", "log_loss_high"])
    bands = metrics.calibration(rows).query("model == 'elo'")
    assert (abs(bands["observed"] - bands["forecast"]) < 2 * bands["margin"]).all()
