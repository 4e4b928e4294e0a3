"""A backtest of someone else's model, and the scores of any."""

import numpy as np
import pandas as pd
import pytest
from made_up import league, tour
from scipy import optimize, special

import tennis_markov as tm

pytestmark = pytest.mark.compiled


class Spy:
    def __init__(self, answer=lambda card: np.full(len(card), 0.9)):
        self.answer, self.cards, self.results = answer, [], []

    def predict(self, card):
        assert len(self.cards) == len(self.results)
        self.cards.append(card)
        return self.answer(card)

    def update(self, results):
        self.results.append(results)


def test_a_model_meets_each_match_before_its_result(matches):
    rows = tm.backtest(matches, 2021, models={"spy": (spy := Spy())})
    cards, results = (pd.concat(x, ignore_index=True) for x in (spy.cards, spy.results))
    assert len(cards) == len(matches) and cards["date"].is_monotonic_increasing
    a_won = cards["player_a_id"] == results["winner_id"]
    assert (a_won | (cards["player_b_id"] == results["winner_id"])).all()
    assert 0.4 < a_won.mean() == (rows["p_spy"] == 0.9).mean() < 0.6
    for card in spy.cards:
        assert pd.concat([card["player_a"], card["player_b"]]).is_unique


def test_a_card_is_the_same_whoever_won_and_however_the_file_is_sorted():
    club = league(1, 30, 120, 10)[["date", "winner", "loser"]]
    turned = club.rename(columns={"winner": "loser", "loser": "winner"})
    spies = Spy(), Spy()
    for table, spy in zip((club, turned.sort_values("winner")), spies, strict=True):
        tm.backtest(table, 2021, models={"spy": spy})
    pd.testing.assert_frame_equal(*(pd.concat(spy.cards) for spy in spies))


def test_a_copy_of_the_rank_model_scores_as_it_does(matches):
    from tennis_markov.forecast.fitted import fitted

    def by_rank(card):
        return 1 / (1 + (card["player_a_rank"] / card["player_b_rank"]) ** fitted()["rank_slope"])

    rows = tm.backtest(matches, 2022, models={"copy": Spy(by_rank)})
    assert list(rows["p_copy"]) == pytest.approx(list(rows["p_rank"]))
    scores = tm.score_forecasts(rows).set_index("model")
    assert list(scores.loc["copy"]) == pytest.approx(list(scores.loc["rank"]))


@pytest.mark.parametrize(
    ("models", "message"),
    [
        ({"elo": Spy()}, "another name"),
        ({"mine": Spy}, "must be an object"),
        ({"mine": Spy(lambda card: [0.5])}, "for each of the 8 rows"),
        ({"mine": Spy(lambda card: np.full(len(card), 55))}, "from 0 to 1"),
        ({"mine": Spy(lambda card: np.full(len(card), np.nan))}, "from 0 to 1"),
    ],
)
def test_a_faulty_model_is_explained(models, message):
    with pytest.raises(tm.InputError, match=message):
        tm.backtest(tour(), 2022, models=models)


def test_models_without_inputs_have_no_rows():
    rows = tm.backtest(league(1, 8, 80, 8)[["date", "winner", "loser"]], 2021)
    scores = tm.score_forecasts(rows.assign(p_coin=0.5))
    assert scores["model"].tolist() == ["elo", "dynamic", "coin"]


def test_only_a_model_that_knows_more_adds_to_the_odds():
    generator = np.random.default_rng(1)
    public, private, noise = generator.normal(size=(3, 4000))
    side = np.where(generator.random(4000) < special.expit(public + private), 1, -1)
    log_odds = {"bookmakers": public, "elo": public + noise, "insider": private}
    rows = pd.DataFrame({f"p_{x}": special.expit(side * z) for x, z in log_odds.items()})
    scores = tm.score_forecasts(rows.assign(event_id=np.arange(4000) // 20)).set_index("model")
    assert scores.at["elo", "beside_odds_low"] < 0 < scores.at["elo", "beside_odds_high"]
    assert scores.at["insider", "beside_odds_low"] < 1 < scores.at["insider", "beside_odds_high"]
    both = side[:, None] * np.c_[private, public]
    peer = optimize.minimize(lambda weights: -special.log_expit(both @ weights).sum(), [0, 0])
    assert scores.at["insider", "beside_odds"] == pytest.approx(peer.x[0], abs=1e-4)
    assert np.isnan(scores.at["bookmakers", "beside_odds"])
