"""The measurements of match files, on an invented tour, against sums made from its raw rows."""

import numpy as np
import pandas as pd
import pytest
from made_up import NAMES, tour
from scipy import stats

import tennis_markov as tm
from tennis_markov.study.measure import bootstrap, entrants, fits, history, reading, sensitivity

SEASONS, EVENTS, FOUR = [2021, 2022], ["Brio", "Etude"], NAMES[:4]
FORMAT = {"best_of": 3, "final_set": "tiebreak"}
RESAMPLING = {"bootstrap_samples": 200, "bootstrap_seed": 1}


@pytest.fixture(scope="module")
def served():
    """A row for each player of each match of the first season."""
    raw, sides = tour().query("tourney_date < '2022'"), []
    for own, other, side in (("w", "l", "winner"), ("l", "w", "loser")):
        serve, conceded = (
            (raw[f"{x}_1stWon"] + raw[f"{x}_2ndWon"]) / raw[f"{x}_svpt"] for x in (own, other)
        )
        columns = {"player": raw[f"{side}_name"], "serve": serve, "return": 1 - conceded}
        sides.append(raw[["tourney_name"]].assign(points=raw[f"{own}_svpt"], **columns))
    return pd.concat(sides)


@pytest.fixture(scope="module")
def top_players(matches):
    return entrants.top_players(matches, matches, pd.DataFrame(), SEASONS, EVENTS, FOUR, 8, 12)


def test_fits_of_events_players_and_windows(matches, served):
    event = fits.event_fits(matches, 2021, EVENTS).iloc[0]
    assert event["serve_sd"] == pytest.approx(
        served.query("tourney_name == 'Brio Open'")["serve"].std()
    )
    assert (event["surface"], event["matches"]) == ("Clay", 15)
    means = served.groupby("player")["return"].mean()[FOUR]
    assert list(fits.player_fits(matches, 2021, FOUR)["return_mean"]) == pytest.approx(list(means))
    window = fits.window_fits(matches, SEASONS, EVENTS).iloc[0]
    assert (window["window"], window["events"]) == ("2021 Season", 8)
    assert window["players"] == served["player"].nunique()
    assert window["skewness"] == pytest.approx(stats.skew(served["serve"], bias=False))


@pytest.mark.parametrize(("copies", "bins"), [(4, 25), (5, 50)])
def test_histograms_are_densities_and_halve_a_share_on_an_edge(matches, served, copies, bins):
    table = fits.field_histograms(pd.concat([matches] * copies), SEASONS, EVENTS)
    assert (
        table.eval("density * width")
        .groupby([table["sample"], table["side"]])
        .sum()
        .round(9)
        .eq(1)
        .all()
    )
    season = table.query("sample == '2021 Season' and side == 'serve'")
    assert (season["width"] == 1 / bins).all() and (season["count"] > 0).all()
    distance = np.abs(served["serve"].to_numpy()[:, None] - season["share"].to_numpy()) * 2 * bins
    inside = np.where(np.isclose(distance, 1), 0.5, distance < 1)
    assert 0.5 in inside and list(season["count"]) == list(copies * inside.sum(axis=0))
    own = fits.player_histograms(matches, 2021, FOUR).groupby("sample")["count"].sum()
    assert list(own[FOUR]) == list(2 * served["player"].value_counts()[FOUR])


def test_normality_is_tested_for_the_season_each_event_and_each_side_of_a_player(matches):
    table = fits.chi_square_tests(matches, 2021, EVENTS, FOUR, 12, 6)
    assert list(table["n"][:3]) == [240, 30, 30] and list(table["classes"]) == [12] + [6] * 10
    levels = pd.cut(table["p_value"], [0, 0.01, 0.05, 0.1, 1], labels=[0, 0.01, 0.05, 0.1])
    assert list(table["accepted_at"]) == list(levels)


def test_binomial_noise_against_the_pooled_variance(matches, served):
    row, own = fits.binomial_noise(matches, 2021).iloc[0], served.groupby("player")["serve"]
    pooled = np.average(own.var().fillna(0), weights=own.size() - 1)
    binomial = served.eval("serve * (1 - serve) / (points - 1)").mean()
    assert list(row) == pytest.approx(["serve", pooled, binomial, binomial / pooled])


