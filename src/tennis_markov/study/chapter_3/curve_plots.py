"""Figures 3.3-3.7 and 3.12-3.15: simulated points over exact curves."""

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.container import Container
from matplotlib.figure import Figure
from matplotlib.typing import ColorType

from tennis_markov import style
from tennis_markov.study.drawing import SERVE_CHANCE, bars, power_law

_PLURAL = {"game": "games", "set": "sets", "match": "matches"}
_A_SERVES = "A's chance of winning a point on serve"
_HOLDING = "Chance of holding serve"
_SMALL_KEY: style.Look = {
    "fontsize": 9,
    "title_fontsize": 9,
    "handlelength": 1,
    "borderaxespad": 0,
    "borderpad": 0,
}


def convergence(curve: pd.DataFrame, spread: pd.DataFrame, histograms: pd.DataFrame) -> Figure:
    contest = curve["contest"].iloc[0]
    figure, (whole, shapes, law) = style.panels(1, 3, height=3.0)
    whole.plot(curve["p_a"], curve["exact"], color=style.INK, label="Exact")
    _points(whole, curve, style.SERIES[0], "Simulated, ±2 standard errors")
    whole.set_xlabel("A's chance of winning\na point on serve")
    whole.set_ylabel(f"Chance that A wins a {contest}")
    whole.set_xticks(np.linspace(0, 1, 6))
    colours = (style.SERIES[3], style.SERIES[1], style.SERIES[2])
    for colour, (trials, table) in zip(colours, histograms.groupby("trials"), strict=True):
        bars(shapes, table[table["series"] == "batches"], colour)
        gaussian = table[table["series"] == "gaussian"]
        label = f"{trials:,}"
        shapes.plot(gaussian["share"], gaussian["density"], color=colour, linewidth=1, label=label)
    shapes.legend(title=_PLURAL[contest].title(), loc="upper right", **_SMALL_KEY)
    shapes.set(xlabel=f"Share of {_PLURAL[contest]} won", ylabel="Density", xlim=(0, 1))
    power_law(law, spread)
    law.set(xlabel=f"Number of {_PLURAL[contest]}", ylabel="Standard deviation")
    size = f"{curve['trials'].iloc[0]:,} {_PLURAL[contest]} each"
    style.letter([whole, shapes, law], [size, "Estimates at 0.5", "Their spread"])
    style.legend(figure, [whole])
    return figure


def spectrum(curves: pd.DataFrame) -> Figure:
    """Sets beside matches, for several opponents; with an effect, the iid curve is dashed."""
    figure, axes = style.panels(1, 2, height=3.5, sharey=True)
    has_effect = curves["effect"].notna().all()
    for axis, (_, contest) in zip(axes, curves.groupby("contest", sort=False), strict=True):
        for _, curve in contest.groupby("p_b"):
            # By value, so that an opponent has one colour in Figures 3.6 and 3.12.
            p_b = curve["p_b"].iloc[0]
            colour = colormaps["viridis"](p_b - 0.1)
            if has_effect:
                axis.plot(curve["p_a"], curve["iid"], "--", color=colour, linewidth=0.9)
            axis.plot(curve["p_a"], curve["exact"], color=colour, linewidth=1, label=f"{p_b:.1f}")
            _points(axis, curve, colour, size=2.6)
        axis.set_xlabel(_A_SERVES)
    axes[0].set_ylabel("A's chance of winning")
    style.letter(axes, ["One set", "Best-of-five match"])
    style.legend(figure, axes, 1, loc="outside right center", title="B's chance\non serve")
    look: style.Look = {"color": style.INK, "linewidth": 0.9}
    key: dict[str, Artist | Container] = {}
    key["Exact, with the effect" if has_effect else "Exact"] = axes[0].plot([], [], **look)[0]
    if has_effect:
        key["Exact, iid"] = axes[0].plot([], [], "--", **look)[0]
    simulated = f"{curves['trials'].iloc[0]:,} simulations, ±2 standard errors"
    key[simulated] = axes[0].errorbar([], [], [], fmt="o", markersize=2.6, **look)
    style.key(figure, key)
    return figure


def noise(curve: pd.DataFrame) -> Figure:
    figure, axes = style.panels(2, 2, height=4.8, sharex=True)
    *samples, gap = axes
    for axis, (_, table) in zip(samples, curve.groupby("trials"), strict=True):
        _exact_curves(axis, table)
        _scatter(axis, table)
        axis.set_ylabel(_HOLDING)
    # On the scale of the largest sample's error, since the two exact curves all but coincide.
    gaps = {name: table[name] - table["iid"] for name in ("exact", "simulated")}
    reach = _two_errors(table)
    gap.fill_between(table["p_a"], -reach, reach, color=style.LIGHT, linewidth=0)
    gap.plot(table["p_a"], gaps["exact"], color=style.SERIES[1])
    gap.plot(table["p_a"], gaps["simulated"], "o", color=style.SERIES[0], ms=3)
    gap.set_ylabel("Difference from iid")
    figure.supxlabel(SERVE_CHANCE)
    sizes = [f"Estimates from {n:,} games each" for n in curve["trials"].unique()]
    style.letter(axes, [*sizes, "Panel (c), less the iid curve"])
    style.legend(figure, axes, 2)
    return figure


def streaks(curves: pd.DataFrame) -> Figure:
    figure, axes = style.panels(1, 2, height=3.3, sharey=True)
    for axis, (_, table) in zip(axes, curves.groupby("effect", sort=False), strict=True):
        _exact_curves(axis, table)
        label = f"{table['trials'].iloc[0]:,} simulated games, ±2 standard errors"
        _points(axis, table, style.SERIES[0], label)
        axis.set_xlabel(SERVE_CHANCE)
    axes[0].set_ylabel(_HOLDING)
    style.letter(axes, ["Hot hand, after a point won", "Back to the wall, after a point lost"])
    style.legend(figure, axes)
    return figure


def _exact_curves(axis: Axes, curve: pd.DataFrame) -> None:
    axis.plot(curve["p_a"], curve["exact"], color=style.SERIES[1], label="Exact, with the effect")
    axis.plot(curve["p_a"], curve["iid"], "--", color=style.INK, linewidth=1, label="Exact, iid")


def _scatter(axis: Axes, curve: pd.DataFrame) -> None:
    """The error belongs to the exact chance, so it is drawn round the curve and not the points."""
    exact, reach = curve["exact"], _two_errors(curve)
    low, high = (exact - reach).clip(lower=0), (exact + reach).clip(upper=1)
    label = "Exact ±2 binomial standard errors"
    axis.fill_between(curve["p_a"], low, high, color=style.LIGHT, linewidth=0, label=label)
    label = "Simulated share of games held"
    axis.plot(curve["p_a"], curve["simulated"], "o", color=style.SERIES[0], ms=3, label=label)
    axis.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03))


def _two_errors(curve: pd.DataFrame) -> pd.Series:
    return 2 * np.sqrt((curve["exact"] * (1 - curve["exact"])).clip(lower=0) / curve["trials"])


def _points(
    axis: Axes, curve: pd.DataFrame, colour: ColorType, label: str | None = None, size: float = 3
) -> None:
    points = curve.dropna(subset="simulated")
    shares, reach = points["simulated"], 2 * points["standard_error"]
    # Bars stop at 0 and 1, as chances do.
    errors = [np.minimum(reach, shares), np.minimum(reach, 1 - shares)]
    look: style.Look = {"fmt": "o", "markersize": size, "elinewidth": 0.7, "zorder": 3}
    axis.errorbar(points["p_a"], shares, errors, color=colour, label=label, **look)
    axis.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03))
