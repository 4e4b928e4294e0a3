"""The dissertation's conclusions and proposals, on new data.

Each function says whether one survives, or None if the data cannot say, and on what evidence.
"""

from math import hypot

import pandas as pd
from scipy.special import bdtrc

from tennis_markov.points.pressure import BREAK_POINT
from tennis_markov.review.comparison import Tables, rows_of

Finding = tuple[bool | None, str]
# What "small" and "agree" are taken to mean, as a difference in probability.
_LITTLE = 0.05
# A trait lasts if a season's value accounts for at least a quarter of the next one's variance.
_LASTING = 0.5
_MODELS = ["tournament", "matrix"]


def points_are_nearly_independent(t: Tables) -> Finding:
    largest = t["point_effects"][["low", "high"]].abs().max(axis=None)
    return largest < 100 * _LITTLE, f"no interval reaches past {largest:.1f} points per hundred"


def hot_hand_exists(t: Tables) -> Finding:
    rows = rows_of(t, "point_effects", effect="last point beyond the one before")
    evidence = f"the last point tells more than the one before by {_told(rows, 1)} per hundred"
    return _above(rows), evidence


def servers_rise_to_break_points(t: Tables) -> Finding:
    rows = rows_of(t, "point_effects", effect=BREAK_POINT)
    return _above(rows), f"from level scores they gain {_told(rows, 1)} per hundred"


def new_balls_matter(t: Tables) -> Finding:
    return _stage(t, "new balls")


def first_sets_matter(t: Tables) -> Finding:
    return _stage(t, "first set")


def final_sets_matter(t: Tables) -> Finding:
    return _stage(t, "final set")


def serving_first_is_neutral(t: Tables) -> Finding:
    rows = rows_of(t, "other_tests", test="serving first")
    small = rows[["low", "high"]].abs().max(axis=None) < _LITTLE
    return bool(small) or None, f"it gains {_told(rows)} sets per hundred"


def five_sets_have_fewer_upsets(t: Tables) -> Finding:
    rows = rows_of(t, "other_tests", test="upsets at Slams")
    men, women = (rows[rows["tour"] == tour].iloc[0] for tour in ("atp", "wta"))
    gap = men["estimate"] - women["estimate"]
    margin = hypot(*(rows["high"] - rows["estimate"]))
    return _above(pd.DataFrame({"low": [-gap - margin], "high": [-gap + margin]})), (
        f"at Slams, upsets change by {_told(rows)} per hundred; only men play five sets there, "
        f"and the difference is {100 * gap:+.1f} ± {100 * margin:.1f}".replace("-", "−")
    )


def semifinal_odds_predict(t: Tables) -> Finding:
    rows = rows_of(t, "other_tests", test="Wimbledon 2002")
    event = rows.iloc[0]
    every_slam = _told(rows_of(t, "other_tests", test="semifinals"))
    return _above(rows, event["under_null"]), (
        f"the champion had {event['estimate']:.0%} ({event['low']:.0%} to {event['high']:.0%}); "
        f"over all Slams, the method picks {every_slam} winners per hundred "
        "against the official rank"
    )


def fields_are_gaussian(t: Tables) -> Finding:
    """With Gaussian form, the calibrated test fails in about a tenth of the seasons."""
    tours = rows_of(t, "replication_summary", surface="all").select_dtypes("number").sum()
    rejected, seasons = int(tours["rejected_when_calibrated"]), int(tours["seasons"])
    evidence = f"the calibrated test rejects it at 10% in {rejected} of {seasons} seasons"
    return bool(bdtrc(rejected - 1, seasons, 0.1) >= 0.05), evidence


def form_varies(t: Tables) -> Finding:
    rows = rows_of(t, "model_checks", test="straight sets", model="iid", group="best of 3")
    return bool((rows["high"] < rows["null_low"]).all()) or None, (
        f"fixed chances predict {_span(-100 * rows['estimate'])} too few straight-sets results in "
        f"a hundred, but {100 * rows['under_null'].iloc[0]:.1f} too many when form does not vary"
    )


def consistency_lasts(t: Tables) -> Finding:
    traits = t["lasting_traits"]
    spreads, means = (traits[traits["trait"].str.endswith(x)] for x in ("_sd", "_mean"))
    return _above(spreads, _LASTING), (
        f"from one season to the next, deviations correlate at {_span(spreads['correlation'], 2)}, "
        f"and means at {_span(means['correlation'], 2)}"
    )


def set_scores_are_right(t: Tables) -> Finding:
    excess = rows_of(t, "model_checks", test="straight sets", model="gaussian")["estimate"]
    evidence = f"it expects {_span(100 * excess)} too many straight-sets results in a hundred"
    return excess.abs().max() < _LITTLE, evidence


def few_matches_are_fair(t: Tables) -> Finding:
    excess = t["model_checks"].query("test != 'straight sets'")["estimate"]
    evidence = f"it gives them {_span(100 * excess)} too many wins in a hundred"
    return excess.abs().max() < _LITTLE, evidence


