"""The official list, as far as the ranks in match files give it."""

import pandas as pd
import pytest
from conftest import REAL_DATA
from made_up import tour

import tennis_markov as tm
from tennis_markov.matches.select import ranking_lists


def year_end(matches, season):
    return ranking_lists.list_from_matches(matches, pd.Timestamp(season, 12, 31))


def test_one_late_event_does_not_make_other_ranks_stale():
    season = tour((2021,)).query("tourney_date < '20211001'")
    late = season.tail(1).assign(tourney_id="2021-99", tourney_date="20211218")
    late = late.assign(winner_id="X", winner_name="Xu Yi", winner_rank=90)
    official = year_end(tm.read_matches(pd.concat([season, late])), 2021)
    assert list(official["rank"][:4]) == [1, 2, 3, 4]


def test_a_list_that_is_plainly_not_the_top_is_an_error(matches):
    ranking_lists.check_top(official := year_end(matches, 2022), 16, "2022")
    with pytest.raises(tm.InputError, match=r"ranked 5 to .*only 0 of them within 4"):
        ranking_lists.check_top(official.query("rank in [5, 7] or rank > 8"), 4, "2022")


def test_every_season_of_both_tours(every_match, need):
    women = tm.read_matches([need(REAL_DATA / f"wta/{year}.csv") for year in range(1991, 2023)])
    for matches in (every_match[every_match["season"] >= 1991], women):
        for season, alone in matches.groupby("season"):
            ranks = year_end(alone, season)["rank"].head(16)
            assert ranks.iloc[0] <= 2 and ranks.iloc[-1] <= 20, season


@pytest.mark.parametrize("season", [*range(2006, 2012), 2022, 2023])
def test_against_the_pinned_lists(every_match, need, season):
    lists = ranking_lists.read_lists(need(REAL_DATA / f"rankings/{season}.csv"))
    matches = every_match[every_match["season"] == season]
    truths = {pd.Timestamp(season, 12, 31): ranking_lists.year_end_list(lists, season)}
    for start in matches["date"][matches["level"] == "grand-slam"].unique():
        day = start + pd.Timedelta(days=13)
        truths[day] = ranking_lists.list_from(lists, day)
    for day, truth in truths.items():
        found = ranking_lists.list_from_matches(matches, day)
        assert found["player_id"].head(16).isin(truth["player_id"].head(16)).sum() >= 14, day
