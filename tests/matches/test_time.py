import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from made_up import tour

import tennis_markov as tm
from tennis_markov.draws.brackets import rebuild_bracket
from tennis_markov.matches.select import ranking_lists, samples, timeline
from tennis_markov.matches.select.formats import event_format
from tennis_markov.ranking.methods import METHODS

DAYS_IN = {"R16": 0, "QF": 2, "SF": 4, "F": 5}


def by_day(seed=1, pace=1):
    """The invented tour with each match's own day, and no ids."""
    table = tour(seed=seed)
    late = np.random.default_rng(seed).integers(2, size=len(table)) * (table["round"] != "F")
    days = pd.to_timedelta(pace * (table["round"].map(DAYS_IN) + late), "D")
    return table.assign(date=pd.to_datetime(table["tourney_date"]) + days).drop(
        columns=["tourney_date", "tourney_id"]
    )


@settings(max_examples=6)
@given(st.integers(0, 99), st.sampled_from([1, 25]), st.integers(20, 230))
def test_later_results_change_no_earlier_forecast(seed, pace, cut):
    table = by_day(seed, pace)
    earlier = table[table["date"] < table["date"].sort_values().iloc[cut]]
    key = ["event", "season", "winner", "loser"]
    whole, part = (tm.backtest(x, 2021).set_index(key).filter(like="p_") for x in (table, earlier))
    assert len(part) == len(earlier)
    np.testing.assert_allclose(part, whole.loc[part.index], atol=1e-12)


@settings(max_examples=8)
@given(st.integers(0, 99), st.sampled_from([1, 25]), st.integers(1, 239))
def test_a_date_sees_every_earlier_match_and_no_other(seed, pace, cut):
    table = by_day(seed, pace)
    day, matches = table["date"].iloc[cut], tm.read_matches(table)
    assert len(timeline.before(matches, day)) == (table["date"] < day).sum()
    assert matches["event_id"].nunique() == 16


@settings(max_examples=8)
@given(st.integers(0, 99), st.booleans(), st.booleans())
def test_shuffling_a_dated_file_changes_nothing(seed, own_days, league):
    table = by_day(seed) if own_days else tour(seed=seed)
    if league:
        table = table.drop(columns=["round", "tourney_name", "winner_id", "loser_id"])
    shuffled = tm.read_matches(table.sample(frac=1, random_state=seed))
    pd.testing.assert_frame_equal(shuffled, tm.read_matches(table), check_categorical=False)


@pytest.mark.compiled
@pytest.mark.parametrize("method", METHODS)
def test_a_ranking_owes_nothing_to_the_order_of_a_table(matches, method):
    shuffled = tm.rank(matches.sample(frac=1, random_state=1), method).set_index("player")["rating"]
    ratings = tm.rank(matches, method).set_index("player")["rating"]
    assert list(shuffled[ratings.index]) == pytest.approx(
        list(ratings), rel=0.02 * (method == "tournament") + 1e-6
    )


def test_without_dates_rows_are_in_order_of_play(read):
    ratings = tm.rank(read("round,winner,loser\nF,A,B\nQF,B,A\n"), "elo")
    assert ratings.at[0, "player"] == "B"
    assert ratings.at[0, "rating"] > 1501


@pytest.mark.parametrize(
    ("row", "days"), [(60, -365), (61, 365), (60, -90), (62, 30), (69, -5), (72, 40)]
)
def test_one_misdated_match_is_a_doubt(row, days):
    table = by_day()
    assert tm.check_matches(table).empty
    table.loc[row, "date"] += pd.Timedelta(days=days)
    log = tm.check_matches(table)
    assert set(log["action"]) == {"doubt"} and row + 2 in set(log["line"])


def test_editions_of_one_name_stay_apart():
    table = by_day().assign(
        tourney_name="Monthly Cup",
        round=lambda x: x["round"].map(dict(zip(DAYS_IN, "1234", strict=True))),
    )
    matches = tm.read_matches(table)
    assert list(matches.groupby("event_id").size()) == [15] * 16
    assert set(matches["round"]) == set(DAYS_IN)


def test_numbered_rounds_rebuild_a_draw_with_byes(read):
    matches = read(
        "date,event,round,winner,loser\n2024-01-15,Old,,A,B\n2024-05-01,Cup,Round 1,A,B\n"
        "2024-05-02,Cup,Round 2,A,C\n2024-05-02,Cup,2nd round,D,E\n2024-05-03,Cup,Third Round,D,A\n"
    )
    odds = tm.forecaster(matches).event("Cup").set_index("player")
    assert list(odds.loc[list("CDE"), "SF"]) == [1, 1, 1]
    assert odds.loc[list("AB"), "SF"].sum() == pytest.approx(1)


def test_a_leagues_numbered_rounds_are_no_draw(read):
    rows = ["1,A,B", "1,C,D", "2,A,D", "2,C,B", "3,A,C", "3,B,D"]
    matches = read(
        "\n".join(["event,date,round,winner,loser", *(f"L,2024-05-0{x[0]},{x}" for x in rows)])
    )
    assert set(matches["round"]) == {"R1", "R2", "R3"}


