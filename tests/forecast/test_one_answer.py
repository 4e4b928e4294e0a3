"""A match has one forecast, however it is asked for, and its causes add up to it."""

import numpy as np
import pandas as pd
import pytest
from made_up import NAMES, league, tour
from scipy.special import logit

import tennis_markov as tm
from tennis_markov.forecast import evidence
from tennis_markov.matches.select import archive

pytestmark = pytest.mark.compiled
A, B, C, D = NAMES[:4]


@pytest.fixture(scope="module")
def model(matches):
    return tm.forecaster(matches)


@pytest.mark.parametrize(("after", "round"), [(None, "R16"), ("R16", "QF"), ("SF", "F")])
def test_match_fixtures_draw_and_backtest_agree(after, round):
    # Long enough for the first seasons to be forgotten, with qualifiers in the last event.
    table = tour(range(2013, 2023))
    for side in ("winner", "loser"):
        table[f"{side}_entry"] = np.where(table[f"{side}_name"].isin(NAMES[4::3]), "Q", "")
    matches = tm.read_matches(table)
    rows = tm.backtest(matches, 2022)
    rows = rows[(rows["event"] == rows["event"].iloc[-1]) & (rows["round"] == round)]
    model, asked = tm.forecaster(matches), {"event": "Largo", "after": after}
    card = model.fixtures(rows[["winner", "loser"]].set_axis(["a", "b"], axis=1), **asked)
    singly = [model.match(x.winner, x.loser, **asked).probability for x in rows.itertuples()]
    reached = {"R16": "QF", "QF": "SF", "F": "title"}[round]
    drawn = model.event("Largo", after=after).set_index("player")[reached][rows["winner"]]
    for answers in (card["probability"], singly, drawn):
        assert list(answers) == pytest.approx(list(rows["p_dynamic"]), abs=1e-4)


def test_a_debut_has_one_forecast_too():
    club = league(1, 8, 160, 8)[["date", "winner", "loser"]]
    debuts = pd.DataFrame({"date": club["date"].max(), "winner": "Member 0", "loser": list("XYZ")})
    cup = {"date": "2022-01-03", "winner": "Member 1", "loser": "Ivy", "event": "Cup", "round": "F"}
    matches = tm.read_matches([club, debuts, pd.DataFrame([cup])])
    odds = tm.forecaster(matches).match("Member 1", "Ivy", event="Cup")
    assert odds.fits == ("own", "as a newcomer")
    assert odds.probability == pytest.approx(tm.backtest(matches, 2022)["p_dynamic"].item())


def test_your_own_results_so_far_count_in_a_match_as_in_a_draw(model):
    played = pd.DataFrame({"winner": [B, C], "loser": [A, D], "score": "6-0 6-0"})
    title = model.draw([A, B, C, D], played=played).set_index("player").at[B, "title"]
    assert model.match(B, C, played=played).probability == pytest.approx(title)
    assert model.match(B, A, played=played).probability > model.match(B, A).probability


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"after": "QF"}, "needs the event"),
        ({"event": "Largo", "after": "R64"}, "its rounds are R16, QF, SF, F"),
        ({"event": "Largo", "after": "QF", "played": tour().tail(1)}, "by one of"),
    ],
)
def test_a_muddled_question_is_explained(model, asked, message):
    with pytest.raises(tm.InputError, match=message):
        model.match(A, B, **asked)


@pytest.mark.parametrize("name", ["dynamic", "gaussian", "iid"])
def test_causes_add_up_and_change_sign_with_the_sides(matches, name):
    model = tm.forecaster(matches, name)
    odds, turned = (model.match(*x, surface="clay") for x in ((A, D), (D, A)))
    # The model's own split, before any rounding is added to the first cause.
    assert sum(odds._causes().values()) == pytest.approx(logit(odds.probability), abs=1e-3)
    assert list(odds.why) == pytest.approx(list(-turned.why), abs=1e-6)
    behind = model.match(A, D, surface="clay", score="0-6 0-3")
    assert behind.why.sum() == pytest.approx(logit(behind.probability))
    assert behind.why["the score so far"] < 0


