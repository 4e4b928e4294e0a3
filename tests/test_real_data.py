"""The library on real seasons. The workflow's own checks are in test_workflow.py."""

import numpy as np
import pandas as pd
import pytest

import tennis_markov as tm
from tennis_markov.cli import main
from tennis_markov.draws.brackets import rebuild_bracket
from tennis_markov.forecast import metrics, tuning
from tennis_markov.forecast.fitted import fitted
from tennis_markov.matches.select.samples import dissertation_sample, find_event
from tennis_markov.ranking.methods import METHODS

DEVELOPMENT = [2007, 2008, 2009, *range(2014, 2020), *range(2021, 2025)]


def test_every_season_loads(every_match):
    assert set(every_match["season"]) == set(range(1968, 2025))
    assert (every_match["round"] != "").all()
    assert every_match.loc[every_match["season"] < 1991, "winner_serve_points"].isna().all()


def test_every_slam_draw_is_rebuilt(every_match):
    slams = every_match.query("level == 'grand-slam' and season >= 1991").groupby("event_id")
    assert [len(set(rebuild_bracket(event))) for _, event in slams] == [128] * 135


def test_both_sources_give_the_same_2007(real_seasons, sackmann):
    files = [*real_seasons([2007]), sackmann / "atp_matches_2007.csv"]
    ours, theirs = (tm.fit_field(dissertation_sample(tm.read_matches(file))) for file in files)
    assert ours["n"] == 5240
    whole = tm.read_matches(files[0], partial_statistics=True)
    assert tm.fit_field(dissertation_sample(whole))["n"] == 5242
    assert ours == pytest.approx(theirs, abs=2e-5)


def test_every_sackmann_season_loads(sackmann):
    for path in sackmann.glob("*.csv"):
        matches = tm.read_matches(path)
        assert set(matches["season"]) == {int(path.stem[-4:])}
        assert 0.5 < tm.fit_field(matches)["serve_mean"] < 0.7


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("season", [1995, 2009, 2023])
def test_rankings_of_a_real_season(every_match, method, season):
    table = tm.rank(every_match[every_match["season"] == season], method)
    assert np.isfinite(table["rating"]).all()
    assert table.at[0, "wins"] > 45


def test_the_backtest(every_match):
    rows = tm.backtest(every_match[every_match["season"] >= 1991], 2007)
    scores = metrics.score_forecasts(rows[rows["season"].isin(DEVELOPMENT)]).set_index("model")
    assert scores.at["dynamic", "matches"] == 33_522
    # Far below this would be a leak.
    assert 0.572 < scores.at["dynamic", "log_loss"] <= 0.581
    assert 0.9 <= scores.at["dynamic", "slope"] <= 1.1
    assert scores.at["dynamic", "over_elo_high"] < 0
    assert scores.at["gaussian", "slope_low"] > 1.3


def test_real_forecasts_do_not_see_the_future(every_match):
    matches = every_match[every_match["season"].between(2018, 2019)]
    whole = tm.backtest(matches, 2019).filter(like="p_")
    slam = matches["date"] == "2019-07-01"
    cut = tm.backtest(
        matches[(matches["date"] < "2019-07-01") | (slam & (matches["round"] < "QF"))], 2019
    )
    np.testing.assert_allclose(cut.filter(like="p_"), whole[: len(cut)], atol=1e-13)


def test_no_nearby_settings_fit_the_seasons_up_to_2018_better(every_match):
    training = tuning._Training(every_match[every_match["season"] >= 1991])
    shipped = fitted()["dynamic"]["tour"]
    refitted, _ = training.fit(shipped, ["drift", "rank_slope", "rank", "shrink"], steps=3)
    assert refitted == pytest.approx(shipped, rel=0.05, abs=0.02)


def test_season_downloads_what_the_model_needs(real_mirror, monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("TENNIS_MARKOV_MIRROR", str(real_mirror))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data/raw").mkdir(parents=True)
    assert main(["draw", "--event", "australian open", "--season", "2007", "--csv"]) == 0
    assert capsys.readouterr().out.splitlines()[1].startswith("Roger Federer")
    assert len(list(tmp_path.glob("data/raw/matches/*.csv"))) == 7


def test_copied_statistics_are_found_in_any_order(real_seasons):
    table = pd.read_csv(*real_seasons([2007]))
    unsorted = tm.read_matches(table)
    assert unsorted["winner_serve_points"].count() == 2791
    pd.testing.assert_frame_equal(
        tm.read_matches(table.sort_values("winner_name")), unsorted, check_categorical=False
    )


def test_two_sources_of_a_season_merge(real_seasons, sackmann):
    matches = tm.read_matches([*real_seasons([2020]), sackmann / "atp_matches_2020.csv"])
    assert 1462 <= len(matches) <= 1468
    assert len(rebuild_bracket(find_event(matches, "US Open"))) == 128


def test_tennis_datas_workbooks(real_seasons, sackmann, need):
    odds = need(sackmann.parent / "odds/2023.xlsx")
    alone = tm.read_matches(odds)
    assert len(alone) == alone["match_date"].count() == 2703
    assert rebuild_bracket(find_event(alone, "BNP Paribas Open")).count(None) == 32
    ours = tm.read_matches(real_seasons([2023]))
    merged = tm.read_matches([*real_seasons([2023]), odds])
    assert len(merged) - len(ours) < 5 and merged["winner_odds"].count() > 2650


def test_a_date_reaches_past_the_season_named(real_mirror, monkeypatch, capsys):
    monkeypatch.setenv("TENNIS_MARKOV_MIRROR", str(real_mirror))
    for season in (["--season", "2023"], []):
        assert main(["fit", *season, "--as-of", "2024-03-01", "--player", "Sinner", "--csv"]) == 0
        assert "Jannik Sinner,76," in capsys.readouterr().out


def test_the_retired_are_not_ranked(every_match):
    table = tm.rank(every_match[every_match["season"] >= 2019], "dynamic").set_index("player")
    assert pd.isna(table.at["Roger Federer", "rank"])
    assert table.at["Roger Federer", "last_played"].year == 2021
    assert table.at["Jannik Sinner", "rank"] == 1


def test_qualifiers_are_rated_as_they_play(every_match):
    recent = every_match[every_match["season"].between(2018, 2023)]
    played = recent[
        (recent["season"] == 2023)
        & ((recent["winner_entry"] == "Q") != (recent["loser_entry"] == "Q"))
    ]
    opponents = played["loser_id"].where(played["winner_entry"] == "Q", played["winner_id"])[::8]
    model = tm.forecaster(recent)
    chances = [
        model.draw([key, "Q"]).set_index("fit").at["as a qualifier", "title"] for key in opponents
    ]
    assert np.mean(chances) == pytest.approx((played["winner_entry"] == "Q").mean(), abs=0.05)
