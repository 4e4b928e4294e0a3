"""Panels that several figures share."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from tennis_markov import style

SERVE_CHANCE = "Chance of winning a point on serve"
_LOG_TICKS = (0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2)


def bars(axis: Axes, table: pd.DataFrame, colour: str, label: str | None = None) -> None:
    """A histogram from columns share, width and density. Bars that are absent have no height."""
    width = table["width"].iloc[0]
    slots = ((table["share"] - table["share"].min()) / width).round().astype(int)
    heights = table["density"].set_axis(slots).reindex(range(slots.max() + 1), fill_value=0)
    edges = [table["share"].min() + width * (i - 0.5) for i in range(len(heights) + 1)]
    axis.stairs(heights, edges, fill=True, color=colour, alpha=0.5, linewidth=0, label=label)


def power_law(axis: Axes, spread: pd.DataFrame, line: str = "Exact") -> None:
    axis.plot(spread["trials"], spread["exact_sd"], color=style.INK, label=line)
    axis.errorbar(
        spread["trials"],
        spread["sd"],
        2 * spread["standard_error"],
        fmt="o",
        color=style.SERIES[0],
        elinewidth=0.8,
        label="Simulated, ±2 standard errors",
    )
    style.log_axes(axis)
    ticks = [t for t in _LOG_TICKS if 0.7 * spread["sd"].min() < t < 1.6 * spread["sd"].max()]
    axis.set_yticks(ticks)
    fit = "Fitted exponent\n{exponent:.3f} ± {exponent_error:.3f}".format(**spread.iloc[0])
    axis.text(0.98, 0.97, fit, ha="right", va="top", transform=axis.transAxes, fontsize=9)


def rounds_panels(
    table: pd.DataFrame, players: list[str], colours: dict[str, str], label: str
) -> tuple[Figure, list[Axes]]:
    """A panel per player: `count` ± `error` per 1,000 tournaments, and the `expected` count."""
    figure, axes = style.panels(2, 2, height=4.8, sharex=True, sharey=True)
    for axis, name in zip(axes, players, strict=True):
        own = table[table["player"] == name]
        if own.empty:
            axis.text(0.5, 0.5, "Not in the draw", ha="center", transform=axis.transAxes)
            continue
        rounds = own["rounds_won"]
        axis.bar(rounds, own["count"], color=colours[name], alpha=0.5, linewidth=0)
        axis.errorbar(
            rounds, own["count"], own["error"], fmt="none", color=style.INK, linewidth=0.8
        )
        axis.hlines(own["expected"], rounds - 0.4, rounds + 0.4, color=style.INK, linewidth=1.2)
    last = table["rounds_won"].max()
    axes[0].set_xticks(range(last + 1), [*map(str, range(last)), f"{last}\n(title)"])
    figure.supylabel("Tournaments per 1,000")
    style.letter(axes, players)
    key = [Patch(color=style.GREY, alpha=0.5, linewidth=0), Line2D([], [], color=style.INK)]
    figure.legend(key, [label, "Expected"], loc="outside upper center", ncols=2)
    return figure, axes
