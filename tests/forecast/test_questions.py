"""Cards of fixtures, lengths of matches, form over time, and the bookmakers."""

import numpy as np
import pandas as pd
import pytest
from made_up import NAMES, league, tour

import tennis_markov as tm
from tennis_markov import style
from tennis_markov.forecast.form import Form
from tennis_markov.matches.select import archive
from tennis_markov.scoring.scores import read_position

A, B, C = NAMES[0], NAMES[5], NAMES[10]
ANSWERS = ["probability", "straight_sets", "expected_games", "tiebreak"]


@pytest.fixture(scope="module")
def model(matches):
    return tm.forecaster(matches)


@pytest.mark.parametrize("name", ["dynamic", "gaussian", "iid"])
def test_each_row_of_a_card_is_its_own_match(matches, name):
    rows = [(A, B, "", ""), (C, A, "Hard", 5), (f"[1] {B} (ESP)", A, "", ""), (A, B, "", "")]
    card = pd.DataFrame(rows, columns=["Player A", "Player B", "Surface", "Best of"])
    model = tm.forecaster(matches, name)
    table = model.fixtures(card, surface="clay")
    assert list(table["player_a"]) == [A, C, B, A]
    for row, (_, b, surface, sets) in zip(table.itertuples(), rows, strict=True):
        odds = model.match(row.player_a, b, tm.Format(sets or 3), surface=surface or "clay")
        for answer in ANSWERS:
            assert getattr(row, answer) == pytest.approx(getattr(odds, answer), rel=1e-4)


def test_a_bad_row_is_marked_and_the_rest_go_on(model, caplog):
    rows = {
        "": (A, B, "", 3),
        f"Did you mean {A}": ("Zoë Abarra", B, "", 3),
        "name is missing": (A, "", "", 3),
        "one player": (A, "P00", "", 3),
        "Mud": (A, B, "Mud", 3),
        "not 4": (A, B, "", 4),
    }
    table = model.fixtures(pd.DataFrame(rows.values(), columns=["a", "b", "surface", "best_of"]))
    assert all(words in note for words, note in zip(rows, table["note"], strict=True))
    assert table["probability"][0] == pytest.approx(model.match(A, B).probability)
    assert table[ANSWERS][1:].isna().all(axis=None)
    assert "5 of 6 rows" in caplog.text and "line 3" in caplog.text


def test_the_commands_answer_as_python_does(command, tmp_path):
    files, card = tmp_path / "tour.csv", tmp_path / "card.csv"
    tour().assign(indoor=lambda x: np.where(x["surface"] == "Hard", "I", "O")).to_csv(files)
    card.write_text(f"player_a,player_b\n{A},{B}\n", "utf-8")
    model = tm.forecaster(files)

    def run(*arguments):
        return command(*arguments, "--matches", files, "--csv", "--plot", tmp_path / "plot.svg")

    odds = model.match(A, B, indoor=True)
    assert abs(odds.probability - model.match(A, B).probability) > 1e-4
    card_odds = run("fixtures", card, "--indoor")["probability"]
    assert list(card_odds) == pytest.approx([odds.probability], abs=1e-5)
    for show, chances in (("games", odds.total_games), ("margin", odds.game_margin)):
        table = run("match", A, B, "--indoor", "--show", show).set_index(show)
        assert table["probability"].to_dict() == pytest.approx(chances.to_dict(), abs=1e-5)
        assert table["or_more"][7] == pytest.approx(chances.loc[7:].sum(), abs=1e-5)
    ratings = list(model.history(B, A)["rating"])
    assert list(run("history", B, A)["rating"]) == pytest.approx(ratings, abs=1e-4)


def test_lengths_from_five_all_by_hand(matches):
    """A is a set up at 6-4 and serves at 5-5. The match may end 7-5 or 7-6, in 22 or 23 games."""
    odds = tm.forecaster(matches, "iid").match(A, B, score="6-4 5-5")
    a, b = (tm.game_probability(p) for p in odds.serve_chances)
    level = a * b + (1 - a) * (1 - b)
    assert odds.total_games[22] == pytest.approx(a * (1 - b))
    assert odds.total_games[23] == pytest.approx(odds.straight_sets - a * (1 - b))
    assert odds.total_games.loc[:21].sum() == 0
    # The widest margin is 6-4 6-7 6-0, and a third set can have a tiebreak too.
    assert odds.game_margin[7] > 0 == odds.game_margin.loc[8:].sum()
    assert level < odds.tiebreak < level + (1 - a) * b


def test_a_finished_score_leaves_no_doubt(model):
    odds = model.match(A, B, score="6-7 6-1 4-6")
    found = odds.probability, odds.total_games[30], odds.game_margin[2], odds.tiebreak
    assert found == pytest.approx((0, 1, 1, 1))


