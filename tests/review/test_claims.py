"""Every claim, on invented tables where it holds and on others where it fails."""

import numpy as np
import pandas as pd
import pytest
from project_copy import ROOT

from tennis_markov.review import claims
from tennis_markov.review.printed import Printed

FEDERER, NADAL, RODDICK = "Roger Federer", "Rafael Nadal", "Andy Roddick"
EVENTS = ["Australian Open", "French Open", "Wimbledon", "US Open"]


def table(name, **columns):
    return {name: pd.DataFrame(columns)}


def periods(*values):
    return table("generator_periods", period=values)


def examples(values):
    return table("scoring_examples", quantity=list(values), value=list(values.values()))


def rises(*values):
    names = [f"rise in {x} from 0.6 to 0.75" for x in ("games", "sets", "matches")]
    return examples(dict(zip(names, values, strict=True)))


def first_serve(gain):
    return examples({"largest gain from serving first": gain})


def underdog(five, three):
    return examples(
        {"match at 0.6 against Sampras": five, "best of three at 0.6 against Sampras": three}
    )


def effects(**changes):
    names = ["white-noise", "random hot-hand", "importance", "hot-hand", "back-to-the-wall"]
    columns = {"iid_hold": 0.7, "hold": [0.7, 0.7, 0.71, 0.72, 0.73]}
    columns |= {"largest_hold_change": [0.01, 0.02, 0.3, 0.3, 0.3]}
    columns |= {"largest_change_if_both": [0.003, 0.001, 0.04, 0.02, 0.01]}
    return table("effect_sizes", effect=names, **columns | changes)


def surfaces(*means):
    return table("table_4_1", surface=["Grass", "Clay", "Hard", "Carpet"], serve_mean=means)


def fits(serve_mean):
    columns = {"return_mean": [2, 3, 1], "serve_sd": [1, 2, 3], "return_sd": [1, 3, 2]}
    return table("table_4_2", player=[FEDERER, NADAL, RODDICK], serve_mean=serve_mean, **columns)


def games(*deviations):
    return table("game_distributions", exact=[0.7, 0.9], true_sd=deviations, serve_sd=[0.09, 0.5])


def curves(stronger, weaker):
    return table("consistency", role=["stronger"] * 3 + ["weaker"] * 3, exact=stronger + weaker)


def titles(actual, random):
    names = {"player": [FEDERER] * 2 + [NADAL] * 2, "event": ["French Open", "Wimbledon"] * 2}
    return table("table_4_4", **names, expected=actual) | table(
        "table_4_5", **names, expected=random
    )


def tournament(event, draw, counts):
    rows = [(p, r, x) for p, own in counts.items() for r, x in enumerate(own)]
    rows = pd.DataFrame(rows, columns=["player", "rounds_won", "expected"])
    return {f"{event} {draw}": rows.assign(event=event, draw=draw)}


def weakest(actual, random):
    """With a table that has rounds but is no tournament."""
    others = {"middle": [500, 300, 200], "best": [100, 100, 800]}
    return (
        tournament("Cup", "actual", others | {"weak": actual})
        | tournament("Cup", "random", others | {"weak": random})
        | table("round_counts", player=["weak"], rounds_won=[9], expected=[999])
    )


def exits(*counts):
    rising = [1, 2, 3, 4, 5]
    return (
        tournament("Cup", "random", {FEDERER: [50, 20, 10, 9.5, 10], NADAL: counts, "X": rising})
        | tournament("Cup", "actual", {FEDERER: rising})
        | fits([1, 2, 3])
    )


def favourites(*names):
    tables = {}
    for event, name in zip(EVENTS, names, strict=True):
        tables |= tournament(event, "actual", {name: [10, 10, 60], "X": [900, 90, 5]})
        tables |= tournament(event, "random", {"X": [0, 0, 999]})
    return tables


def rounds(first, second):
    counts = tournament("", "", {"A": first, "B": second, "X": [999, 0, 0, 1, 0]})[" "]
    return {"round_counts": counts} | table("table_6_3", player=["A", "B"])


def four(*ranks):
    quantities = [f"{x} rank at the end of 2007" for x in "ABC"]
    return table("four_player_matrix", player=list("ABC"), exact=[0.4, 0.6, 0.5]) | table(
        "records", quantity=quantities, value=ranks
    )


