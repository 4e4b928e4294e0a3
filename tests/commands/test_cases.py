"""Small invented files, each of which stands for a kind of fault, with the right answers."""

from pathlib import Path

import pandas as pd
import pytest

import tennis_markov as tm

CASES = Path(__file__).parents[1] / "cases"


@pytest.fixture
def on(command):
    def run(files, *arguments, status=0):
        return command(
            *arguments, "--csv", "--matches", *(CASES / x for x in files.split()), status=status
        )

    return run


@pytest.mark.parametrize(
    ("files", "options", "records"),
    [
        ("dated-cup.csv", ["--as-of", "2024-06-10"], {"Ana Ruiz": (1, 0), "Eva Roth": (1, 0)}),
        ("dated-cup.csv", ["--as-of", "2024-06-13"], {"Ana Ruiz": (2, 0)}),
        ("box-a.csv box-b.csv", [], {"Ana Ruiz": (2, 0), "Omar Diaz": (3, 0), "Piet Vos": (0, 3)}),
        ("league-rematch.csv", [], {"Ana Ruiz": (2, 0)}),
        ("spring.csv autumn.csv", [], {"Ana Ruiz": (3, 1)}),
        ("spring.csv spring.csv", [], {"Ana Ruiz": (2, 0)}),
        ("not-finished.csv", [], {"Ana Ruiz": (1, 0), "Bea Kim": (0, 1)}),
        ("divisions.csv", ["--surface", "clay"], {"Ana Ruiz": (2, 1), "Bea Kim": (0, 1)}),
        ("odds-layout.csv", [], {"Ng C.": (0, 1), "Ruiz A.": (3, 0)}),
        ("two-columns.csv", [], {"Ruiz A.": (2, 0), "Fox D.": (1, 1)}),
    ],
)
def test_records(on, files, options, records):
    table = on(files, "rank", "--method", "win-percentage", *options).set_index("player")
    assert {name: tuple(table.loc[name, ["wins", "losses"]]) for name in records} == records


def test_placeholders_are_counted_and_are_no_players(on, command):
    table = on("placeholders.csv", "rank", "--method", "win-percentage")
    assert table[["player", "wins", "losses"]].to_numpy().tolist() == [
        ["Ana Ruiz", 1, 0],
        ["Bea Kim", 1, 1],
        ["Cleo Ng", 0, 1],
    ]
    assert "line 3, column loser: 'BYE'" in command.messages and "5 more" in command.messages


def test_a_slow_knockout_is_one_draw_from_one_earlier_match(on):
    odds = on("slow-knockout.csv", "draw", "--event", "Club Championship").set_index("player")
    assert len(odds) == 8
    assert odds.at["Bea Kim", "SF"] > 0.5 == pytest.approx(odds.at["Eva Roth", "SF"])


@pytest.mark.parametrize("method", ["elo", "colley", "dynamic", "bradley-terry", "keener"])
def test_one_days_cycle_leaves_everyone_first(on, method):
    assert list(on("same-day.csv", "rank", "--method", method)["rank"]) == [1, 1, 1]


def test_scores_as_typed(on):
    typed, plain = (
        on(x, "rank", "--method", "keener-share")
        for x in ("scores-as-typed.csv", "scores-plain.csv")
    )
    pd.testing.assert_frame_equal(typed, plain)
    assert (typed.at[1, "player"], round(typed.at[1, "rating"], 3)) == ("Ana Ruiz", 0.577)


def test_partial_statistics(on):
    ana = on("partial-statistics.csv", "fit").iloc[0]
    assert (ana["n"], round(ana["serve_mean"], 3)) == (2, 0.654)


def test_divisions_are_not_tour_levels(on):
    assert len(on("divisions.csv", "backtest", "--from", 2024)) == 4


def test_the_odds_layout(on):
    matches = tm.read_matches(CASES / "odds-layout.csv").set_index(["round", "loser"])
    retired = matches.loc[("QF", "Orr F."), ["score", "outcome", "level", "indoor", "winner_odds"]]
    assert list(retired) == ["6-7 6-2 3-0 RET", "retired", "250", True, 1.3]
    assert pd.isna(matches.at[("QF", "Fox D."), "winner_rank"])
    assert list(on("odds-layout.csv", "match", "Ana Ruiz", "Roth")["player"]) == [
        "Ruiz A.",
        "Roth E.",
    ]
    assert len(on("odds-layout.csv slow-knockout.csv", "draw", "--event", "Harbour Open")) == 8


def test_two_columns_put_the_winners_side_first():
    second = tm.read_matches(CASES / "two-columns.csv").iloc[1]
    assert (second["score"], second["winner_rank"]) == ("6-3 4-6 6-2", 33)
    assert pd.isna(second["loser_rank"])


def test_a_pasted_draw(on):
    odds = on("dated-cup.csv", "draw", CASES / "pasted-draw.txt")
    assert list(odds.sort_values("place")["player"]) == [
        "Ana Ruiz", "Bea Kim", "Cleo Ng", "Dana Fox", "Eva Roth", "Fay Orr", "Gia Lund",
    ]  # fmt: skip
    assert "most names" in on("box-b.csv", "draw", CASES / "pasted-draw.txt", status=1)
