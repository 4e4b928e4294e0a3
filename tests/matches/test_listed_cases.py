"""Each invented file stands for a kind of fault. What is "listed" has its line and its cell."""

from pathlib import Path

import pandas as pd
import pytest
from made_up import tour

import tennis_markov as tm

CASES = Path(__file__).parents[1] / "cases"


@pytest.fixture
def on(command, monkeypatch):
    monkeypatch.chdir(CASES)

    def run(files, *arguments, status=0):
        return command(*arguments, "--csv", "--matches", *files.split(), status=status)

    return run


def records(on, files, *options):
    table = on(files, "rank", "--method", "win-percentage", *options)
    return sorted(f"{x.player} {x.wins}-{x.losses}" for x in table.itertuples())


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ("score-as-date.csv", "Ada Lund 1-0, Bo Ek 0-1"),
        ("unfinished.csv", "Ada Lund 1-0, Bo Ek 0-1"),
        ("remarks.csv", "Ana Ruiz 2-0, Bea Kim 1-1, Cleo Marsh 0-2"),
        ("namesake-ids.csv", "Bo Ek 1-1, Sam Lee 0-1, Sam Lee 1-0"),
        ("signs.csv", "Lakeside A 0-2, Lakeside A+ 2-0, Millpond 1-1, Northgate 1-1"),
        ("initial.csv", "Bo Ek 1-1, Cy Roe 0-1, James T. 1-0, James Tolley 1-0, Tara James 0-1"),
        ("two-surnames.csv", "Bo Ek 0-2, Cy Roe 0-2, Nora Quist 4-0"),
        ("doubled-placeholder.csv", "Ada Lund 1-0, Bo Ek 0-1"),
        ("doubles.csv", "Ana Ruiz / Bea Kim 2-1, Cleo Park/Dan Roe 1-2"),
        ("windows-1252.csv utf-8.csv", "Ann Lee 1-1, Bob Ray 0-2, Hélène Roux 2-0"),
        ("rematches.csv", "Ada Lund 2-0, Bo Ek 0-2, Cy Roe 2-0, Di Fox 0-2"),
        ("final-a.csv final-b.csv", "Ana Ruiz 1-0, Bea Kim 0-1"),
        ("final-b.csv final-a.csv", "Ana Ruiz 0-1, Bea Kim 1-0"),
        ("two-scores.csv", "Ada Lund 2-0, Bo Ek 0-1, Cy Roe 0-1"),
    ],
)
def test_records(on, files, expected):
    assert records(on, files) == expected.split(", ")


@pytest.mark.parametrize(
    ("files", "line", "cell", "action"),
    [
        ("score-as-date.csv", 3, "4-4-2001", "dropped"),
        ("unfinished.csv", 4, "2-6, 3-4 UF", "dropped"),
        ("unmarked-retirement.csv", 2, "4-6 6-2", "doubt"),
        ("unmarked-retirement.csv", 4, "2-6 1-4", "doubt"),
        ("loser-first.csv", 2, "4-6 3-6", "doubt"),
        ("namesake.csv", 4, "Tom Hale (2)", "joined"),
        ("namesake-ids.csv", 3, "Sam Lee", "doubt"),
        ("initial.csv", 3, "James T.", "doubt"),
        ("two-surnames.csv", 2, "Nora Vale", "doubt"),
        ("real-name.csv", 2, "Noone", "dropped"),
        ("windows-1252.csv", 2, "Hélène Roux", "doubt"),
        ("final-a.csv final-b.csv", 2, "Bea Kim", "doubt"),
        ("two-scores.csv", 4, "2", "dropped"),
    ],
)
def test_what_is_listed(on, command, files, line, cell, action):
    log = command("check", *files.split(), "--csv").astype({"cell": str})
    assert (line, cell, action) in set(log[["line", "cell", "action"]].itertuples(index=False))
    assert cell in command("check", *files.split())
    records(on, files)
    assert f"{action.title()}: {files.split()[-1]}, line" in command.messages


@pytest.mark.parametrize(
    ("file", "column", "values"),
    [
        ("unmarked-retirement.csv", "score", ["4-6 6-2", "6-2 6-2", "2-6 1-4"]),
        ("unmarked-retirement.csv", "outcome", ["unknown", "completed", "unknown"]),
        ("retirement-side.csv", "winner_score", [12, 12, 12, 9]),
        ("total-of-sets.csv", "winner_score", [12, 10]),
        ("total-of-sets.csv", "loser_score", [7, 10]),
        ("remarks.csv", "outcome", ["completed"] * 3),
        ("other-date-header.csv", "winner", ["Ada Lund", "Bo Ek"]),
    ],
)
def test_columns(file, column, values):
    assert list(tm.read_matches(CASES / file)[column]) == values


def test_a_league_is_forecast_and_scored_in_its_own_format(on, command):
    for file, games in (("match-tiebreaks.csv", 19.375), ("pro-sets.csv", 14.0625)):
        rows = on(file, "backtest", "--from", 2025)
        assert len(rows) == 16 and rows["expected_games"].mean() == pytest.approx(games, abs=1.2)
        assert f"{games:.3f}" in command("backtest", "--from", 2025, "--matches", file)
    assert on("pro-sets.csv", "match", "Lund", "Ek").at[0, "expected_games"] < 14


@pytest.mark.parametrize("son", ["Tom Hale (Jr)", "Tom Hale JR", "Tom Hale II", "HALE, Tom [SR]"])
def test_a_son_is_not_his_father(son):
    model = tm.forecaster(CASES / "father.csv")
    with pytest.raises(tm.InputError, match="Did you mean Tom Hale"):
        model.draw([son, "Bo Ek"])
    assert "as a newcomer" in set(model.draw([f"{son}?", "Bo Ek"])["fit"])