def test_a_one_day_event_is_over_the_next_day(read):
    matches = read("date,event,round,winner,loser\n2024-05-04,Cup,SF,A,B\n2024-05-04,Cup,F,A,C\n")
    assert len(timeline.before(matches, pd.Timestamp("2024-05-05"))) == 2


@pytest.mark.parametrize(("first_round", "over"), [("R128", 14), ("R64", 7)])
def test_an_event_dated_by_its_start_is_hidden_until_its_last_sunday(read, first_round, over):
    matches = read(
        f"tourney_date,event,round,winner,loser\n20240701,Big,{first_round},A,B\n20240701,Big,F,A,C\n"
    )
    start = pd.Timestamp("2024-07-01")
    assert [
        len(timeline.before(matches, start + pd.Timedelta(days=x))) for x in (over - 1, over)
    ] == [0, 2]


def test_a_start_and_a_day_side_by_side(read):
    matches = read(
        "tourney_date,date,event,round,winner,loser\n2024-07-01,2024-07-03,Big,R128,A,B\n"
    )
    assert (matches.at[0, "date"].day, matches.at[0, "match_date"].day) == (1, 3)


def test_a_window_ends_with_its_event(matches):
    window = samples.window_through(matches, "Coda", 2022)
    assert list(window.drop_duplicates("event_id")["event"].iloc[[0, -1]]) == [
        "Dolce Open",
        "Coda Open",
    ]
    assert len(window) == 120


@pytest.mark.parametrize(
    ("name", "season", "rule"),
    [
        ("Australian Open", 2018, "advantage"),
        ("Australian Open", 2019, "tiebreak-10"),
        ("Wimbledon", 2018, "advantage"),
        ("Wimbledon", 2021, "tiebreak-at-12"),
        ("Roland Garros", 2021, "advantage"),
        ("French Open", 2022, "tiebreak-10"),
        ("Us Open", 2021, "tiebreak"),
        ("US Open", 2022, "tiebreak-10"),
    ],
)
def test_a_slam_has_its_own_final_set(read, name, season, rule):
    event = read(f"date,event,best_of,winner,loser\n{season}-06-01,{name},5,A,B\n")
    assert event_format(event) == tm.Format(5, rule)


@pytest.mark.parametrize(
    ("last", "rule"), [("10-5", "match-tiebreak"), ("8-6", "advantage"), ("7-5", "tiebreak")]
)
def test_another_events_rule_shows_in_its_scores(read, last, rule):
    assert event_format(read(f"winner,loser,score\nA,B,6-4 4-6 {last}\n")) == tm.Format(3, rule)


def test_lists_that_stop_early_are_not_the_years_end():
    table = pd.DataFrame(
        {"ranking_date": [20241230, 20250728], "rank": 1, "player": [104925, 206173]}
    )
    lists = ranking_lists.read_lists(table)
    assert list(ranking_lists.year_end_list(lists, 2024)["player_id"]) == ["104925"]
    assert ranking_lists.year_end_list(lists, 2025).empty
    assert ranking_lists.list_from(lists, pd.Timestamp("2025-02-01")).empty


def test_a_rank_months_old_is_not_used(read):
    matches = read(
        "date,winner,loser,winner_rank,loser_rank\n2024-07-01,Hurt,B,1,5\n2024-10-20,B,C,2,9\n2024-11-03,C,D,7,0\n"
    )
    official = ranking_lists.list_from_matches(matches, pd.Timestamp("2024-12-31"))
    assert dict(zip(official["player"], official["rank"], strict=True)) == {"B": 2, "C": 7}


@pytest.mark.parametrize(
    ("dates", "order"),
    [
        (["Sat 04/05/2024"], "day-first"),
        (["18:30 04/05/2024"], "day-first"),
        (["Sat, 6:30 pm 04/05/24", "Sat 18/05/24"], None),
        (["05.04.2024"], "month-first"),
        (["05.04.2024", "05.14.2024"], None),
        (["04.05.2024"], None),
        (["04-05-24", "18-05-24"], "day-first"),
        (["24-05-04"], "year-first"),
        (["04/05/24", "18/05/24"], None),
    ],
)
def test_the_date_order_holds_in_any_spelling(dates, order):
    table = pd.DataFrame({"date": dates, "winner": "A", "loser": "B"})
    assert tm.read_matches(table, date_order=order).at[0, "date"] == pd.Timestamp("2024-05-04")


def test_a_short_year_that_may_come_first_is_refused(read):
    with pytest.raises(tm.InputError, match="year could come first"):
        read("date,winner,loser\n24-05-04,A,B\n24-05-18,A,B\n24-06-01,A,B\n")


def test_another_hour_or_event_is_another_match(read):
    rows = "".join(f"2024-05-04 {hour}:00,A,B,6-4\n" for hour in (9, 15, 15))
    assert len(read("date,winner,loser,score\n" + rows)) == 2
    one = pd.DataFrame([{"date": "2024-05-04", "event": "Open", "round": "F", "score": "6-4 6-4"}])
    other = one.assign(date="2024-05-05", event="Veterans", score="6-1 3-6 6-0")
    assert len(tm.read_matches([x.assign(winner="A", loser="B") for x in (one, other)])) == 2