def two_years_rank_better(t: Tables) -> Finding:
    rows = rows_of(t, "other_tests", test="two-year ranking")
    return _above(rows), f"it picks {_told(rows)} more winners per hundred"


def more_seeds_help(t: Tables) -> Finding:
    rows = rows_of(t, "seeding_fairness", seeding="official, 16 seeds", measure="order")
    evidence = f"with 16, the ρ of finish with skill is lower by {_span(-rows['estimate'], 3)}"
    return _opposite(_above(rows)), evidence


def odds_are_transitive(t: Tables) -> Finding:
    share = rows_of(t, "other_tests", test="cycles")["estimate"].max()
    return share == 0, f"{1e6 * share:.2g} triples in a million form a cycle of clear favourites"


def seeding_cost_hewitt(t: Tables) -> Finding:
    final, points = (rows_of(t, "hewitt_seeding", measure=x) for x in ("final", "points"))
    return _opposite(_above(points)), (
        f"his chance of the final went from {final['as_second_seed'].item():.0%} to "
        f"{final['as_third_seed'].item():.0%}, and he lost {-points['estimate'].item():.0f} of "
        f"{points['as_second_seed'].item():.0f} expected points; by the next year's results, "
        f"only {-points['by_later_results'].item():.0f}"
    )


def rankings_seed_more_fairly(t: Tables) -> Finding:
    return _fairer(t, _MODELS)


def tiers_seed_more_fairly(t: Tables) -> Finding:
    return _fairer(t, ["tiers"])


def rankings_predict(t: Tables) -> Finding:
    rows = rows_of(t, "ranking_forecasts", test="winners picked", field=128).set_index("method")
    models, naive, official = (rows.loc[x] for x in (_MODELS, "games won", "official"))
    return _above(models, 0.5), (
        f"they pick {_span(100 * models['estimate'])}% of the top 128's winners, the official rank "
        f"{_span(100 * official['estimate'])}%, and the share of games won "
        f"{_span(100 * naive['estimate'])}%"
    )


def gaps_foretell_ranks(t: Tables) -> Finding:
    rows = rows_of(t, "ranking_forecasts", test="share of the gap closed in a year")
    models, naive = (rows[rows["method"].isin(x)] for x in (_MODELS, ["games won"]))
    return _above(models), (
        f"a year closes {_span(100 * models['estimate'], 0)}% of a gap, but "
        f"{_span(100 * naive['estimate'], 0)}% for the share of games won, and "
        f"{_span(100 * models['under_null'], 0)}% when no skill changes"
    )


def curves_project_ranks(t: Tables) -> Finding:
    rows = t["other_tests"][t["other_tests"]["test"].str.endswith("trend")]
    evidence = f"they miss by {_span(rows['estimate'])} more places than the last rank does"
    return _opposite(_above(rows)), evidence


def _stage(t: Tables, test: str) -> Finding:
    rows = rows_of(t, "other_tests", test=test)
    clear = (rows["low"] > rows["under_null"]) | (rows["high"] < rows["under_null"])
    return bool(clear.any()) or None, (
        f"servers gain {_told(rows)} points per hundred, and "
        f"{_span(100 * rows['under_null'])} under drift alone"
    )


def _fairer(t: Tables, seedings: list[str]) -> Finding:
    """By the truth that favours no seeding, and by how well finish follows skill."""
    rows = rows_of(t, "seeding_fairness", truth="later results", measure="order")
    rows = rows[rows["seeding"].isin(seedings)]
    return _above(rows), (
        f"the ρ of finish with skill changes by {_span(rows['estimate'], 3)}, "
        f"from official seeding's {rows['official'].iloc[0]:.3f}"
    )


def _above(rows: pd.DataFrame, level: float = 0.0) -> bool | None:
    """True if every interval lies above the level, False if every one lies below, or else None."""
    if (rows["low"] > level).all():
        return True
    return False if (rows["high"] < level).all() else None


def _opposite(finding: bool | None) -> bool | None:
    return None if finding is None else not finding


def _told(rows: pd.DataFrame, scale: float = 100) -> str:
    return " and ".join(
        f"{scale * x.estimate:+z.1f} ± {scale * (x.high - x.estimate):.1f} ({x.tour.upper()})"
        for x in rows.itertuples()
    ).replace("-", "−")


def _span(values: pd.Series, digits: int = 1) -> str:
    ends = (f"{x:z.{digits}f}".replace("-", "−") for x in (values.min(), values.max()))
    return " to ".join(dict.fromkeys(ends))


def _of_both_tours(name: str) -> list[str]:
    return [f"atp_{name}", f"wta_{name}"]


# The measurements behind each table. A run without raw files only copies them.
MEASUREMENTS = {
    "point_effects": _of_both_tours("effects"),
    "replication_summary": _of_both_tours("fields"),
    "lasting_traits": _of_both_tours("traits"),
    "model_checks": _of_both_tours("checks"),
    "ranking_forecasts": _of_both_tours("rankings"),
    "other_tests": _of_both_tours("stage_tests") + _of_both_tours("event_tests"),
    "seeding_fairness": ["slam_seedings"],
}
