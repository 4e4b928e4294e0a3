"""Whole events, paid by the ATP's tables: Table 5.7 for 2009, and the one in force from 2024."""

import pandas as pd
import pytest

import tennis_markov as tm

ROUNDS = {2: "F", 4: "SF", 8: "QF", 16: "R16", 32: "R32", 64: "R64", 128: "R128"}


def knockout(size, level, event="Cup", date="2009-05-04"):
    """Players 1 to `size`, where the lower number always wins and the lowest have the byes."""
    rows = [
        (name, f"P{seed}", f"P{places + 1 - seed}")
        for places, name in reversed(ROUNDS.items())
        for seed in range(1, places // 2 + 1)
        if places + 1 - seed <= size
    ]
    table = pd.DataFrame(rows, columns=["round", "winner", "loser"])
    return table.assign(level=level, event=event, date=date)


def points(*events):
    return tm.rank(pd.concat(events), "atp-points").set_index("player")["rating"]


@pytest.mark.parametrize(
    ("year", "level", "size", "by_stage", "for_qualifying"),
    [
        (2009, "G", 128, [2000, 1200, 720, 360, 180, 90, 45, 10], 25),
        (2009, "M", 56, [1000, 600, 360, 180, 90, 45, 10], 25),
        (2009, "M", 96, [1000, 600, 360, 180, 90, 45, 25, 10], 12),
        (2009, "500", 32, [500, 300, 180, 90, 45, 0], 20),
        (2009, "500", 48, [500, 300, 180, 90, 45, 20, 0], 10),
        (2009, "250", 32, [250, 150, 90, 45, 20, 0], 12),
        (2023, "250", 33, [250, 150, 90, 45, 20, 5, 0], 5),
        (2024, "G", 128, [2000, 1300, 800, 400, 200, 100, 50, 10], 30),
        (2024, "M", 56, [1000, 650, 400, 200, 100, 50, 10], 30),
        (2024, "M", 57, [1000, 650, 400, 200, 100, 50, 30], 20),
        (2024, "M", 96, [1000, 650, 400, 200, 100, 50, 30, 10], 20),
        (2024, "500", 32, [500, 330, 200, 100, 50, 0], 25),
        (2024, "500", 33, [500, 330, 200, 100, 50, 25, 0], 16),
        (2024, "250", 32, [250, 165, 100, 50, 25, 0], 13),
        (2025, "250", 48, [250, 165, 100, 50, 25, 13, 0], 8),
    ],
)
def test_each_stage_of_each_draw(year, level, size, by_stage, for_qualifying):
    event = knockout(size, level, date=f"{year}-05-04")
    for side in ("winner", "loser"):
        event[f"{side}_entry"] = event[side].map({"P4": "Q", "P6": "WC", "P7": "LL"})
    qualifying = event[:1].assign(round="Q1", winner="P4", loser="Out")
    expected = {f"P{i + 1}": by_stage[i.bit_length()] for i in range(size)} | {"Out": 0}
    # Whoever wins no match has lost in the first round, though he had a bye.
    expected |= dict.fromkeys(set(expected) - {"Out", *event["winner"]}, by_stage[-1])
    expected["P4"] += for_qualifying
    assert points(qualifying, event).to_dict() == expected


@pytest.mark.parametrize(
    ("level", "total"), [("G", 4 * 2000), ("M", 8 * 1000), ("500", 4 * 500), ("250", 2 * 250)]
)
def test_only_a_seasons_best_results_count(level, total):
    won = [knockout(2, level, f"E{i}", f"2009-{i + 2:02}-04") for i in range(9)]
    lost = knockout(2, level, "Lost", "2009-01-12").assign(winner="P2", loser="P1")
    assert points(lost, *won)["P1"] == total
    assert points(*won, knockout(2, level, date="2010-05-04"))["P1"] > total


def test_the_tour_finals_pay_by_the_win():
    rows = [("RR", "A", "B"), ("RR", "A", "C"), ("RR", "B", "D"), ("SF", "A", "D")]
    rows += [("SF", "B", "C"), ("F", "B", "A")]
    event = pd.DataFrame(rows, columns=["round", "winner", "loser"])
    event = event.assign(level="Tour Finals", event="Tour Finals", date="2009-11-22")
    assert points(event).to_dict() == {"A": 800, "B": 1100, "C": 0, "D": 0}


def test_a_walkover_wins_the_round_and_an_unfinished_event_pays_what_is_sure():
    assert points(knockout(2, "500").assign(score="W/O"))["P1"] == 500
    assert points(knockout(8, "500")[:4])["P1"] == 180


@pytest.mark.parametrize("year", [2009, 2024])
@pytest.mark.parametrize("level", ["250", "500"])
@pytest.mark.parametrize("size", [8, 40])
def test_small_events_pay_nothing_for_rounds_before_their_own(year, level, size):
    early = pd.DataFrame({"round": ["R128", "R64"], "winner": "P1", "loser": ["X", "Y"]})
    event = pd.concat([early, knockout(size, level)])
    paid = points(event.assign(level=level, event="Cup", date=f"{year}-05-04"))
    assert list(paid[["X", "Y"]]) == [0, 0]


def test_a_bye_and_then_a_loss_earns_the_first_rounds_points():
    event = knockout(56, "M")
    upset = (event["round"] == "R32") & (event["winner"] == "P8")
    event.loc[upset, ["winner", "loser"]] = ["P25", "P8"]
    event.loc[event["round"].isin(["R16", "QF"])] = event.replace("P8", "P25")
    assert list(points(event)[["P8", "P26", "P25"]]) == [10, 45, 180]


def test_wimbledon_2022_gave_no_points():
    events = [knockout(2, "G", "Wimbledon", f"{year}-06-27") for year in (2021, 2022)]
    assert points(*events, knockout(2, "G", "US Open", "2022-08-29"))["P1"] == 4000


@pytest.mark.parametrize("level", ["PM", "WTA 500", "Premier", "T2"])
def test_the_womens_tour_is_refused(level):
    with pytest.raises(tm.InputError, match="WTA has another table"):
        points(knockout(2, "G", "US Open"), knockout(2, level, date="2009-07-06"))


def test_real_totals(every_match):
    for season, player, official in (
        (2023, "Carlos Alcaraz", 8855),
        (2022, "Novak Djokovic", 4820),
    ):
        table = tm.rank(every_match[every_match["season"] == season], "atp-points")
        assert table.set_index("player").at[player, "rating"] == official
