"""The figures of the tests on new data."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tennis_markov import style
from tennis_markov.study.new_data import forest
from tennis_markov.study.new_data.forest import TOURS
from tennis_markov.study.new_data.normality import LEVEL

# None of the tours' colours, which share a legend with these.
_SURFACES = {"Grass": style.SERIES[1], "Hard": style.INK, "Clay": style.SERIES[3]}
# Its source file has too few serve points a game.
_FAULTY = ("wta", 2015)
_EFFECTS = {
    "hot hand": "After a point won, less after one lost",
    "after a point won": "After a point won, less a game's first point",
    "back to the wall": "After a point lost, less a game's first point",
    "break point": "On break point, less other points",
    "importance": "On the most important point (reversed on the least)",
    "last point beyond the one before": "Influence of the last point, less the one before it",
    "ad court, from level scores": "Second point after 0–0 or 15–15, less the first",
    "break point, from level scores": "On break point, net of that (from level scores)",
    "break point and court together": "On break point, not net of it",
}
_PLACINGS = {
    "hot hand": "Hot hand, as measured",
    "hot hand, mean kept": "Hot hand that keeps his mean",
    "break point": "Break point, from level scores",
}
_RANKINGS = {
    "matrix": "Matrix ranking",
    "games won": "Share of games won",
    "matches won": "Share of matches won",
    "youth": "Youngest first",
    "shuffled": "Shuffled",
}
_SEEDINGS = {
    "none": "No seeds",
    "official, 16 seeds": "Official, 16 seeds",
    "tournament": "Tournament ranking",
    "matrix": "Matrix ranking",
    "matrix, ten matches or more": "Matrix, ten matches or more",
    "tiers": "Matrix tiers as pots",
    "games won": "Share of games won",
    "dynamic": "Dynamic forecaster",
}
_TRUTHS = {"dynamic": (style.SERIES[1], "o"), "later results": (style.INK, "D")}
# Each measure's title, its unit, and the factor that gives that unit.
_FAIRNESS = {
    "title": ("The best player's title", "Percentage points", 100),
    "order": ("Finish against skill", "Spearman's ρ", 1),
    "points": ("Ranking points to the best eight", "Percentage points of all", 100),
    "misplaced points": ("Points misplaced (less is fairer)", "Percentage points of all", 100),
}
_TRAITS = {
    "serve_mean": "Serve, mean",
    "return_mean": "Return, mean",
    "serve_sd": "Serve, consistency",
    "return_sd": "Return, consistency",
}
_STAGES = {
    "new balls": "New balls, less old",
    "first set": "First set, less second",
    "final set": "Deciding set, less earlier",
}
_RESULTS = {
    "serving first": "Sets won by serving first",
    "upsets at Slams": "Upsets at Slams, less elsewhere",
    "semifinals": "Picks by serving, less by rank",
    "two-year ranking": "Picks by two years, less by one",
}
_TRENDS = {"spline trend": "Spline", "polynomial trend": "Polynomial"}


def point_effects(effects: pd.DataFrame) -> Figure:
    figure, (axis,) = style.panels(height=3.9)
    _listed(axis, effects.rename(columns={"under_drift": "under_null"}), "effect", _EFFECTS, 1)
    axis.set_xlabel("Points per hundred to the server")
    forest.key(figure, "Simulated: drifting form alone")
    return figure


def measured_effects(changes: pd.DataFrame) -> Figure:
    figure, axes = style.panels(1, 2, height=2.7, sharey=True)
    stress_test = changes.set_index(["size", "effect"]).loc["dissertation", "hot hand"]
    for axis, contest in zip(axes, ("hold", "match"), strict=True):
        names = {"size": "tour", contest: "estimate", f"{contest}_under_drift": "under_null"}
        names |= {f"{contest}_{end}": end for end in ("low", "high")}
        _listed(axis, changes.rename(columns=names), "effect", _PLACINGS)
        stressed = f"Chapter 3's hot hand of 20%: {100 * stress_test[contest]:+.1f}"
        axis.set_xlabel(f"Change, in percentage points\n({stressed})", fontsize=9)
    style.letter(axes, ["The chance of a hold", "Five sets against an equal"])
    forest.key(figure, "From what drift alone shows")
    return figure


def replication(seasons: pd.DataFrame, surfaces: pd.DataFrame) -> Figure:
    figure, axes = style.panels(2, 2, height=5.6, sharex=True)
    mean, by_surface, spread, tests = axes
    for tour, own in seasons.groupby("tour"):
        colour, marker = TOURS[tour]
        look: style.Look = {"color": colour, "marker": marker, "markersize": 2.8, "linestyle": ""}
        bars: style.Look = {**look, "elinewidth": 0.7}
        years = own["season"]
        mean.errorbar(years, own["serve_mean"], own["mean_margin"], label=tour.upper(), **bars)
        spread.errorbar(years, own["serve_sd"], own["sd_margin"], **bars)
        tests.plot(years, own["calibrated_p"], **look)
    faulty = seasons.set_index(["tour", "season"]).loc[_FAULTY]
    ring: style.Look = {"color": style.INK, "markersize": 9, "fillstyle": "none", "mew": 0.7}
    for axis, column in ((mean, "serve_mean"), (spread, "serve_sd"), (tests, "calibrated_p")):
        axis.plot(_FAULTY[1], faulty[column], "o", label="Faulty source file", **ring)
    _surfaces(by_surface, surfaces)
    by_surface.plot(_FAULTY[1], faulty["serve_mean"], "o", **ring)
    tests.axhline(LEVEL, color=style.GREY, linestyle=":", linewidth=1)
    tests.set(ylabel="Calibrated p-value (dotted: 10%)", ylim=(-0.04, 1.04))
    mean.set_ylabel("Share of serve points won")
    by_surface.set_ylabel("Share of serve points won")
    spread.set_ylabel("Standard deviation")
    figure.supxlabel("Season (bars and bands are 95% intervals)")
    titles = ["The field's mean", "By surface: ATP solid, WTA dashed", "The field's spread"]
    style.letter(axes, [*titles, "Normality, against Gaussian form"])
    style.legend(figure, axes, 6, columnspacing=1.2)
    return figure


def _surfaces(axis: Axes, surfaces: pd.DataFrame) -> None:
    shown = surfaces[surfaces["surface"].isin(_SURFACES)]
    for (tour, surface), own in shown.groupby(["tour", "surface"]):
        years = own.set_index("season").reindex(range(own["season"].min(), own["season"].max() + 1))
        share, margin, colour = years["serve_mean"], years["mean_margin"], _SURFACES[surface]
        dashes, label = ("-", surface) if tour == "atp" else ("--", None)
        axis.plot(share, dashes, color=colour, linewidth=1, label=label)
        axis.fill_between(
            years.index, share - margin, share + margin, color=colour, alpha=0.15, lw=0
        )


def prediction(rankings: pd.DataFrame, checks: pd.DataFrame) -> Figure:
    figure, axes = style.panels(2, 2, height=6.2, height_ratios=[2, 1])
    picking, moving, straight, few = axes
    informed = {name: _RANKINGS[name] for name in ("matrix", "games won", "matches won")}
    for axis, test, methods in (
        (picking, "winners picked, less the official rank's", informed),
        (moving, "share of the gap closed in a year", _RANKINGS),
    ):
        own = rankings[rankings["test"] == test]
        fields = own["field"].unique()
        labels = {
            f"{n} {x}": f"Top {n}: {name.lower()}" for n in fields for x, name in methods.items()
        }
        _listed(axis, own.assign(row=own["field"].astype(str) + " " + own["method"]), "row", labels)
    of_sets = checks["test"] == "straight sets"
    models = checks["model"].map({"gaussian": "Varying form", "iid": "Fixed chances"})
    forest.forest(straight, checks[of_sets], (models + ", " + checks["group"])[of_sets])
    forest.forest(few, checks[~of_sets], checks["group"][~of_sets])
    picking.set_xlabel("Per hundred, less the\nofficial rank's", fontsize=9)
    moving.set_xlabel("Per cent of the gap that\nthe official rank closes", fontsize=9)
    for axis in (straight, few):
        axis.set_xlabel("Per hundred, forecast\nless observed", fontsize=9)
    straight.set_xlim(left=-11)
    style.letter(
        axes, ["Winners picked", "Foretelling ranks", "Straight sets", "Wins, few matches"]
    )
    forest.key(figure, "Simulated: skills that never change")
    return figure


def seeding_fairness(fairness: pd.DataFrame) -> Figure:
    figure, axes = style.panels(2, 2, height=5.6, sharey=True)
    for axis, (measure, (_, unit, scale)) in zip(axes, _FAIRNESS.items(), strict=True):
        own = _in_order(fairness[fairness["measure"] == measure], "seeding", _SEEDINGS)
        forest.forest(axis, own, own["label"], scale, "truth", _TRUTHS)
        axis.set_xlabel(f"{unit}, less official seeding's", fontsize=9)
    style.letter(axes, [title for title, *_ in _FAIRNESS.values()])
    forest.key(figure, "", _TRUTHS, "True skill from: {} (95% interval)")
    return figure


def other_tests(traits: pd.DataFrame, tests: pd.DataFrame) -> Figure:
    figure, axes = style.panels(2, 2, height=4.6)
    _listed(axes[0], traits.rename(columns={"correlation": "estimate"}), "trait", _TRAITS, 1)
    _listed(axes[1], tests, "test", _STAGES)
    _listed(axes[2], tests, "test", _RESULTS)
    _listed(axes[3], tests, "test", _TRENDS, 1)
    units = (
        "Correlation with the next season",
        "Serve points won per hundred",
        "Per hundred",
        "Places of error, less\nthe last rank's",
    )
    for axis, unit in zip(axes, units, strict=True):
        axis.set_xlabel(unit, fontsize=9)
    style.letter(axes, ["Lasting traits", "Stages of a match", "Results", "Projected ranks"])
    forest.key(figure, "Simulated null")
    return figure


def _listed(
    axis: Axes, table: pd.DataFrame, column: str, labels: dict[str, str], scale: float = 100
) -> None:
    own = _in_order(table, column, labels)
    forest.forest(axis, own, own["label"], scale)


def _in_order(table: pd.DataFrame, column: str, labels: dict[str, str]) -> pd.DataFrame:
    """The rows that have a label, in the labels' order."""
    return pd.DataFrame({column: list(labels), "label": list(labels.values())}).merge(table)