def history(*ranks):
    players = [FEDERER, FEDERER, NADAL, "Z", RODDICK]
    return table(
        "rank_history",
        player=players,
        expected_tournament_rank=[1, 2, 3, 4, 5],
        exact_matrix_rank=[*ranks, 9, 9, 9],
    )


def tangent(gap):
    lines = {"best line": gap, "tangent": 0.1}
    return examples({f"largest gap from the {k} between 0.3 and 0.7": x for k, x in lines.items()})


def spreads(*deviations):
    counts = {"player": list("AAAXX"), "expected": [5, 9, 7, 1, 2]}
    return table("round_counts", **counts, expected_sd=[*deviations, 2, 1]) | table(
        "table_6_3", player=["A"]
    )


def agreeing(count):
    matrix = [1] * count + [2] * (25 - count)
    return table("rank_history", expected_tournament_rank=1, exact_matrix_rank=matrix)


def moves(official, model):
    return table(
        "rank_history",
        player=[FEDERER, FEDERER, NADAL],
        window=["2008 Season", "2009 Season", "2009 Season"],
        atp_rank=[2, official, 9],
        exact_matrix_rank=[2, model, 9],
    )


def women(*seasons):
    """The men have a mean of 0.6 and a deviation of 0.08, and one season more."""
    rows = [("atp", season, 0.6, 0.08) for season in range(len(seasons) + 1)]
    rows += [("wta", season, *fit) for season, fit in enumerate(seasons)]
    return {"replication": pd.DataFrame(rows, columns=["tour", "season", "serve_mean", "serve_sd"])}


