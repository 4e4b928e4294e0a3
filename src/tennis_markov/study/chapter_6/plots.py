"""Figures 6.1-6.7."""

from math import ceil
from textwrap import fill

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.typing import LineStyleType

from tennis_markov import style
from tennis_markov.study.drawing import rounds_panels
from tennis_markov.study.labels import SEASON, window_name

_PANELS = {
    "in one run of the simulations": ("tournament_rank", "matrix_rank"),
    "without simulation noise": ("expected_tournament_rank", "exact_matrix_rank"),
}


def round_counts(
    counts: pd.DataFrame, tournament_sets: int, ranked_players: list[str], palette: list[str]
) -> Figure:
    label = f"Mean of {tournament_sets:,} batches of 1,000 tournaments, ±1 standard deviation"
    colours = style.player_colours(palette)
    figure, _ = rounds_panels(counts.assign(error=counts["sd"]), ranked_players, colours, label)
    draw = f"a random draw of the top {counts['player'].nunique()}"
    figure.supxlabel(f"Rounds won in {draw} ({window_name(counts['window'].iloc[0])})")
    return figure


def rank_history(trends: pd.DataFrame, player: str, fit: str, palette: list[str]) -> Figure:
    """Ranks over time under a "spline", beside the official rank, or under a "polynomial"."""
    figure, axes = style.panels(2, 1, height=5.2, sharex=True, sharey=True)
    own, colour = trends[trends["player"] == player], style.player_colours(palette)[player]
    looks: dict[str, tuple[str, LineStyleType, str, float, str]] = {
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
    shown: list[float] = []
    for axis, methods in zip(axes, _PANELS.values(), strict=True):
        for method, look in zip(("atp_rank", *methods)[-len(looks) :], looks.values(), strict=True):
            c, dashes, marker, size, face = look
            rows = own[own["method"] == method]
            curve, points = (rows[rows["series"] == name] for name in (fit, "observed"))
            # The solid line is wider, to show where the dashed one lies on it.
            width = 2.4 if dashes == "-" else 1.1
            axis.plot(curve["year"], curve["rank"], ls=dashes, color=c, linewidth=width, zorder=1.9)
            shown += [*curve["rank"].dropna(), *points["rank"].dropna()]
            axis.plot(
                points["year"], points["rank"], marker, color=c, ms=size, markerfacecolor=face
            )
        axis.set_ylabel("Rank")
        axis.grid(axis="y", color="#EBEBEB", linewidth=0.6)
        if own.empty:
            axis.text(
                0.5, 0.5, "Never among the top players", ha="center", transform=axis.transAxes
            )
    # A polynomial can swing far beyond any real rank, and is cut off there.
    observed = own["rank"][own["series"] == "observed"]
    best, worst = max(min([1, *shown]), 0), min(max([4, *shown]), max([2, *observed]) + 2)
    axes[0].set_yticks(range(1, round(worst) + 1, ceil(worst / 12)))
    # The extra room at the top is for the events' names.
    axes[0].set_ylim(worst + 0.08 * (worst - best), best - 0.2 * (worst - best))
    _calendar(axes, trends[trends["series"] == "window"])
    style.letter(axes, [f"{player}, {title}" for title in _PANELS])
    style.key(figure, key, handlelength=3)
    return figure


def _calendar(axes: list[Axes], windows: pd.DataFrame) -> None:
    """Even ticks in time, with the events marked along the top while their names fit."""
    first, last = windows["year"].min(), windows["year"].max()
    roomy = last - first < 2.5
    margin = 0.04 * max(last - first, 2)
    start, end = first - margin, last + margin
    step = 1 if roomy else 4 * ceil((last - first) / 12)
    quarters = [q for q in range(ceil(4 * start), ceil(4 * end)) if q % step == 0]
    labels = [(f"Jan\n{q // 4}", "Apr", "Jul", "Oct")[q % 4] for q in quarters]
    axes[1].set_xticks([q / 4 for q in quarters], labels)
    short: dict[str, str] = {}
    for window, year in zip(windows["window"], windows["year"], strict=True):
        event = window.split(" ", 1)[1]
        if roomy and event != SEASON:
            short[event] = "".join(filter(str.isupper, event)) if " " in event else event[:3]
            for axis in axes:
                axis.axvline(year, ymax=0.91, color="#EBEBEB", linewidth=0.6, zorder=0)
                place: style.Look = {"ha": "center", "transform": axis.get_xaxis_transform()}
                axis.text(year, 0.93, short[event], size=8.5, in_layout=False, **place)
    key = "; ".join(f"{mark}: {event}" for event, mark in short.items())
    axes[1].set(xlim=(start, end), xlabel=fill(f"Date ({key})", 95) if key else "Date")
