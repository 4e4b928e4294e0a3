"""Draws with results so far, as a club secretary would type them."""

import numpy as np
import pandas as pd
import pytest
from made_up import NAMES, league, tour

import tennis_markov as tm

# The odds before play average thousands of random draws.
pytestmark = pytest.mark.compiled
A, B, C, D = FOUR = NAMES[:4]
OUTSIDER, OTHER = NAMES[8:10]


def results(*rows, columns=("winner", "loser", "score", "date")):
    return pd.DataFrame(rows, columns=list(columns[: len(rows[0])]))


def by_player(table):
    return table.loc[:, :"change"].set_index("player").sort_index()


@pytest.fixture(scope="module")
def model(matches):
    return tm.forecaster(matches)


def test_a_walkover_fixes_a_place_and_teaches_nothing(model):
    table = by_player(model.draw(FOUR, played=results((B, A, "W/O"))))
    assert table["title"].to_dict() == pytest.approx(
        {A: 0} | dict(model.draw([B, None, C, D])[["player", "title"]].to_numpy())
    )
    before = model.draw(FOUR).set_index("player")["title"].sort_index()
    assert list(table["title_before"]) == pytest.approx(list(before))
    assert list(table["change"]) == pytest.approx(list(table["title"] - before))


@pytest.mark.parametrize(("surface", "indoor"), [(None, False), ("Clay", False), ("Grass", True)])
def test_a_result_is_learned_from_as_a_match_on_the_draws_court(surface, indoor):
    club = league(1, 8, 80, 8)[["date", "winner", "loser"]].assign(score="6-4 6-4", surface="Hard")
    a, b, c = names = [f"Member {i}" for i in range(3)]
    played, court = results((a, b, "6-0 6-0", "2021-03-20")), {"surface": surface, "indoor": indoor}
    table = by_player(tm.forecaster(club).draw([*names, None], played=played, **court))
    later = tm.forecaster([club, played.assign(surface=surface or "", indoor=indoor)])
    assert table.at[a, "title"] == pytest.approx(later.match(a, c, **court).probability)
    assert table.at[a, "title"] > tm.forecaster(club).match(a, c, **court).probability


def test_a_result_that_is_in_the_match_files_too_counts_once(caplog):
    club = league(1, 8, 80, 8)[["date", "winner", "loser"]].assign(score="6-4 6-4")
    names = [f"Member {i}" for i in range(4)]
    played = results((*names[:2], "6-0 6-0", "2021-03-20"))

    def title_before(files, played):
        return list(by_player(tm.forecaster(files).draw(names, played=played))["title_before"])

    without = title_before(club, played)
    for column in ("date", "score"):
        assert title_before([club, played], played.drop(columns=column)) == pytest.approx(without)
    assert "counts as another" not in caplog.text
    # The same score a week later is a rematch, and bare names may be.
    counted = title_before([club, played], played.assign(date="2021-03-27"))
    assert counted[0] > without[0]
    assert title_before([club, played], played[["winner", "loser"]]) == counted
    assert "counts as another" in caplog.text


def test_a_finished_draw_in_undated_files_with_a_match_for_third_place():
    a, b, c, d = names = [f"Member {i}" for i in range(4)]
    rows = (c, a, "F"), (b, d, "BR"), (a, b, "SF"), (c, d, "SF")
    played = results(*rows, columns=("winner", "loser", "round"))
    table = tm.forecaster(league(1, 8, 80)[["winner", "loser"]]).draw(names, played=played)
    assert by_player(table)[["F", "title"]].to_numpy().tolist() == [[1, 0], [0, 0], [1, 1], [0, 0]]
    assert (table["player"][0], table.attrs["played"]) == (c, 3)


@pytest.mark.parametrize("step", [1, -1])
def test_qualifiers_take_their_places_whatever_the_order_of_the_results(model, step):
    played = results(*[(A, OUTSIDER), (OTHER, B), (A, OTHER)][::step])
    table = model.draw([A, "Q", B, "Q"], played=played).set_index("player")
    assert table["place"].to_dict() == {A: 1, OUTSIDER: 2, B: 3, OTHER: 4}


def test_a_misspelt_qualifier_is_not_silently_a_newcomer(model, caplog):
    model.draw([A, "Q", B, C], played=results(("Zoë Caplann", A)))
    assert f"Did you mean {OUTSIDER}" in caplog.text


@pytest.mark.parametrize(
    ("names", "rows", "message"),
    [
        (FOUR, [(B, "Zoe Abarra")], f"Zoe Abarra is in the results, .* Did you mean {A}"),
        (["Q", "Q", C, D], [(NAMES[20], NAMES[12])], "write his name there"),
        (FOUR, [(A, B), (B, C)], "cannot both have won round 1"),
        (FOUR, [(A, B), (B, A)], "does not fit the draw"),
    ],
)
def test_results_that_do_not_fit_are_explained(model, names, rows, message):
    with pytest.raises(tm.InputError, match=message):
        model.draw(names, played=results(*rows))