CASES = {
    "periods_grow": (
        periods(4, 9, 30, 2),
        "periods 4, 9 and 30",
        [periods(9, 4, 30), periods(4, 4, 30), periods(4, 9, 9), periods(4, 9, 5)],
    ),
    "curves_steepen": (rises(0.2, 0.4, 0.5), "0.20, 0.40, 0.50", [rises(0.2, 0.5, 0.4)]),
    "serving_first_is_neutral": (first_serve(2e-16), "gain 2e-16", [first_serve(1e-6)]),
    "five_sets_are_safer": (
        underdog(0.1, 0.25),
        "10.0% and 25.0%",
        [underdog(0.3, 0.2), underdog(0.2, 0.2)],
    ),
    "noise_cancels": (
        effects(),
        "0.0200, and a tour match by 0.0030",
        [
            effects(largest_hold_change=[0.06, 0, 0, 0, 0]),
            effects(largest_change_if_both=[0, 0.06, 0, 0, 0]),
        ],
    ),
    "hold_is_linear": (tangent(0.04), "up to 0.040", [tangent(0.06)]),
    "effects_help": (
        effects(),
        "0.010, 0.020, 0.030",
        [effects(hold=[0.7, 0.7, 0.8, x, 0.8]) for x in (0.7, 0.6)],
    ),
    "effects_small_for_both": (
        effects(),
        "up to 0.040",
        [effects(largest_change_if_both=[0, 0, 0, 0, 0.06])],
    ),
    "grass_and_clay": (
        surfaces(4, 1, 2, 3),
        "Clay < Hard < Carpet < Grass",
        [surfaces(3, 1, 4, 2), surfaces(4, 2, 1, 3), surfaces(4, 2, 3, 1)],
    ),
    "leaders": (fits([2, 1, 3]), f"{RODDICK}, {NADAL}, {FEDERER}", [fits([3, 1, 2])]),
    # Two deviations below 1, and then one.
    "holding_is_gaussian": (games(0.15, 0.01), "up to 2% above", [games(0.1, 0.1)]),
    "spread_shrinks": (games(0.05, 0.9), "0.090 to 0.050", [games(0.1, 0.1), games(0.09, 0.1)]),
    "consistency_helps_stronger": (
        curves([0.7, 0.65, 0.6], [0.3, 0.35, 0.4]),
        "0.700 when steady, 0.600 at",
        [curves([0.7, x, 0.6], [0.4, 0.35, 0.3]) for x in (0.7, 0.75)],
    ),
    "inconsistency_helps_weaker": (
        curves([0.7, 0.65, 0.6], [0.3, 0.35, 0.4]),
        "0.300 when steady, 0.400 at",
        [curves([0.6, 0.65, 0.7], [0.3, 0.45, 0.4])],
    ),
    "seeding_helps_best": (
        titles([100, 300, 50, 70], [150, 170, 20, 40]),
        f"{FEDERER} 200 against 160, {NADAL} 60 against 30",
        [titles([100, 300, 50, 70], [150, 170, 40, x]) for x in (80, 90)],
    ),
    "random_helps_weak": (
        weakest([900, 80, 20], [800, 150, 50]),
        "wins 0.250 rounds, against 0.120",
        [weakest([800, 150, 50], x) for x in ([900, 80, 20], [800, 150, 50])],
    ),
    "finals_are_won": (
        exits(40, 30, 20, 19.5, 20),
        "in 2 of 2",
        [
            exits(*counts)
            for counts in (
                (40, 30, 20, 10, 10),
                (40, 30, 20, 10, 5),
                (40, 30, 20, 20, 30),
                (30, 40, 20, 10, 30),
            )
        ],
    ),
    "federer_is_favourite": (
        favourites(FEDERER, FEDERER, FEDERER, NADAL),
        f"{FEDERER}, {NADAL}",
        [favourites(*[FEDERER] * 4), favourites(FEDERER, NADAL, FEDERER, NADAL)],
    ),
    "surface_shows": (
        titles([100, 300, 90, 70], [150, 151, 40, 40]),
        "by 220 titles per 1,000 in actual draws, 1 in random",
        [titles([100, 300, 90, 70], [150, x, 40, 40]) for x in (150.5, 100)],
    ),
    "majorities_cycle": (
        table("majority_cycle", in_cycle=[True] * 3),
        "3 of 3",
        [table("majority_cycle", in_cycle=[True, False])],
    ),
    "first_round_losses": (
        rounds([380, 0, 0, 1, 1], [495, 0, 0, 1, 1]),
        "38% to 50%",
        [rounds([x, 0, 0, 1, 1], [x, 0, 0, 1, 1]) for x in (340, 460)],
    ),
    "top_four_win_finals": (
        rounds([9, 8, 7, 20, 30], [9, 8, 7, 10, 30]),
        "60% to 75%",
        [rounds([9, 8, 7, 20, 30], [9, 8, 7, x, 30]) for x in (30, 40)],
    ),
    "spread_falls_with_rank": (
        table("table_6_2", expected=[5, 9, 7], expected_sd=[1, 3, 2]),
        "from 3.0 to 1.0",
        [table("table_6_2", expected=[5, 9, 7], expected_sd=[2, 3, 1])],
    ),
    "four_in_official_order": (four(9, 1, 2), "B, C, A", [four(9, 2, 1)]),
    "federer_ranks_agree": (history(1, 2), "2 of 2", [history(1, 3), history(1, 1)]),
    "spread_follows_counts": (spreads(1, 3, 2), "3 of 3", [spreads(2, 3, 1)]),
    "rankings_are_distinct": (agreeing(23), "23 of 25", [agreeing(24)]),
    "federer_ranks_diverge": (
        moves(1, 4),
        "by -1, and the model's by +2",
        [moves(2, 4), moves(1, 2), moves(3, 1)],
    ),
    "women_serve_less_steadily": (
        women((0.5, 0.1), (0.5, 0.1), (0.7, 0.1)),
        "2 of 3",
        [women((0.5, 0.1), x) for x in ((0.7, 0.1), (0.5, 0.07))],
    ),
}


def test_every_published_claim_has_a_case():
    rows = Printed([*ROOT.glob("data/published/*.csv")]).rows
    printed = (rows["rule"] == "claim") & (rows["chapter"] != "new_data")
    assert set(rows["column"][printed]) == set(CASES)


@pytest.mark.parametrize("name", CASES)
def test_a_claim_holds_or_fails_with_its_tables(name):
    claim, (holding, evidence, failing) = getattr(claims, name), CASES[name]
    holds, said = claim(holding)
    assert holds and evidence in said
    assert not np.any([claim(tables)[0] for tables in failing])
