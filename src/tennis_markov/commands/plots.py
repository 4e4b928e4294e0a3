"""The pictures of --plot. Each draws the table that the command shows."""

from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import ConciseDateFormatter
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from tennis_markov import style
from tennis_markov.forecast import plots

_MOST_ROWS, _MARKED_POINTS = 64, 5


def calibration(table: pd.DataFrame) -> Figure:
    figure = plots.calibration(table)
    # The command's title goes where the report has the legend.
    figure.legends[0].remove()
    figure.axes[0].legend(loc="lower right", fontsize="x-small", borderaxespad=0)
    return figure


def fits(table: pd.DataFrame) -> Figure:
    figure, axes, table = _a_row_each(table, columns=2)
    for axis, side in zip(axes, ("serve", "return"), strict=True):
        look: style.Look = {"fmt": "o", "color": style.SERIES[0], "elinewidth": 0.8}
        axis.errorbar(table[f"{side}_mean"], range(len(table)), xerr=table[f"{side}_sd"], **look)
        axis.set_xlabel(f"Share of {side} points, ±1 SD")
    return figure


def ratings(table: pd.DataFrame) -> Figure:
    figure, (axis,), table = _a_row_each(table)
    axis.plot(table["rating"], range(len(table)), "o", color=style.SERIES[0], markersize=5)
    axis.grid(axis="y", color="#EBEBEB")
    axis.set_xlabel("Rating")
    return figure


def draw(table: pd.DataFrame) -> Figure:
    figure, (axis,), table = _a_row_each(table)
    odds = table.iloc[:, 1:]
    axis.imshow(odds.to_numpy(float), cmap="Blues", vmin=0, vmax=1, aspect="auto")
    for (row, column), chance in np.ndenumerate(odds.to_numpy(float)):
        colour = "white" if chance > 0.55 else style.INK
        axis.text(column, row, f"{chance:.1%}", ha="center", va="center", color=colour, size=9)
    axis.set_xticks(range(odds.shape[1]), odds.columns)
    axis.set_xlabel("Chance of reaching the round")
    return figure


def set_scores(table: pd.DataFrame) -> Figure:
    figure, (axis,) = style.panels(height=3.4, width=5.5)
    scores = list(table.columns[2:-1])
    for side, row in enumerate(table.to_dict("records")):
        order = scores[::-1] if side else scores
        places = np.arange(len(order)) + side * len(order)
        bars = axis.bar(places, [row[x] for x in order], color=style.PLAYER_COLOURS[1 + side])
        axis.bar_label(bars, fmt="{:.1%}")
    labels = [f"{row.player}, {row.wins:.1%}" for row in table.itertuples()]
    figure.legend(
        [bars[0] for bars in axis.containers], labels, loc="outside lower center", ncols=2
    )
    axis.set_xticks(range(2 * len(scores)), [*scores, *(x[::-1] for x in reversed(scores))])
    axis.yaxis.set_major_formatter(PercentFormatter(1, 0))
    axis.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axis.set(xlabel="Final score in sets", ylabel="Chance")
    axis.margins(y=0.1)
    return figure


def course(table: pd.DataFrame) -> Figure:
    figure, (axis, below) = style.panels(2, 1, height=4.8, sharex=True, height_ratios=[3, 1])
    axis.axhline(0.5, color=style.LIGHT, linewidth=0.8)
    axis.plot(table["point"], table["probability"], color=style.SERIES[0], linewidth=1.1)
    below.vlines(table["point"], 0, table["importance"], color=style.GREY, linewidth=0.8)
    for point in table["point"][table["set"].diff() > 0][:-1]:
        for panel in (axis, below):
            panel.axvline(point, color=style.GREY, linestyle=":", linewidth=0.8)
    biggest = table.nlargest(_MARKED_POINTS, "importance").sort_values("point")
    for row, marker in zip(biggest.itertuples(), "os^vD", strict=False):
        look: style.Look = {"color": style.SERIES[2], "markersize": 5.5, "markerfacecolor": "none"}
        # A deuce game repeats its scores, and the legend would keep only one of each.
        label = f"Set {row.set + 1}, {row.score} (point {row.point})"
        axis.plot(row.point, row.probability, marker, label=label, **look)
        below.plot(row.point, row.importance, marker, clip_on=False, **look)
    axis.set(ylabel=f"Chance that {table['player'].iloc[0]} wins", ylim=(-0.02, 1.02))
    below.set(xlabel="Points played (dotted lines end sets)", ylabel="Importance")
    for panel in (axis, below):
        panel.yaxis.set_major_formatter(PercentFormatter(1, 0))
    style.legend(figure, [axis], 3, loc="outside lower center", title="The most important points")
    return figure