def test_a_specialist_owes_his_edge_to_the_surface():
    weeks = pd.date_range("2021-01-04", periods=80, freq="7D")
    rows = [(day, *x) for day in weeks for x in (("Ana", "Bea", "Clay"), ("Bea", "Ana", "Hard"))]
    model = tm.forecaster(pd.DataFrame(rows, columns=["date", "winner", "loser", "surface"]))
    clay, hard = (model.match("Ana", "Bea", surface=x).why for x in ("clay", "hard"))
    assert clay.abs().idxmax() == "surface" and clay["surface"] > 0
    assert clay["age"] == clay["ranking"] == 0 and hard["surface"] == pytest.approx(0, abs=1e-9)
    on_clay, on_hard = (model.history("Ana", surface=x) for x in ("clay", "hard"))
    assert (on_clay["rating"].tail(20) > on_hard["rating"].tail(20)).all()
    assert "serve" not in on_clay and "serve" not in model.ratings()


def test_the_command_prints_the_causes(command, tour_file, tmp_path):
    asked = "match", A, D, "--matches", tour_file, "--event", "Largo", "--after", "R16"
    causes = command(*asked, "--show", "why", "--csv", "--plot", tmp_path / "why.png")
    chance = command(*asked, "--csv")["probability"][0]
    assert causes["chance_so_far"].iloc[-1] == pytest.approx(chance)


def test_the_matrix_has_each_match(model):
    wins = model.win_matrix([A, B, C], tm.BEST_OF_FIVE, surface="grass")
    one = model.match(C, A, tm.BEST_OF_FIVE, surface="grass")
    assert wins.at[C, A] == pytest.approx(one.probability)
    assert tm.draw_odds(wins, places=[0, None, 1, 2])[:, -1].sum() == pytest.approx(1)


def test_other_columns_pass_through(model, tmp_path):
    card = pd.DataFrame({"Court": [1, 2], "a": [A, "Zed"], "b": B, "note": ["TV", "=1+1"]})
    card.to_csv(tmp_path / "card.csv", index=False)
    rows = model.fixtures(card)
    assert rows["Court"].tolist() == [1, 2] and rows["your_note"].tolist() == ["TV", "=1+1"]
    assert model.fixtures(tmp_path / "card.csv")["Court"].tolist() == ["1", "2"]


def test_a_stranger_is_below_a_qualifier_against_everyone():
    table = tour(range(2019, 2023))
    table["loser_entry"] = np.where(table["loser_name"].isin(NAMES[10::2]), "Q", "")
    table["winner_entry"] = np.where(table["winner_name"].isin(NAMES[10::2]), "Q", "")
    model = tm.forecaster(table)
    for opponent in (A, NAMES[9], NAMES[-1]):
        qualifier, unknown = (
            model.draw([opponent, x]).set_index("place").at[2, "title"] for x in ("Q", "Ivy New?")
        )
        assert unknown <= qualifier + 1e-9


@pytest.fixture
def two_tours(monkeypatch, tmp_path):
    """Each tour has made-up files for 2021 and 2022."""

    def files(tier, wanted, helpful):
        paths = []
        for season in sorted({*wanted, *helpful} & {2021, 2022}):
            table = tour([season])
            if tier.collection == "wta":
                table = table.replace(A, "Wanda Winner")
            table.to_csv(path := tmp_path / f"{tier.collection}{season}.csv", index=False)
            paths.append(path)
        return paths

    monkeypatch.setattr(archive, "main_files", files)
    monkeypatch.setattr(archive, "lower_files", lambda *_: [])


def test_a_name_of_the_other_tour_suggests_it(two_tours):
    model = tm.forecaster(seasons=2022)
    with pytest.raises(tm.InputError, match="--tour wta"):
        model.match("Wanda Winner", B)
    with pytest.raises(tm.InputError, match=r"in these matches$"):
        model.match("Xxyyzz", B)


def test_with_no_season_a_forecast_is_for_today(two_tours, monkeypatch):
    monkeypatch.setattr(evidence, "today", lambda: pd.Timestamp("2023-01-05"))
    assert tm.forecaster().match(A, B).period == "as of 2023-01-05"
    assert tm.forecaster().event("Largo").equals(tm.forecaster(seasons=2022).event("Largo"))


def test_a_history_shows_the_seasons_asked_for(two_tours):
    assert set(tm.forecaster(seasons=2022).history(A)["date"].dt.year) == {2022}
    assert set(tm.read_seasons([2021, 2022])["season"]) == {2021, 2022}
