"""What a forecaster knows, and what it says, against the library's own lower layers."""

import numpy as np
import pandas as pd
import pytest
from made_up import NAMES, tour

import tennis_markov as tm
from tennis_markov.forecast.questions import Court, court_of, entry_list


def serve_chances(a, b):
    field = (a["field_return"] + b["field_return"]) / 2
    return tuple(x["serve_mean"] + field - y["return_mean"] for x, y in ((a, b), (b, a)))


def test_an_iid_match_is_the_chain_at_the_mean_shares(matches):
    fits = tm.fit_players(matches[matches["surface"] == "Clay"])
    chances = serve_chances(fits.loc["P00"], fits.loc["P02"])
    score = {"score": "4-6 2-1 0-15", "server": "b"}
    odds = tm.forecaster(matches, "iid").match("P00", "P02", surface="clay", **score)
    assert odds.serve_chances == pytest.approx(chances)
    assert odds.probability == pytest.approx(tm.match_probability(*chances, **score))
    assert odds.straight_sets == pytest.approx(tm.set_scores(*chances, **score)[0, 2])
    assert (odds.players, odds.period) == ((NAMES[0], NAMES[2]), "2021–2022")
    assert repr(odds).startswith(f"MatchOdds({NAMES[0]!r} beats {NAMES[2]!r}")


def test_a_gaussian_match_is_an_entry_of_the_win_matrix(matches):
    fits = tm.fit_players(matches).loc[["P00", "P09"]]
    odds = tm.forecaster(matches, "gaussian").match("P00", "P09", tm.BEST_OF_FIVE)
    assert odds.probability == pytest.approx(tm.win_matrix(fits)[0, 1], abs=1e-4)
    assert odds.serve_chances == pytest.approx(serve_chances(*fits.to_dict("records")), abs=1e-4)


def test_a_rating_is_points_per_hundred_above_the_field(matches):
    ratings = tm.forecaster(matches, "iid").ratings().set_index("player_id")
    fits, field = tm.fit_players(matches).loc[ratings.index], tm.fit_field(matches)
    above = sum(fits[name] - field[name] for name in ("serve_mean", "return_mean"))
    assert list(ratings["rating"]) == pytest.approx(list(100 * above))
    assert ratings["rating"][~ratings["inactive"]].is_monotonic_decreasing


def test_a_player_can_meet_himself_only_from_another_season(matches):
    model = tm.forecaster(matches, "iid")
    odds = model.match("P00@2021", "P00 @ 2022")
    fits = [tm.fit_players(own).loc["P00"] for _, own in matches.groupby("season")]
    assert odds.serve_chances == pytest.approx(serve_chances(*fits))
    assert (odds.players, odds.period) == ((f"{NAMES[0]} (2021)", f"{NAMES[0]} (2022)"), "")
    assert model.match("P00@2021", "P01").period == "2021–2022"
    with pytest.raises(tm.InputError, match="both names"):
        model.match("P00", NAMES[0])
    with pytest.raises(tm.InputError, match="no matches of 2020"):
        model.match("P00@2020", "P01")


def test_a_named_season_learns_from_earlier_ones_and_no_later(read):
    matches = read(tour((2020, 2021, 2022)).query("round == 'F' or round == 'SF'"))
    a, b = matches.loc[matches["season"] == 2021, ["winner", "loser"]].iloc[0]
    assert tm.forecaster(matches).match(f"{a}@2021", f"{b}@2021").probability == pytest.approx(
        tm.forecaster(matches[matches["season"] <= 2021]).match(a, b).probability
    )


def test_a_date_fits_the_52_weeks_before_it(matches, caplog):
    day = pd.Timestamp("2022-06-01")
    fits = tm.fit_players(matches[(day - matches["date"]).dt.days.between(1, 364)])
    odds = tm.forecaster(matches, "iid", day).match("P00", "P01")
    assert odds.serve_chances == pytest.approx(serve_chances(fits.loc["P00"], fits.loc["P01"]))
    assert odds.period == "as of 2022-06-01" and "long before" not in caplog.text
    tm.forecaster(matches, "iid", "2023-06-01").ratings()
    assert "long before" in caplog.text
    with pytest.raises(tm.InputError, match="52 weeks"):
        tm.forecaster(matches, "iid", "2024-06-01").ratings()
    with pytest.raises(tm.InputError, match="by one of"):
        tm.forecaster(matches, "iid", day).event("Aria", played=matches[:1])


@pytest.mark.parametrize("model", ["dynamic", "iid"])
def test_a_slam_in_play_does_not_leak_into_a_date(model):
    table = tour((2021,))
    slam = table["tourney_name"] == "Largo Open"
    table.loc[slam, ["tourney_level", "tourney_date"]] = "G", "20211108"
    table.loc[slam & (table["round"] == "R16"), "round"] = "R128"

    def chance(rows, day):
        return tm.forecaster(rows, model, day).match("P00", "P01").probability

    for day in ("2021-11-09", "2021-11-17", "2021-11-21"):
        assert chance(table, day) == chance(table[~slam], day)
    assert chance(table, "2021-11-22") != chance(table[~slam], "2021-11-22")


def test_a_draw_names_places_and_stand_ins(matches, caplog):
    model = tm.forecaster(matches, "iid")
    table = model.draw([NAMES[22], "New Face?", None, NAMES[0]]).set_index("player")
    assert table["place"].to_dict() == {NAMES[0]: 4, "New Face": 2, NAMES[22]: 1}
    assert table["title"].is_monotonic_decreasing
    assert "rate 1 of 3 entrants: field's fit" in caplog.text
    assert caplog.text.count("Too few") == 1


@pytest.mark.parametrize(
    ("surface", "court"),
    [
        (None, Court()),
        ("grass", Court("Grass")),
        ("clay", Court("Clay")),
        ("carpet", Court("Carpet", True)),
        ("indoor hard", Court("Hard", True)),
    ],
)
def test_courts(matches, surface, court):
    assert court_of(matches, surface) == court
    assert court_of(matches, surface, True) == court._replace(indoor=True)


def test_an_entry_list_is_the_main_draw_at_its_start(read):
    header = "event,date,round,winner,loser,winner_rank,loser_rank,winner_entry,loser_entry\n"
    rows = ["Q1,A,X,99,9,,", "SF,A,B,1,0,Q,WC", "F,A,C,5,30,Q,LL"]
    entrants = entry_list(read(header + "\n".join(f"Cup,2020-01-06,{row}" for row in rows)))
    assert [(x.name, np.nan_to_num(x.rank, nan=-1), x.qualifier) for x in entrants.values()] == [
        ("A", 1, True),
        ("B", -1, False),
        ("C", 30, False),
    ]


@pytest.mark.compiled
def test_an_event_of_one_match_is_forecast_on_its_own_surface():
    model = tm.forecaster(tour().query("round == 'F'"))
    own, clay, hard = (model.event("Largo", surface=x)["title"][0] for x in (None, "clay", "hard"))
    assert own == clay != hard
