"""Figures 3.3-3.7 and 3.12-3.15: simulated points over exact curves."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.figure import Figure

from tennis_markov import style
from tennis_markov.study.drawing import SERVE_CHANCE, bars, power_law

_PLURAL = {"game": "games", "set": "sets", "match": "matches"}
_A_SERVES = "A's chance of a point on serve"
_HOLDING = "Chance of holding serve"


def convergence(curve: pd.DataFrame, spread: pd.DataFrame, histograms: pd.DataFrame) -> Figure:
    contest = curve["contest"].iloc[0]
    figure, (whole, shapes, law) = style.panels(1, 3, height=2.9)
    whole.plot(curve["p_a"], curve["exact"], color=style.INK, label="Exact")
    _points(whole, curve, style.SERIES[0], "Simulated, ±2 standard errors")
    whole.set(xlabel=_A_SERVES, ylabel=f"A's chance of the {contest}")
    colours = (style.SERIES[3], style.SERIES[1], style.SERIES[2])
    for colour, (trials, table) in zip(colours, histograms.groupby("trials"), strict=True):
        bars(shapes, table[table["series"] == "batches"], colour)
        gaussian = table[table["series"] == "gaussian"]
        shapes.plot(gaussian["share"], gaussian["density"], color=colour, linewidth=1)
        flank = gaussian.iloc[int(len(gaussian) * 0.64)]
        shapes.annotate(
            f"{trials:,} {_PLURAL[contest]}",
            (flank["share"], flank["density"]),
            (0.66, gaussian["density"].max() + 1.2),
            arrowprops={"arrowstyle": "-", "color": colour, "linewidth": 0.7, "relpos": (0, 0.3)},
            fontsize=7.5,
        )
    shapes.set(xlabel=f"Share of {_PLURAL[contest]} won", ylabel="Density", xlim=(0, 1))
    power_law(law, spread)
    law.set(xlabel=f"Number of {_PLURAL[contest]}", ylabel="Standard deviation of the share")
    size = f"{curve['trials'].iloc[0]:,} {_PLURAL[contest]} a point"
    style.letter([whole, shapes, law], [size, "Repeats at 0.5", "Error at 0.5"])
    style.legend(figure, [whole])
    return figure


def spectrum(curves: pd.DataFrame) -> Figure:
    """Sets beside matches, for several opponents; with an effect, the iid curve is dashed."""
    figure, axes = style.panels(1, 2, height=3.5, sharey=True)
    has_effect = curves["effect"].notna().all()
    opponents = curves["p_b"].unique()
    colours = colormaps["viridis"](np.linspace(0, 0.85, len(opponents)))
    for axis, (_, contest) in zip(axes, curves.groupby("contest", sort=False), strict=True):
        for colour, (p_b, curve) in zip(colours, contest.groupby("p_b"), strict=True):
            if has_effect:
                axis.plot(curve["p_a"], curve["iid"], "--", color=colour, linewidth=0.9)
            axis.plot(curve["p_a"], curve["exact"], color=colour, linewidth=1, label=f"{p_b:.1f}")
            _points(axis, curve, colour, size=2.6)
        axis.set_xlabel(_A_SERVES)
    axes[0].set_ylabel("A's chance of winning")
    style.letter(axes, ["A set", "A best-of-five match"])
    style.legend(figure, axes, 1, loc="outside right center", title="B's chance\non serve")
    key = [axes[0].plot([], [], color=style.INK, linewidth=1)[0]]
    key += axes[0].plot([], [], "o", color=style.INK, markersize=2.6)
    labels = ["Exact", f"{curves['trials'].iloc[0]:,} simulations, ±2 standard errors"]
    if has_effect:
        key += axes[0].plot([], [], "--", color=style.INK, linewidth=0.9)
        labels = ["Exact, with the effect", labels[1], "Exact, iid"]
    figure.legend(key, labels, loc="outside upper center", ncols=3)
    return figure


def noise(curve: pd.DataFrame) -> Figure:
    figure, axes = style.panels(1, 3, height=2.8, sharey=True)
    for axis, (_, table) in zip(axes, curve.groupby("trials"), strict=True):
        _with_effect(axis, table)
    axes[0].set_ylabel(_HOLDING)
    figure.supxlabel(SERVE_CHANCE)
    style.letter(axes, [f"{n:,} games a point" for n in curve["trials"].unique()])
    style.legend(figure, axes)
    return figure


def streaks(curves: pd.DataFrame) -> Figure:
    figure, axes = style.panels(1, 2, height=3.3, sharey=True)
    for axis, (_, table) in zip(axes, curves.groupby("effect", sort=False), strict=True):
        _with_effect(axis, table)
        axis.set_xlabel(SERVE_CHANCE)
    axes[0].set_ylabel(_HOLDING)
    style.letter(
        axes, ["Hot hand: stronger after a point won", "Back to the wall: after a point lost"]
    )
    style.legend(figure, axes)
    return figure


def _with_effect(axis: Any, curve: pd.DataFrame) -> None:
    axis.plot(curve["p_a"], curve["exact"], color=style.SERIES[1], label="Exact, with the effect")
    axis.plot(curve["p_a"], curve["iid"], "--", color=style.INK, linewidth=1, label="Exact, iid")
    _points(axis, curve, style.SERIES[0], "Simulated, ±2 standard errors")


def _points(
    axis: Any, curve: pd.DataFrame, colour: Any, label: str | None = None, size: float = 3
) -> None:
    points = curve.dropna(subset="simulated")
    errors = 2 * points["standard_error"]
    look = {"fmt": "o", "markersize": size, "elinewidth": 0.7, "zorder": 3}
    axis.errorbar(points["p_a"], points["simulated"], errors, color=colour, label=label, **look)
    axis.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03))
