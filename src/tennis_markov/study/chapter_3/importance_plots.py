"""Figures 3.8-3.11."""

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure

from tennis_markov import style
from tennis_markov.study.drawing import SERVE_CHANCE

_CALLS = ("0", "15", "30", "40")
_PROFESSIONAL = (0.6, 0.75)
_A_SERVES = "A's chance of winning a point on serve"
# The side of each small plot, as a share of the distance between them.
_CELL = 0.8


def game_points(curves: pd.DataFrame) -> Figure:
    figure, axes = style.panels(2, 2, height=4.8, sharex=True, sharey=True)
    for (own, other), curve in curves[curves["contest"] == "game"].groupby(["own", "other"]):
        look: style.Look = {"color": style.SERIES[other], "linestyle": style.DASHES[other]}
        axes[own].plot(
            curve["p_a"], curve["importance"], label=f"Receiver has {_CALLS[other]}", **look
        )
    axes[0].set(xlim=(0, 1), ylim=(0, 1.02))
    figure.supxlabel(SERVE_CHANCE)
    figure.supylabel("Importance of the point to the game")
    style.letter(axes, [f"Server has {call}" for call in _CALLS])
    style.legend(figure, axes)
    return figure


def extremes(extremes: pd.DataFrame) -> Figure:
    figure, (axis,) = style.panels(height=3.4, width=5)
    lines = extremes.groupby(["extreme", "score"], sort=False)
    for colour, dashes, ((extreme, score), curve) in zip(
        style.SERIES, style.DASHES, lines, strict=True
    ):
        label = f"{extreme.title()} important: {score}"
        axis.plot(curve["p_a"], curve["importance"], dashes, color=colour, label=label)
    axis.axvline(0.5, color=style.LIGHT, linewidth=0.8, zorder=0)
    axis.set(xlabel=SERVE_CHANCE, ylabel="Importance of the point", xlim=(0, 1))
    style.legend(figure, [axis], 2)
    return figure


def against_sampras(curves: pd.DataFrame, contest: str) -> Figure:
    """A small plot for each score. They share one pair of axes, which is far quicker to draw."""
    unit = "point" if contest == "tiebreak" else "game"
    figure, (axis,) = style.panels(height=6.2)
    frames, bands, lines = [], [], []
    for corner, curve in curves[curves["contest"] == contest].groupby(["own", "other"]):
        frames.append(corner + _CELL * np.array([(0, 1), (0, 0), (1, 0)]))
        low, high = _PROFESSIONAL
        bands.append(corner + _CELL * np.array([(low, 0), (high, 0), (high, 1), (low, 1)]))
        lines.append(corner + _CELL * curve[["p_a", "importance"]].to_numpy())
    usual = "Usual range on the men's tour, {:.2f} to {:.2f}".format(*_PROFESSIONAL)
    axis.add_collection(PolyCollection(bands, color=style.BAND, linewidth=0, label=usual))
    axis.add_collection(LineCollection(frames, color=style.GREY, linewidth=0.6))
    axis.add_collection(LineCollection(lines, color=style.SERIES[0], linewidth=1.2))
    counts = np.arange(curves.loc[curves["contest"] == contest, "own"].max() + 1)
    ends, labels = np.c_[counts, counts + _CELL].ravel(), ["0", "1"] * len(counts)
    axis.set_xticks(ends, labels, fontsize=8)
    axis.set_yticks(ends, labels, fontsize=8)
    axis.set(xlim=(-0.06, len(counts) - 0.1), ylim=(-0.06, len(counts) - 0.1))
    axis.set(xlabel=_A_SERVES, ylabel=f"Importance of the {unit} to the {contest}")
    axis.spines[:].set_visible(False)
    top, right = axis.secondary_xaxis("top"), axis.secondary_yaxis("right")
    for side in (top, right):
        side.set_ticks(counts + _CELL / 2, counts)
        side.tick_params(length=0, labelsize=10)
        side.spines[:].set_visible(False)
    top.set_xlabel(f"A's {unit}s")
    right.set_ylabel(f"Sampras's {unit}s")
    style.legend(figure, [axis])
    return figure