def test_a_score_weighs_the_days_by_bayes_rule():
    days = Form(np.array([0.7, 0.5]), np.array([0.55, 0.65]), np.array([0.3, 0.7]))
    # A held, broke, and won two points.
    position = read_position("2-0 30-0", tm.BEST_OF_THREE, "a")
    fit = tm.game_probability(days.p_a) * (1 - tm.game_probability(days.p_b)) * days.p_a**2
    expected = days.weights * fit / (days.weights @ fit)
    assert days.given(position, tm.BEST_OF_THREE).weights == pytest.approx(expected)


def test_the_manner_of_a_set_tells_of_the_days_form(model, matches):
    def chances(model):
        return [model.match(B, A, score=x).probability for x in ("6-0", "6-4")]

    easy, close = chances(model)
    assert easy > close + 0.01
    easy, close = chances(tm.forecaster(matches, "iid"))
    assert easy == pytest.approx(close)


def test_a_history_ends_at_the_present_rating_and_ignores_what_came_later(model, matches):
    table = model.history(B, A, "P05")
    assert list(table["player"].unique()) == [B, A]
    own, now = table[table["player"] == A], model.ratings().set_index("player").loc[A]
    columns = ["rating", "serve", "return", "rating_sd"]
    assert list(own[columns].iloc[-1]) == pytest.approx(list(now[columns]))
    assert list(own["date"][:-1]) == sorted(matches["date"].unique())
    assert list(own["serve"] + own["return"]) == pytest.approx(list(own["rating"]))
    changed = tour()
    changed.loc[changed.index[-15:], "w_2ndWon"] -= 1
    other = tm.forecaster(changed).history(A)["rating"].to_numpy()
    assert other[:-2] == pytest.approx(own["rating"][:-2].to_numpy())
    assert other[-1] != pytest.approx(now["rating"])


def test_the_dissertations_history_is_the_fit_to_the_year_before(matches):
    last = tm.forecaster(matches, "iid").history(A).iloc[-1]
    year = matches[(last["date"] - matches["date"]).dt.days.between(1, 364)]
    fit = tm.fit_players(year).loc["P00"]
    assert last["rating"] == pytest.approx(100 * (fit["serve_mean"] + fit["return_mean"] - 1))


@pytest.mark.parametrize(
    ("columns", "name", "message"),
    [([], "dynamic", "date column"), (["date"], "iid", "serve statistics")],
)
def test_a_history_says_what_the_files_lack(columns, name, message):
    with pytest.raises(tm.InputError, match=message):
        tm.forecaster(league(1, 8, 80, 8)[["winner", "loser", *columns]], name).history("Member 0")


def test_the_bookmakers_are_scored_on_the_matches_that_they_priced(command, tmp_path, monkeypatch):
    table, path = tour((2021,)), tmp_path / "odds.csv"
    # With the margin removed, 1.2 and 3.6 are three chances in four. Odds of 1 are no price.
    table[["PSW", "PSL"]] = [(1.2, 3.6), (1.2, 3.6), (3.6, 1.2), (1, 9), (None, None)] * 24
    table.to_csv(path, index=False)
    chances = tm.backtest(path, 2021)["p_bookmakers"].round(9)
    assert chances.value_counts().to_dict() == {0.75: 48, 0.25: 24}
    drawn = []
    monkeypatch.setattr(style, "save", lambda figure, _: drawn.append(figure))
    printed = command("backtest", "--matches", path, "--from", 2021, "--plot", tmp_path / "p.png")
    everything, priced = printed.split("The 72 ")
    assert "bookmakers" in drawn[0].axes[5].get_title("left") and not drawn[0].legends
    loss = -(2 * np.log(0.75) + np.log(0.25)) / 3
    assert "bookmakers" not in everything
    assert priced.partition("bookmakers")[2].split()[0] == f"{loss:.4f}"


def test_lower_tiers_are_downloaded_only_to_learn_from(monkeypatch, tmp_path):
    top, lower, asked = tmp_path / "top.csv", tmp_path / "lower.csv", []
    tour((2021,)).to_csv(top, index=False)
    rows = tour((2021,), seed=2).tail(1).assign(tourney_level="C", tourney_id="2021-low")
    rows = rows.assign(tourney_name="Low Cup", tourney_date="20211122", winner_id="X1")
    rows.assign(winner_name="Xu Yi").to_csv(lower, index=False)
    monkeypatch.setattr(archive, "main_files", lambda *_: [top])
    monkeypatch.setattr(archive, "lower_files", lambda x, _: asked.append(x.collection) or [lower])
    for options in ({"model": "iid"}, {"tour": "wta"}, {"dissertation_sample": True}):
        tm.forecaster(seasons=2021, **options).ratings()
    assert asked == []
    model = tm.forecaster(seasons=2021)
    assert model.match("Xu Yi", A).fits == ("own", "own")
    assert "Xu Yi" not in set(model.ratings()["player"])
    assert "Xu Yi" in set(tm.forecaster([top, lower]).ratings()["player"])
    assert asked == ["challengers"]
