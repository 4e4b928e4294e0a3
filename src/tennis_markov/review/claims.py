"""The dissertation's claims in words. Each function says whether one holds, and on what evidence.

They read exact or expected values only, so that no verdict depends on the seed.
"""

from collections.abc import Mapping
from statistics import NormalDist

import numpy as np
import pandas as pd

Tables = Mapping[str, pd.DataFrame]
Finding = tuple[bool, str]
FEDERER, NADAL = "Roger Federer", "Rafael Nadal"
# What "changes little" and "about" are taken to mean, as a difference in probability.
_LITTLE = 0.05
_ROUNDING = 1e-9


def periods_grow(t: Tables) -> Finding:
    linear, inversive, lagged = t["generator_periods"]["period"][:3]
    return linear < inversive < lagged, f"periods {linear}, {inversive} and {lagged}"


def curves_steepen(t: Tables) -> Finding:
    rises = [_example(t, f"rise in {x} from 0.6 to 0.75") for x in ("games", "sets", "matches")]
    return rises == sorted(rises), "from 0.60 to 0.75 they rise {:.2f}, {:.2f}, {:.2f}".format(
        *rises
    )


def serving_first_is_neutral(t: Tables) -> Finding:
    gain = _example(t, "largest gain from serving first")
    return gain < _ROUNDING, f"largest gain {gain:g}"


def five_sets_are_safer(t: Tables) -> Finding:
    five, three = (_example(t, f"{x} at 0.6 against Sampras") for x in ("match", "best of three"))
    return five < three, f"an underdog wins {five:.1%} and {three:.1%}"


def noise_cancels(t: Tables) -> Finding:
    effects = t["effect_sizes"]
    noise = effects[effects["effect"].str.contains("noise|random")]
    hold, match = noise[["largest_hold_change", "largest_change_if_both"]].max()
    return max(
        hold, match
    ) < _LITTLE, f"any hold moves by up to {hold:.4f}, and a tour match by {match:.4f}"


def hold_is_linear(t: Tables) -> Finding:
    best, tangent = (
        _example(t, f"largest gap from the {line} between 0.3 and 0.7")
        for line in ("best line", "tangent")
    )
    return (
        best < _LITTLE,
        f"it leaves the best line by up to {best:.3f}, and its tangent by {tangent:.3f}",
    )


def effects_help(t: Tables) -> Finding:
    effects = (
        t["effect_sizes"].set_index("effect").loc[["importance", "hot-hand", "back-to-the-wall"]]
    )
    gains = effects["hold"] - effects["iid_hold"]
    return gains.min() > 0, "holds rise by {:.3f}, {:.3f}, {:.3f}".format(*gains)


def effects_small_for_both(t: Tables) -> Finding:
    shift = t["effect_sizes"]["largest_change_if_both"].max()
    return shift < _LITTLE, f"a match between any two tour servers moves by up to {shift:.3f}"


def grass_and_clay(t: Tables) -> Finding:
    order = t["table_4_1"].sort_values("serve_mean")["surface"].tolist()
    return (order[0], order[-1]) == ("Clay", "Grass"), " < ".join(order)


def leaders(t: Tables) -> Finding:
    fits = t["table_4_2"].set_index("player")
    found = [
        *fits[["serve_mean", "return_mean"]].idxmax(),
        *fits[["serve_sd", "return_sd"]].idxmin(),
    ]
    return found == ["Andy Roddick", NADAL, FEDERER, FEDERER], ", ".join(found)


def holding_is_gaussian(t: Tables) -> Finding:
    games = t["game_distributions"]
    beyond = max(1 - NormalDist(g.exact, g.true_sd).cdf(1) for g in games.itertuples())
    return beyond < _LITTLE, f"a Gaussian with its moments has up to {beyond:.0%} above 1"


def spread_shrinks(t: Tables) -> Finding:
    field = t["game_distributions"].iloc[0]
    points, games = field["serve_sd"], field["true_sd"]
    return games < points, f"for the field it goes from {points:.3f} to {games:.3f}"


def consistency_helps_stronger(t: Tables) -> Finding:
    return _trend(t["consistency"], "stronger", -1)


def inconsistency_helps_weaker(t: Tables) -> Finding:
    return _trend(t["consistency"], "weaker", 1)


def seeding_helps_best(t: Tables) -> Finding:
    actual, random = (
        _titles(t, name).loc[[FEDERER, NADAL]].mean(axis=1) for name in ("4_4", "4_5")
    )
    evidence = ", ".join(f"{p} {actual[p]:.0f} against {random[p]:.0f}" for p in actual.index)
    return (actual > random).all(), f"titles per 1,000: {evidence}"


def random_helps_weak(t: Tables) -> Finding:
    rows = _tournaments(t)
    rounds = (rows["rounds_won"] * rows["expected"] / 1000).groupby(
        [rows["event"], rows["player"], rows["draw"]]
    )
    means = rounds.sum().unstack()
    actual, random = means[means["random"] < means["random"].median()].mean()
    return random > actual, f"the weaker half wins {random:.3f} rounds, against {actual:.3f}"


def finals_are_won(t: Tables) -> Finding:
    rows = _tournaments(t)
    own = rows[(rows["draw"] == "random") & rows["player"].isin(t["table_4_2"]["player"])]
    steps = np.diff(own.pivot(index=["event", "player"], columns="rounds_won", values="expected"))
    holds = (steps[:, :-1] < 0).all(axis=1) & (steps[:, -1] > 0)
    return holds.all(), f"in {holds.sum()} of {len(holds)} cases"


