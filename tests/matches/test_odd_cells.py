"""Cells as club secretaries write them, which must not be misread in silence."""

import pytest

import tennis_markov as tm


@pytest.fixture
def saved(tmp_path):
    def save(text, name="club.csv"):
        (tmp_path / name).write_text(text.replace("¶", "\n") + "\n", "utf-8")
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    ("column", "cell", "read_as", "value"),
    [
        ("court", "1", "indoor", False),
        ("court", "Indoor 2", "indoor", True),
        ("score", "6-4 6-4 (re-arranged)", "outcome", "completed"),
        ("score", "6-4 4-6 6-4 (rain delay)", "score", "6-4 4-6 6-4"),
        ("score", "6-4 6-1 great match", "outcome", "completed"),
        ("score", "6-4 6-4 ret.", "outcome", "retired"),
    ],
)
def test_a_cell_is_read_for_what_it_says(saved, column, cell, read_as, value):
    assert tm.read_matches(saved(f"winner,loser,{column}¶Ann,Bo,{cell}"))[read_as].item() == value


@pytest.mark.parametrize(
    ("columns", "cells", "action"),
    [
        ("score,status", "6-4,Bo retired", "doubt"),
        ("score,status", ",Match cancelled", "doubt"),
        ("score", "6-4 6-4 injury timeout", "doubt"),
        ("result", "6-4 2-1 hurt", "dropped"),
        ("date", "4-5 May 2024", "dropped"),
        ("date,time", "2024-05-04,25:99", "blanked"),
        ("date,time", "2024-05-04,6:30-8pm", "blanked"),
        ("winner_odds,loser_odds", "60,40", "blanked"),
    ],
)
def test_what_is_not_understood_is_listed(saved, columns, cells, action):
    assert action in set(
        tm.check_matches(saved(f"winner,loser,{columns}¶Ann,Bo,{cells}"))["action"]
    )


@pytest.mark.parametrize("date", ["240504", "24-May-04"])
def test_the_year_may_come_first_in_any_spelling(saved, date):
    matches = tm.read_matches(saved(f"date,winner,loser¶{date},Ann,Bo"), date_order="year-first")
    assert str(matches["date"].item().date()) == "2024-05-04"


def test_a_spreadsheets_time_is_a_share_of_the_day(saved):
    text = "date,time,winner,loser¶2024-05-04,0.75,Ann,Bo¶2024-05-04,10:00,Cy,Bo"
    assert tm.read_matches(saved(text))["winner"].tolist() == ["Cy", "Ann"]


def test_invisible_characters_make_no_new_player(saved):
    matches = tm.read_matches(saved("winner,loser¶Ann Lee,Bo¶Ann Lee\u200b,Cy¶\u200eAnn Lee,Di"))
    assert matches["winner_id"].nunique() == 1


@pytest.mark.parametrize("pair", ["Ann&Bo,Cy&Di", "Ann and Bo,Cy and Di", "Ann + Bo,Cy/Di"])
def test_doubles_are_known_however_they_are_joined(saved, pair):
    assert len(tm.read_matches(saved(f"winner,loser¶Ann,Bo¶{pair}"))) == 1


@pytest.mark.parametrize(("second", "kept"), [("10:00,Bo,Ann", 1), ("18:00,Ann,Bo", 2)])
def test_two_files_tell_a_disputed_match_from_a_rematch(saved, second, kept):
    files = [
        saved(f"date,time,winner,loser,score¶2024-05-30,{row},6-4", f"{number}.csv")
        for number, row in enumerate(["10:00,Ann,Bo", second])
    ]
    assert len(tm.read_matches(files)) == kept
    assert ("doubt" in set(tm.check_matches(files)["action"])) == (kept == 1)


def test_players_by_position_are_asked_for_a_winner(saved):
    with pytest.raises(tm.InputError, match=r"no column for winner\b(?! or)"):
        tm.read_matches(saved("player_1,player_2,score¶Ann,Bo,6-4 6-3"))


def test_a_timed_league_has_no_kind_of_set(saved):
    rows = "¶".join(f"Ann,Bo,{x}" for x in ("7-3", "9-4", "5-4", "8-5", "10-2", "5-4"))
    assert tm.forecaster(saved(f"winner,loser,score¶{rows}")).format == tm.BEST_OF_THREE
