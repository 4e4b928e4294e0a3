"""The forecast test's tables, against the forecasts that they sum up."""

import numpy as np
import pandas as pd
import pytest
from made_up import NAMES, tour

import tennis_markov as tm
from tennis_markov.study import forecasts, in_play

pytestmark = pytest.mark.compiled


@pytest.fixture(scope="module")
def with_slams():
    raw = tour()
    raw.loc[raw["tourney_name"].isin(["Brio Open", "Etude Open"]), "tourney_level"] = "G"
    return tm.read_matches(raw)


def test_scores_are_those_of_the_chosen_seasons(matches):
    scores, seasons, *_ = forecasts.score_models(matches, [2021])
    rows, literal = (tm.backtest(matches, 2021, literal=x)[:120] for x in (False, True))
    losses = scores.set_index("model")["log_loss"]
    assert losses["gaussian"] == pytest.approx(-np.log(rows["p_gaussian"]).mean())
    assert losses["gaussian_literal"] == pytest.approx(-np.log(literal["p_gaussian"]).mean())
    assert set(seasons["season"]) == {2021}


def test_entrants_are_counted_in_the_band_of_their_chance(with_slams):
    table = forecasts.slam_calibration(with_slams, [2022])
    totals = table.groupby("round")[["entrants", "expected", "observed"]].sum()
    assert totals.to_numpy() == pytest.approx(np.array([[32, 16, 16], [32, 2, 2]]))
    titles = pd.concat(tm.forecaster(with_slams).event(x)["title"] for x in ("Brio", "Etude"))
    own = titles[titles.between(0.05, 0.15)]
    row = table.query("round == 'title' and chance_up_to == 0.15").iloc[0]
    margin = 1.96 * (own * (1 - own)).sum() ** 0.5
    assert [row["expected"], row["margin"]] == pytest.approx([own.sum(), margin], rel=1e-4)


def test_a_slams_forecast_stands_beside_hindsight(with_slams):
    hindsight = pd.DataFrame({"player": NAMES[:4], "event": "Etude", "expected": 250})
    table = forecasts.slam_forecasts(with_slams, hindsight, 2021, 3, "tiebreak")
    odds = tm.forecaster(with_slams[:120]).event("Etude", best_of=3, final_set="tiebreak")
    assert list(table["dynamic"]) == list(1000 * odds.set_index("player")["title"][NAMES[:4]])
    champion = tour().query("tourney_id == '2021-4'")["winner_name"].iloc[-1]
    assert list(table["player"][table["won"]]) == [champion]


def test_qualifiers_are_grouped_by_their_opponents_rank():
    raw = tour((2020, 2021, 2022))
    weak = raw[["winner_rank", "loser_rank"]] > 18
    raw[["winner_entry", "loser_entry"]] = np.where(weak, "Q", "")
    table = forecasts.stranger_forecasts(tm.read_matches(raw), [2022])
    table = table[table["entrant"] == "qualifier"]
    first = raw[(weak.sum(axis=1) == 1) & (raw["round"] == "R16") & (raw["tourney_date"] > "2022")]
    opponent = first[["winner_rank", "loser_rank"]].min(axis=1)
    won = (first["winner_entry"] == "Q").groupby(pd.cut(opponent, [0, 3, 10, 20]))
    assert list(table["matches"]) == list(won.size())
    assert list(table["won"]) == pytest.approx(list(won.mean()))
    assert table["forecast"].is_monotonic_increasing and table["forecast"].between(0, 0.5).all()


@pytest.mark.parametrize(
    ("first", "second", "games"),
    [("winner", "loser", "SSSS;RRRR"), ("loser", "winner", "RRRR;SSSS")],
)
def test_a_rout_in_play_is_evidence_of_form(matches, tmp_path, monkeypatch, first, second, games):
    monkeypatch.setattr(in_play, "verified", lambda path: path)
    played = matches[-60:].drop_duplicates(["winner", "loser"], keep=False)
    love_set = ";".join([games] * 3)
    record = {
        "date": "04 Jul 22",
        "server1": played[first],
        "server2": played[second],
        "pbp": f"{love_set}.{love_set}",
    }
    pd.DataFrame(record).to_csv(tmp_path / "points.csv", index=False)
    row = in_play.score_updates(matches, [tmp_path / "points.csv"]).iloc[0]
    assert row["moment"] == "after set 1" and row["matches"] > 20
    assert 0 < row["used"] < row["ignored"] < 0.4
    assert row["margin"] < row["gain"] == pytest.approx(row["ignored"] - row["used"])