def test_a_bootstrapped_mean_has_about_the_normal_interval(matches, served):
    table = bootstrap.fits(matches, 2021, FOUR, **RESAMPLING).query("parameter == 'serve_mean'")
    own = served.groupby("player")["serve"]
    assert list(table["estimate"]) == pytest.approx(list(own.mean()[FOUR]))
    widths = (table["high"] - table["low"]).to_numpy() / own.sem()[FOUR]
    assert widths.mean() == pytest.approx(2 * 1.96, rel=0.1)


def test_draws_list_every_entrant_at_his_place(matches):
    draws = entrants.draws(matches, matches, 2021, EVENTS, FOUR).query("event == 'Brio'")
    pairs = draws.sort_values("place")["player"].to_numpy().reshape(8, 2)
    played = tour().query("tourney_id == '2021-1' and round == 'R16'")[
        ["winner_name", "loser_name"]
    ]
    assert set(map(frozenset, pairs)) == set(map(frozenset, played.to_numpy()))
    assert set(draws["places"]) == {16}


def test_only_the_last_window_goes_down_to_the_seeds(top_players):
    assert list(top_players.groupby("window", sort=False).size()) == [8, 8, 8, 12]
    assert list(top_players["player"][:4]) == FOUR and list(top_players["atp_rank"][:4]) == [
        1,
        2,
        3,
        4,
    ]
    assert top_players["date"].iloc[0] == "2021-12-31"
    assert set(top_players["ranks_from"]) == {"match files"}


def test_a_ranking_list_is_joined_by_id_or_else_by_name(matches):
    listed = [("P00", ""), ("P05", NAMES[1]), ("P06", "Quinn Stranger"), ("X", "Pat Absent")]
    lists = pd.DataFrame(listed, columns=["player_id", "player"])
    lists = lists.assign(rank=[1, 2, 3, 4], date=pd.Timestamp("2021-12-27"))
    official = entrants.official_list(matches, lists, "2021 Season", matches)
    assert list(official.index) == ["P00", "P01", "P06 Quinn Stranger", "X"]
    assert list(official["player"]) == [*NAMES[:2], "Quinn Stranger", "Pat Absent"]
    with pytest.raises(tm.InputError, match="same ids"):
        entrants.official_list(matches, lists[3:], "2021 Season", matches)


@pytest.mark.compiled
def test_each_choice_changes_only_what_it_touches(top_players):
    raw = tour()
    raw.loc[raw["round"] == "QF", "score"] = "6-4 5-4 RET"
    matches = tm.read_matches(raw)
    table = sensitivity.sensitivity(
        matches, top_players, SEASONS, EVENTS, FOUR, True, False, 12, 12, 8, **FORMAT
    )
    assert list(table["change"]) == pytest.approx(
        list(table["value"] - table["baseline"]), nan_ok=True
    )
    changed = table.groupby(["choice", "setting"], sort=False)["change"].any()
    assert list(changed.index[~changed]) == [
        ("round-robin events", "kept"),
        ("chi-square classes", 12),
    ]
    values = table.query("setting == 'left out'").set_index("quantity")
    own = fits.player_fits(matches[matches["round"] != "QF"], 2021, FOUR)["serve_mean"]
    assert values.at[f"{FOUR[0]} serve_mean", "value"] == pytest.approx(own.iloc[0])
    assert values.index.str.contains("rank in 2022").sum() == 8

    few = {"bootstrap_samples": 20, "bootstrap_seed": 1}
    titles = bootstrap.title_odds(matches, matches, 2021, EVENTS, FOUR, **FORMAT, **few).iloc[0]
    chance = values.at[f"{FOUR[0]} chance of the 2021 Brio", "baseline"]
    assert titles["low"] < titles["estimate"] == pytest.approx(chance) and chance < titles["high"]
    ranks = bootstrap.ranks(matches, top_players, 2022, 8, **FORMAT, **few)
    assert sorted(ranks["estimate"]) == sorted([*range(1, 9)] * 2)
    assert ranks.at[1, "estimate"] == values.at[f"{FOUR[0]} matrix rank in 2022", "baseline"]


def test_every_match_is_used_or_left_out_for_a_reason(matches):
    blanked = matches.assign(winner_serve_points=matches["winner_serve_points"].shift(7))
    assert list(reading.cleaning(blanked, blanked[:200])["rows"][-3:]) == [40, 7, 193]