def cup(read, *rows):
    lines = (f"2024-05-0{day},Cup,{row}" for day, row in enumerate(rows, start=1))
    return read("\n".join(["date,event,round,winner,loser,score", *lines]))


@pytest.mark.parametrize("first", ["Round One", "Qtr Final", "Preliminary"])
def test_rounds_in_other_words(read, first):
    matches = cup(read, f"{first},A,E,", "SF,A,B,", "SF,C,D,", "Grand Final,A,C,")
    assert len(set(rebuild_bracket(matches)) - {None}) == 5


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["Opener,A,E,", "SF,A,B,", "F,A,C,"], "round in which A beat E"),
        (["SF,A,B,"], "still in play"),
        (["SF,A,B,", "SF,C,D,", "F,A,C,abandoned"], "abandoned"),
    ],
)
def test_a_draw_with_a_part_missing_is_refused(read, rows, cause):
    with pytest.raises(tm.InputError, match=cause):
        rebuild_bracket(cup(read, *rows))


def test_a_level_score_in_a_numbered_round_stands_only_in_a_knockout(read):
    opening = "1st Round,A,B,6-4 4-6", "1st Round,C,D,6-1"
    assert len(cup(read, *opening, "2nd Round,A,C,1-1")) == 3
    assert len(cup(read, *opening, "2nd Round,C,A,6-1", "2nd Round,B,D,6-1")) == 3


@pytest.mark.parametrize(
    ("name", "level", "season", "last", "rule"),
    [
        ("Australian Open", "G", 1979, "7-5", "advantage"),
        ("Australian Open", "G", 1981, "7-5", "tiebreak"),
        ("Olympics", "O", 2012, "7-5", "advantage"),
        ("Olympics", "O", 2016, "7-5", "tiebreak"),
        ("Wimbledon", "G", 2019, "9-7", "tiebreak-at-12"),
        ("Wimbledon", "G", 2023, "7-6(8)", "tiebreak-10"),
        ("US Open", "G", 2000, "9-7", "advantage"),
    ],
)
def test_scores_come_before_the_known_rules(read, name, level, season, last, rule):
    row = f"{season}-06-01,{name},{level},A,B,6-4 4-6 {last}"
    assert (
        event_format(read(f"date,event,tourney_level,winner,loser,score\n{row}\n")).final_set
        == rule
    )


@pytest.mark.parametrize(
    ("scores", "format"),
    [
        (["4-2 4-1 4-3(6)", "4-0 4-0 4-2"], tm.Format(5, no_ad=True, set="next-gen")),
        (["4-2 4-3(2)", "4-1 2-4 10-7"], tm.Format(3, "match-tiebreak", True, "fast4")),
        (["4-2 5-3", "4-0 4-0"], tm.Format(3, set="short")),
        (["8-3", "9-8(2)", "6-0 RET"], tm.Format(1, set="pro")),
        (["6-4", "7-5"], tm.Format(1)),
        (["3-0", "3-2"], tm.Format(3)),
    ],
)
def test_an_event_and_a_league_play_their_own_sets(scores, format):
    matches = tm.read_matches(pd.DataFrame({"winner": "A", "loser": "B", "score": scores}))
    assert event_format(matches) == tm.forecaster(matches).match("A", "B").format == format


def test_real_events_play_their_own_format(every_match):
    for name, season, format in (
        ("Next Gen", 2024, tm.Format(5, no_ad=True, set="next-gen")),
        ("Australian Open", 1981, tm.Format(5)),
        ("Wimbledon", 2019, tm.Format(5, "tiebreak-at-12")),
        ("Rome", 2023, tm.Format(3)),
    ):
        assert event_format(samples.find_event(every_match, name, season)) == format


@pytest.mark.parametrize(
    ("cell", "time"),
    [
        ("10am", "10:00"),
        ("8:00 PM", "20:00"),
        ("12:15 a.m.", "00:15"),
        ("14h30", "14:30"),
        ("9.05", "09:05"),
    ],
)
def test_times_of_day(read, cell, time):
    assert read(f"date,time,winner,loser\n2024-05-04,{cell},A,B\n").at[0, "time"] == time
    if "." not in cell:
        assert read(f"date,winner,loser\n24/05/2024 {cell},A,B\n").at[0, "time"] == time


@pytest.mark.parametrize(
    ("rounds", "days"),
    [
        (["R128", "R64", "R32", "R16", "QF", "SF", "F"], [1, 3, 5, 7, 9, 11, 13]),
        (["R32", "R16", "QF", "SF", "F"], [2, 3, 4, 5, 6]),
    ],
)
def test_a_fortnight_has_a_day_of_rest_between_rounds_and_a_week_has_none(rounds, days):
    event = {"tourney_date": "20240701", "event": "Cup", "round": rounds, "winner": "A"}
    matches = tm.read_matches(pd.DataFrame(event | {"loser": list("BCDEFGH")[: len(rounds)]}))
    times = timeline.timeline(matches)
    assert list(times.likely - times.earliest) == days
