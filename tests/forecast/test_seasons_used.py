"""Which of a tour's seasons a question downloads, with an invented tour in their place."""

import logging

import pandas as pd
import pytest
from made_up import tour

import tennis_markov as tm
from tennis_markov.forecast import evidence
from tennis_markov.matches.select import archive
from tennis_markov.matches.select.archive import Archive


@pytest.fixture
def downloaded(monkeypatch, tmp_path):
    seasons = set()

    def gather(_, wanted, helpful):
        seasons.update(wanted, helpful)
        finals = tour(sorted({*wanted, *helpful})).query("round == 'F'")
        finals.to_csv(path := tmp_path / "finals.csv", index=False)
        return [path]

    monkeypatch.setattr(archive, "main_files", gather)
    return seasons


@pytest.mark.parametrize(
    ("seasons", "warm_up", "question", "history", "window"),
    [
        ([2010], 0, {}, [2010], [2010]),
        ([2010, 2015], 2, {}, [2008, 2009, 2010, 2013, 2014, 2015], [2010, 2015]),
        ([2015], 3, {"season": 2010}, [2007, 2008, 2009, 2010], [2010]),
        ([], 0, {"day": pd.Timestamp("2010-06-01")}, [2009, 2010], [2009, 2010]),
        ([], 3, {"day": pd.Timestamp("2010-06-01")}, [2007, 2008, 2009, 2010], [2009, 2010]),
    ],
)
def test_earlier_seasons_are_only_learned_from(
    downloaded, caplog, seasons, warm_up, question, history, window
):
    chosen = evidence.choose(Archive(seasons=seasons), warm_up, **question)
    assert sorted(downloaded) == sorted(set(chosen.history["season"])) == history
    assert sorted(set(chosen.window["season"])) == window
    assert [x.levelno for x in caplog.records if "last match used" in x.message] == [logging.INFO]


def test_your_own_matches_join_the_seasons_asked_for(downloaded):
    chosen = evidence.choose(Archive(tour([2011, 2012]), [2010]), 1)
    assert set(chosen.window["season"]) == {2010, 2011, 2012} and downloaded == {2009, 2010}
    assert chosen.period == "2010–2012"


@pytest.mark.parametrize(("model", "first"), [("dynamic", 2004), ("gaussian", 2010), ("iid", 2010)])
def test_only_the_dynamic_model_warms_up(downloaded, model, first):
    tm.forecaster(model=model, seasons=2010).ratings()
    assert downloaded == set(range(first, 2011))


def test_a_period_in_words(read, matches):
    assert evidence.choose(Archive(matches[:9]), 0).period == "2021"
    assert evidence.choose(Archive(read("winner,loser\nA,B\n")), 0).period == "all matches"