@pytest.mark.parametrize(("after", "played"), [("R16", 8), ("quarter-final", 12), ("2", 12)])
def test_an_event_after_a_round_knows_that_much_and_no_more(model, after, played):
    table = tour()
    fixed = model.event("Largo", after=after)
    told = model.event("Largo", played=table.tail(15).head(played))
    assert fixed.attrs["played"] == played == (fixed["title"] == 0).sum()
    pd.testing.assert_frame_equal(by_player(fixed), by_player(told))
    table.loc[table.index[-1], ["w_1stWon", "w_2ndWon"]] -= 5
    pd.testing.assert_frame_equal(tm.forecaster(table).event("Largo", after=after), fixed)


def test_no_day_is_assumed_from_the_usual_schedule(caplog):
    table = tm.forecaster(tour(), as_of="2022-11-12").event("Largo")
    assert "change" not in table and (table["title"] > 0).all()
    assert "--after" in caplog.text


def test_results_with_their_own_days_are_fixed_as_of_a_day():
    table = tour()
    days = table["round"].map({"R16": 0, "QF": 1, "SF": 4, "F": 5})
    start = pd.to_datetime(table["tourney_date"].astype(str))
    dated = table.assign(match_date=start + pd.to_timedelta(days, unit="D"))
    assert tm.forecaster(dated, as_of="2022-11-11").event("Largo").attrs["played"] == 12


def test_a_result_in_the_wrong_round_is_refused_and_a_later_one_is_flagged(model, caplog):
    with pytest.raises(tm.InputError, match="can meet only in the F"):
        model.draw(FOUR, played=results((A, C, "SF"), columns=("winner", "loser", "round")))
    model.draw([A, B, C, None], played=results((A, B), (A, C)))
    assert "assumed" not in caplog.text
    model.draw(FOUR, played=results((A, C)))
    assert "earlier wins are assumed" in caplog.text


@pytest.mark.parametrize("name", ["dynamic", "iid"])
def test_groups_by_command_and_from_python(command, tour_file, tmp_path, name):
    lines = ["Group A", *NAMES[:3], "Group B:", *NAMES[3:6]]
    draw, played = tmp_path / "draw.txt", tmp_path / "played.csv"
    draw.write_text("\n".join(lines), "utf-8")
    results((C, A, "6-4 4-6 10-8"), (C, B, "W/O")).to_csv(played, index=False)
    options = "--played", played, "--surface", "clay", "--model", name, "--matches", tour_file
    table = by_player(command("draw", draw, *options, "--csv", "--plot", tmp_path / "odds.png"))
    python = tm.forecaster(tour_file, name).draw(lines, surface="clay", played=played)
    assert table.to_numpy() == pytest.approx(by_player(python).to_numpy(), abs=1e-5)
    assert table.at[C, "SF"] == 1
    assert list(python.groupby("group")["SF"].sum()) == pytest.approx([2, 2])


@pytest.mark.parametrize("unnamed", ["Qualifier", "Q", "Lucky loser 2"])
def test_a_result_against_an_open_place_needs_a_name(model, unnamed):
    with pytest.raises(tm.InputError, match=f"line 3: write the name .* as '{unnamed}'"):
        model.draw([A, unnamed, B, C], played=results((B, C), (A, unnamed)))


def test_no_results_yet_leave_the_odds_before_play(model, tmp_path):
    (tmp_path / "results.csv").write_text("winner,loser,score\n\n")
    assert model.draw(FOUR, played=tmp_path / "results.csv").equals(model.draw(FOUR))


def test_a_newcomer_is_still_marked_after_one_result(model):
    table = model.draw([A, "Ivy New?", B, C], played=results(("Ivy New", A)))
    assert table.set_index("player").at["Ivy New", "fit"] == "as a newcomer"


def test_a_qualifier_has_one_forecast_before_and_after_his_first_match():
    table = tour()
    table[["winner_entry", "loser_entry"]] = np.where(
        table[["winner_name", "loser_name"]].isin(NAMES[1::2]), "Q", ""
    )
    model, rows = tm.forecaster(table), tm.backtest(table, 2022)
    for after, round in ((None, "R16"), ("R16", "QF")):
        played = rows[(rows["event"] == "Largo Open") & (rows["round"] == round)]
        asked = [
            model.match(x.winner, x.loser, event="Largo", after=after) for x in played.itertuples()
        ]
        assert [x.probability for x in asked] == pytest.approx(list(played["p_dynamic"]), abs=0.005)