def distribution(table: pd.DataFrame) -> Figure:
    figure, (axis,) = style.panels(height=3.4)
    axis.bar(table.iloc[:, 0], table["probability"], color=style.SERIES[0])
    axis.yaxis.set_major_formatter(PercentFormatter(1, 0))
    axis.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axis.xaxis.set_major_locator(MaxNLocator(12, integer=True))
    label = "Games in the match" if "games" in table else "First player's games, less the second's"
    axis.set(xlabel=label, ylabel="Chance")
    return figure


def causes(table: pd.DataFrame) -> Figure:
    figure, (axis,), table = _a_row_each(table.rename(columns={"cause": "player"}))
    colours = [style.SERIES[0] if x > 0 else style.SERIES[1] for x in table["log_odds"]]
    axis.barh(range(len(table)), table["log_odds"], color=colours)
    axis.axvline(0, color="black", linewidth=0.8)
    axis.set_xlabel("Log odds, for the first player (right) or the second (left)")
    return figure


def card(table: pd.DataFrame) -> Figure:
    known = table.dropna(subset="probability")
    figure, (axis,), table = _a_row_each(known.rename(columns={"player_a": "player"}))
    rows, chance = range(len(table)), table["probability"]
    for left, width, colour in ((0, chance, style.SERIES[0]), (chance, 1 - chance, style.LIGHT)):
        axis.barh(rows, width, left=left, color=colour)
    other = axis.secondary_yaxis("right")
    other.set_yticks(rows, [f"{x.player_b}, {1 - x.probability:.0%}" for x in table.itertuples()])
    axis.set_yticks(rows, [f"{x.player}, {x.probability:.0%}" for x in table.itertuples()])
    axis.xaxis.set_major_formatter(PercentFormatter(1, 0))
    axis.set(xlabel="Chance that the player on the left wins", xlim=(0, 1))
    return figure


def history(table: pd.DataFrame) -> Figure:
    names = [name for name in ("rating", "serve", "return") if name in table]
    ratios = [3, 2, 2][: len(names)]
    figure, axes = style.panels(
        len(names), 1, height=2 + 1.5 * len(names), sharex=True, height_ratios=ratios
    )
    players = table.groupby("player_id", sort=False)
    for (_, own), colour in zip(players, cycle([*style.SERIES, *style.PLAYER_COLOURS])):
        for axis, name in zip(axes, names, strict=True):
            low, high = own[name] - own[f"{name}_sd"], own[name] + own[f"{name}_sd"]
            axis.fill_between(own["date"], low, high, color=colour, alpha=0.15, linewidth=0)
            axis.plot(
                own["date"],
                own[name],
                ".-",
                color=colour,
                markersize=2,
                label=own["player"].iloc[0],
            )
    if len(axes) > 1:
        style.letter(axes, ["Overall", "Serve", "Return"])
    axes[-1].xaxis.set_major_formatter(ConciseDateFormatter(axes[-1].xaxis.get_major_locator()))
    figure.supylabel("Points per hundred above the field, ±1 SD")
    style.legend(figure, axes[:1], loc="outside lower center")
    return figure


def _a_row_each(table: pd.DataFrame, columns: int = 1) -> tuple[Figure, list[Axes], pd.DataFrame]:
    table = table.head(_MOST_ROWS)
    figure, axes = style.panels(1, columns, 1.2 + 0.22 * len(table), sharey=True)
    axes[0].set_yticks(range(len(table)), table["player"])
    axes[0].set_ylim(max(len(table), 1) - 0.5, -0.5)
    return figure, axes, table