def test_a_study_reads_only_its_seasons(tour_file):
    assert set(reading.clean_matches([tour_file], False, [2022])["season"]) == {2022}
    with pytest.raises(tm.InputError, match=r"no matches of \[2023\]"):
        reading.clean_matches([tour_file], False, [2022, 2023])


def test_serving_at_the_2002_us_open():
    raw = tour([2002])[:15].replace({"Aria Open": "US Open"})
    champion = raw["winner_name"].iloc[-1]
    games = {
        f"{side}_{x}": n
        for side in "wl"
        for x, n in (("SvGms", 10), ("bpFaced", 5), ("bpSaved", 2))
    }
    event = tm.read_matches(raw.replace(champion, history.SAMPRAS).assign(**games), games=True)
    own = raw[raw["winner_name"] == champion]
    won, points = own["w_1stWon"] + own["w_2ndWon"], own["w_svpt"]
    rounds = history.sampras_rounds(event)
    assert list(rounds["rounds"]) == [1, 2, 3, 4]
    assert list(rounds["running_share"]) == pytest.approx(list(won.cumsum() / points.cumsum()))
    # One round earlier, so that the last two have three matches before the semifinals.
    longer = event.copy()
    longer["round"] = pd.Categorical.from_codes(
        event["round"].cat.codes - 1, dtype=event["round"].dtype
    )
    servers = history.us_open_servers(longer).set_index("player")
    assert len(servers) == 4
    assert list(servers.loc[history.SAMPRAS]) == pytest.approx(
        [3, won[:3].sum() / points[:3].sum(), 0.7]
    )


def test_quoted_records_count_what_they_say():
    federer, murray, hewitt = "Roger Federer", "Andy Murray", "Lleyton Hewitt"
    rows = [
        ("20020114", "Australian Open", "G", "F", "A B", "Andre Agassi", "6-4 6-4"),
        ("20020401", "Wimbledon", "G", "F", hewitt, "A B", "6-4 6-4"),
        ("20021104", "US Open", "G", "F", history.SAMPRAS, "A B", "6-4 6-4"),
        ("20050404", "Wimbledon", "G", "SF", federer, hewitt, "6-4 6-4"),
        ("20070115", "Australian Open", "G", "SF", federer, murray, "6-4 6-4"),
        ("20070115", "Australian Open", "G", "F", federer, "A B", "6-4 6-4"),
        ("20070305", "Plate", "250", "F", federer, "Zed Young", "6-4 6-4"),
        ("20070528", "Roland Garros", "G", "F", murray, federer, "6-4 6-4"),
        ("20070806", "Cup", "250", "F", federer, murray, "6-4 1-0 RET"),
        ("20070813", "Bowl", "250", "F", federer, murray, "W/O"),
        ("20090907", "Cup", "250", "F", federer, murray, "6-4 6-4"),
        ("20091001", "Bowl", "250", "SF", murray, "A B", "6-4 6-4"),
        ("20091001", "Bowl", "250", "F", "Radek Stepanek", murray, "6-4 6-4"),
    ]
    columns = ["tourney_date", "event", "tourney_level", "round", "winner", "loser", "score"]
    matches = tm.read_matches(pd.DataFrame(rows, columns=columns).assign(loser_rank=2))
    lists = pd.DataFrame(
        [
            (pd.Timestamp(year, month, 28), name, first + (year - 2007) * 10 + month)
            for year in (2007, 2008, 2009, 2010)
            for month in (1, 12)
            for name, first in ((federer, 0), (murray, 100))
        ],
        columns=["date", "player", "rank"],
    ).assign(player_id="")
    values = history.records(matches, matches, lists, [federer, murray])["value"]
    end_of_2007, meetings, titles_2007 = [12, 112], [2, 1], [1]
    murray_late, stepanek_late, federer_late = [1, 1], [1, 0, 1], [0, 0, 0]
    finals_2007, titles_2002, others = [2], [1, 0, 1], [2, 121, 22, 3]
    assert list(values) == [
        *end_of_2007,
        *meetings,
        *titles_2007,
        *murray_late,
        *stepanek_late,
        *federer_late,
        *finals_2007,
        *titles_2002,
        *others,
    ]
    assert list(history.rank_records(lists)["value"][2:4]) == [42, 42]
    table = history.rivalries(matches).set_index(["player", "opponent"])
    assert len(table) == len(set(table.index)) == 6 and all(a < b for a, b in table.index)
    assert list(table.loc[hewitt, federer]) == [0, 1]
