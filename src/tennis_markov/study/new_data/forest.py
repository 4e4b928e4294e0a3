"""A forest plot: a line for each label, with each group's estimate and interval on it."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from tennis_markov import style

# Each group's colour and marker.
Groups = Mapping[str, tuple[str, str]]
TOURS: Groups = {"atp": (style.SERIES[0], "o"), "wta": (style.SERIES[2], "s")}
NULL: style.Look = {"marker": "x", "color": style.INK, "linestyle": "", "markersize": 4.5}


def forest(
    axis: Axes,
    table: pd.DataFrame,
    labels: pd.Series,
    scale: float = 100,
    by: str = "tour",
    groups: Groups = TOURS,
) -> None:
    """From the columns estimate, low and high. A cross marks `under_null`, if there is one."""
    row, names = pd.factorize(labels)
    for offset, (group, (colour, marker)) in zip((-0.17, 0.17), groups.items(), strict=True):
        chosen = (table[by] == group).to_numpy()
        own, height = scale * table[chosen].select_dtypes("number"), row[chosen] + offset
        axis.hlines(height, own["low"], own["high"], color=colour, linewidth=0.9)
        axis.plot(own["estimate"], height, marker, color=colour)
        if "under_null" in own:
            axis.plot(own["under_null"], height, markeredgewidth=0.8, **NULL)
    axis.axvline(0, color=style.GREY, linewidth=0.8, zorder=0)
    axis.set_yticks(np.arange(len(names)), names)
    axis.set_ylim(len(names) - 0.5, -0.5)
    axis.locator_params(axis="x", nbins=5, steps=[1, 2, 5, 10])


def key(
    figure: Figure, null: str = "", groups: Groups = TOURS, label: str = "{}, 95% interval"
) -> None:
    entries = {
        label.format(group.upper() if groups is TOURS else group): Line2D(
            [], [], color=colour, marker=marker, linewidth=0.9
        )
        for group, (colour, marker) in groups.items()
    }
    if null:
        entries[null] = Line2D([], [], **NULL)
    style.key(figure, entries)