def test_a_slip_is_another_player_and_a_doubt():
    table = pd.DataFrame({"winner": [*["Ana Ruiz"] * 5, "Ana Ruis"], "loser": list("ABCDEF")})
    assert tm.read_matches(table)["winner_id"].nunique() == 2
    (entry,) = tm.check_matches(table).itertuples()
    assert (entry.line, entry.cell, entry.action) == (7, "Ana Ruis", "doubt")


def test_times_give_the_order_of_play(on):
    assert list(on("times-of-day.csv", "rank", "--method", "elo")["rating"].round(2)) == [
        1505.33,
        1494.67,
    ]


def test_short_years_need_their_order(on):
    assert "--date-order" in on("short-years.csv", "rank", status=1)
    matches = tm.read_matches(CASES / "short-years.csv", date_order="year-first")
    assert list(matches["season"]) == [2023, 2024]


def test_a_column_that_may_be_the_date_is_listed_as_such(read, caplog):
    read("when,winner,loser\n2024-05-04,A,B\n")
    assert "column when: this column is not used: the rows have no dates" in caplog.text


def test_a_refusal_shows_the_corrections_that_mend_it(on):
    refusal = on("own-headers.csv", "rank", status=1)
    assert "header,HEADER,winner" in refusal and "when, won, def, how" in refusal
    corrected = records(on, "own-headers.csv", "--corrections", "own-headers-corrections.csv")
    assert corrected == ["Ada Lund 2-1", "Bo Ek 1-1", "Cy Roe 0-1"]


def corrections(*rows):
    return pd.DataFrame([row.split("|") for row in rows], columns=["column", "written", "means"])


@pytest.mark.parametrize(
    ("file", "row", "column", "values"),
    [
        ("real-name.csv", "player|Noone|Noone", "winner", ["Noone", "Noone", "Hale"]),
        (
            "namesake.csv",
            "player|Tom Hale (2)|Tom Hale (2)",
            "loser_id",
            ["bo ek", "cy roe", *["tom hale 2"] * 2],
        ),
        ("initial.csv", "player|james t.|James Tolley", "winner", ["James Tolley"] * 2 + ["Bo Ek"]),
        ("loser-first.csv", "score|4-6 3-6|4-6 3-6", "winner_score", [7]),
        ("score-as-date.csv", "score|4-4-2001|8-4", "score", ["8-3", "8-4"]),
        ("score-as-date.csv", "Score|4-4-2001|", "outcome", ["completed", "unknown"]),
        ("namesake-ids.csv", "id|2|1", "loser_id", ["3", "1"]),
        ("loser-first.csv", "header|score|", "score", [""]),
    ],
)
def test_the_user_has_the_last_word(file, row, column, values):
    assert list(tm.read_matches(CASES / file, corrections=corrections(row))[column]) == values
    assert "doubt" not in set(
        tm.check_matches(CASES / file, corrections=corrections(row))["action"]
    )


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["header|score|sore"], "line 2: 'sore' is not a column"),
        (["plaier|Ana|Ann"], "line 2: 'plaier' is not header, player or a column"),
        (["player|Ana|Ann", "player|ana|Anna"], "line 3: 'ana' means 'Ann'"),
    ],
)
def test_bad_corrections(rows, message):
    with pytest.raises(tm.InputError, match=message):
        tm.read_matches(CASES / "loser-first.csv", corrections=corrections(*rows))


def test_a_correction_that_does_nothing_is_named(caplog):
    tm.read_matches(CASES / "remarks.csv", corrections=corrections("player|Zed|Zoe"))
    assert "line 2: no file has 'Zed'" in caplog.text


def test_odds_in_any_form_and_from_the_first_bookmaker_that_has_them(read):
    assert list(
        tm.read_matches(CASES / "other-odds.csv").loc[0, ["winner_odds", "loser_odds"]]
    ) == [1.5, 2.7]
    rows = ["1/2,evens,,", "1.4,,1.6,2.4", ",,,"]
    matches = read("winner,loser,PSW,PSL,AvgW,AvgL\n" + "".join(f"A,B,{x}\n" for x in rows))
    assert matches[["winner_odds", "loser_odds"]].fillna(0).to_numpy().tolist() == [
        [1.5, 2],
        [1.6, 2.4],
        [0, 0],
    ]


@pytest.mark.parametrize("days_out", [-7, 0, 7])
def test_two_sources_that_date_an_event_differently_tell_each_match_once(days_out):
    ours = tour((2021,))
    start = pd.to_datetime(ours["tourney_date"])
    days = pd.to_timedelta(ours["round"].map({"R16": 1, "QF": 5, "SF": 10, "F": 13}), "D")
    theirs = ours[["round", "winner_name", "loser_name", "score"]].assign(
        date=start + days, tournament="Acme " + ours["tourney_name"]
    )
    theirs.loc[14, ["winner_name", "loser_name"]] = list(
        theirs.loc[14, ["loser_name", "winner_name"]]
    )
    theirs.loc[13, "score"], theirs.loc[3, "loser_name"] = "7-5 7-5", "Someone Else"
    ours["tourney_date"] = start + pd.Timedelta(days=days_out)
    matches = tm.read_matches([ours, theirs])
    assert len(matches) == matches["match_date"].count() == len(ours)
    assert list(tm.check_matches([ours, theirs]).query("action == 'doubt'")["line"]) == [16]


def test_commands_are_quiet_about_the_pinned_files(real_seasons, caplog):
    tm.read_matches(files := real_seasons([2007]))
    assert caplog.text == ""
    assert tm.check_matches(files)["reason"].str.contains("copied").sum() == 57
