"""Figures 6.1-6.7."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from tennis_markov import style
from tennis_markov.study.drawing import rounds_panels

_PANELS = {
    "from simulations, as in the dissertation": ("tournament_rank", "matrix_rank"),
    "without simulation noise": ("expected_tournament_rank", "exact_matrix_rank"),
}


def round_counts(counts: pd.DataFrame, ranked_players: list[str], palette: list[str]) -> Figure:
    label = "Mean over sets of 1,000 tournaments, ±1 standard deviation"
    colours = style.player_colours(palette)
    figure, _ = rounds_panels(counts.assign(error=counts["sd"]), ranked_players, colours, label)
    draw = f"a random draw of the top {counts['player'].nunique()}"
    figure.supxlabel(f"Rounds won in {draw}, {counts['window'].iloc[0]}")
    return figure


def rank_history(trends: pd.DataFrame, player: str, fit: str, palette: list[str]) -> Figure:
    """Ranks over time under a "spline", beside the official rank, or under a "polynomial"."""
    figure, axes = style.panels(2, 1, height=5.2, sharex=True, sharey=True)
    own, colour = trends[trends["player"] == player], style.player_colours(palette)[player]
    looks: dict[str, Any] = {
        "Official rank": (style.GREY, ":", "s", 8, "none"),
        "Tournament method": (colour, "-", "o", 6, colour),
        "Matrix method": (style.INK, "--", "^", 3.5, style.INK),
    }
    if fit == "polynomial":
        del looks["Official rank"]
    key = {
        label: Line2D([], [], color=c, linestyle=dashes, marker=m, ms=size, markerfacecolor=face)
        for label, (c, dashes, m, size, face) in looks.items()
    }
    for axis, methods in zip(axes, _PANELS.values(), strict=True):
        for method, look in zip(("atp_rank", *methods)[-len(looks) :], looks.values(), strict=True):
            c, dashes, marker, size, face = look
            rows = own[own["method"] == method]
            curve, points = (rows[rows["series"] == name] for name in (fit, "observed"))
            axis.plot(curve["year"], curve["rank"], dashes, color=c)
            axis.plot(
                points["year"], points["rank"], marker, color=c, ms=size, markerfacecolor=face
            )
        axis.set_ylabel("Rank")
        axis.grid(axis="y", color="#EBEBEB", linewidth=0.6)
        if own.empty:
            axis.text(
                0.5, 0.5, "Never among the top players", ha="center", transform=axis.transAxes
            )
    shown = own["rank"][own["series"].isin([fit, "observed"])]
    worst = max([4, *shown])
    ticks = MaxNLocator(8, integer=True).tick_values(1, worst)
    axes[0].set_yticks(sorted({1, *(tick for tick in ticks if 1 < tick <= worst + 0.5)}))
    axes[0].set_ylim(worst + 0.6, min([1, *shown]) - 0.6)
    windows = trends[trends["series"] == "window"]
    labels = [f"End of {w[:4]}" if w.endswith(" Season") else w for w in windows["window"]]
    axes[1].set_xticks(windows["year"], labels, rotation=50, ha="right", rotation_mode="anchor")
    style.letter(axes, [f"{player}, {title}" for title in _PANELS])
    figure.legend(
        list(key.values()), list(key), loc="outside upper center", ncols=3, handlelength=3
    )
    return figure