def federer_is_favourite(t: Tables) -> Finding:
    rows = _tournaments(t)
    titles = rows[(rows["draw"] == "actual") & (rows["rounds_won"] == rows["rounds_won"].max())]
    by_event = titles.set_index("player").groupby("event")["expected"].idxmax()
    favourites = by_event[["Australian Open", "French Open", "Wimbledon", "US Open"]].tolist()
    return favourites == [FEDERER] * 3 + [NADAL], ", ".join(favourites)


def surface_shows(t: Tables) -> Finding:
    leads = [x.loc[FEDERER] - x.loc[NADAL] for x in (_titles(t, "4_4"), _titles(t, "4_5"))]
    extra = [lead["Wimbledon"] - lead["French Open"] for lead in leads]
    # Less than one title in 1,000 could not show in the printed tables.
    return min(extra) >= 1, "by {:.0f} titles per 1,000 in actual draws, {:.0f} in random".format(
        *np.round(extra) + 0.0
    )


def majorities_cycle(t: Tables) -> Finding:
    votes = t["majority_cycle"]
    return votes["in_cycle"].all(), f"{votes['in_cycle'].sum()} of {len(votes)} majorities"


def first_round_losses(t: Tables) -> Finding:
    losses = _top_four_rounds(t)[0] / 1000
    return abs(losses.mean() - 0.4) < _LITTLE, f"{losses.min():.0%} to {losses.max():.0%}"


def top_four_win_finals(t: Tables) -> Finding:
    rounds = _top_four_rounds(t)
    won = rounds[4] / (rounds[3] + rounds[4])
    return won.min() > 0.5, f"they win {won.min():.0%} to {won.max():.0%}"


def spread_falls_with_rank(t: Tables) -> Finding:
    spread = t["table_6_2"].sort_values("expected", ascending=False)["expected_sd"]
    return spread.is_monotonic_decreasing, f"from {spread.iloc[0]:.1f} to {spread.iloc[-1]:.1f}"


def four_in_official_order(t: Tables) -> Finding:
    order = t["four_player_matrix"].sort_values("exact", ascending=False)["player"].tolist()
    official = t["records"].set_index("quantity")["value"]
    ranks = [official[f"{player} rank at the end of 2007"] for player in order]
    return ranks == sorted(ranks), ", ".join(order)


def spread_follows_counts(t: Tables) -> Finding:
    rows = t["round_counts"][t["round_counts"]["player"].isin(t["table_6_3"]["player"])]
    orders = rows.groupby("player")[["expected", "expected_sd"]].rank()
    same = orders["expected"] == orders["expected_sd"]
    return same.all(), f"in the same order in {same.sum()} of {len(same)} cells"


def federer_ranks_agree(t: Tables) -> Finding:
    same = _same_ranks(t)[t["rank_history"]["player"] == FEDERER]
    return same.all(), f"equal at {same.sum()} of {len(same)} dates"


def rankings_are_distinct(t: Tables) -> Finding:
    same = _same_ranks(t)
    return 1 - same.mean() >= _LITTLE, f"they agree on {same.sum()} of {len(same)} ranks"


def federer_ranks_diverge(t: Tables) -> Finding:
    own = t["rank_history"][t["rank_history"]["player"] == FEDERER].set_index("window")
    official, model = (
        own.loc["2009 Season", ["atp_rank", "exact_matrix_rank"]]
        - own.loc["2008 Season", ["atp_rank", "exact_matrix_rank"]]
    )
    return (
        official < 0 < model,
        f"over 2009 his official rank moves by {official:+d}, and the model's by {model:+d}",
    )


def women_serve_less_steadily(t: Tables) -> Finding:
    fields = (
        t["replication"]
        .pivot(index="season", columns="tour", values=["serve_mean", "serve_sd"])
        .dropna()
    )
    lower, wider = (
        fields[name, "wta"] - fields[name, "atp"] for name in ("serve_mean", "serve_sd")
    )
    holds = (lower < 0) & (wider > 0)
    return holds.mean() > 0.5, f"both in {holds.sum()} of {len(holds)} seasons"


def _same_ranks(t: Tables) -> pd.Series:
    return t["rank_history"]["expected_tournament_rank"] == t["rank_history"]["exact_matrix_rank"]


def _example(t: Tables, quantity: str) -> float:
    return float(t["scoring_examples"].set_index("quantity").at[quantity, "value"])


def _trend(curves: pd.DataFrame, role: str, sign: int) -> Finding:
    chance = curves["exact"][curves["role"] == role].to_numpy()
    evidence = f"{chance[0]:.3f} when steady, {chance[-1]:.3f} at a deviation of 0.1"
    return bool((sign * np.diff(chance) > 0).all()), evidence


def _titles(t: Tables, number: str) -> pd.DataFrame:
    return t[f"table_{number}"].pivot(index="player", columns="event", values="expected")


def _tournaments(t: Tables) -> pd.DataFrame:
    return pd.concat(
        [table for table in t.values() if {"draw", "rounds_won"} <= set(table)], ignore_index=True
    )


def _top_four_rounds(t: Tables) -> pd.DataFrame:
    rounds = t["round_counts"].pivot(index="player", columns="rounds_won", values="expected")
    return rounds.loc[t["table_6_3"]["player"]]


# Claims that rest on a measurement alone, which a run without raw files only copies.
MEASUREMENTS = {
    "grass_and_clay": ["table_4_1"],
    "leaders": ["table_4_2"],
    "women_serve_less_steadily": ["atp_fields", "wta_fields"],
}
