"""Figures 4.1-4.3 and the appendix: histograms under their fits."""

import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from tennis_markov import style
from tennis_markov.study.drawing import bars
from tennis_markov.study.labels import window_name

_SIDES = {"serve": "On serve", "return": "On return"}
# Not the teal of SERIES, which as a pale fill looks like the first player's green.
_COLOURS = {"serve": style.SERIES[0], "return": style.SERIES[3]}


def field(histograms: pd.DataFrame, densities: pd.DataFrame, sample: str) -> Figure:
    figure, axes = style.panels(1, 2, height=3.0, sharey=True)
    for axis, side in zip(axes, _SIDES, strict=True):
        fit = _fit(axis, histograms, densities, sample, side, style.GREY)
        axis.set_xlabel(f"Share of {side} points won in a match")
        _moments(axis, fit, side)
    # One scale for every window, unless a taller histogram would be cut off.
    axes[0].set(ylabel="Density", ylim=(0, max(5.5, axes[0].get_ylim()[1])))
    style.letter(axes, [f"{window_name(sample)}, {name.lower()}" for name in _SIDES.values()])
    _legend(figure, {f"{fit['n']:,} observations": style.GREY})
    return figure


def events(histograms: pd.DataFrame, densities: pd.DataFrame, fits: pd.DataFrame) -> Figure:
    names = densities["sample"].unique()
    surfaces = fits.set_index("event")["surface"].dropna()
    columns = min(len(names), 2)
    rows = -(-len(names) // columns)
    figure, axes = style.panels(rows, columns, 0.6 + 2.1 * rows, sharex=True, sharey=True)
    titles = []
    for axis, name in zip(axes, names, strict=False):
        for side, colour in _COLOURS.items():
            fit = _fit(axis, histograms, densities, name, side, colour)
            _moments(axis, fit, side, crowded=True)
        surface = f" ({surfaces[name].lower()})" if surfaces.get(name) else ""
        titles.append(f"{name}{surface}, {fit['n']:,} observations")
    for axis in axes[len(names) :]:
        axis.axis("off")
    axes[0].set_ylim(0, 1.2 * axes[0].get_ylim()[1])
    figure.supxlabel("Share of points won in a match")
    figure.supylabel("Density")
    style.letter(axes, titles)
    _legend(figure, {_SIDES[side]: _COLOURS[side] for side in reversed(_SIDES)})
    return figure


def players(
    histograms: pd.DataFrame, densities: pd.DataFrame, palette: list[str], order: list[str]
) -> Figure:
    figure, axes = style.panels(len(order), 2, height=7.0, sharex=True, sharey=True)
    titles = []
    for row, name in enumerate(order):
        for axis, side in zip(axes[2 * row :], _SIDES, strict=False):
            fit = _fit(axis, histograms, densities, name, side, style.player_colours(palette)[name])
            _moments(axis, fit, side)
        # The dissertation's text letters the players, not the panels.
        axes[2 * row + 1].set_title(f"{name} on return", y=1.0)
        titles.append(f"{name} on serve, {fit['n']} matches")
    style.letter(axes[::2], titles)
    for axis, side in zip(axes[-2:], _SIDES, strict=True):
        axis.set_xlabel(f"Share of {side} points won in a match")
    figure.supylabel("Density")
    _legend(figure, {"Matches": style.GREY})
    return figure


def _fit(
    axis: Axes,
    histograms: pd.DataFrame,
    densities: pd.DataFrame,
    sample: str,
    side: str,
    colour: str,
) -> pd.Series:
    observed, fitted = (
        table[(table["sample"] == sample) & (table["side"] == side)]
        for table in (histograms, densities)
    )
    bars(axis, observed, colour)
    axis.plot(fitted["share"], fitted["density"], color=style.INK, linewidth=1.1)
    axis.set_xlim(0, 1)
    return fitted.iloc[0]


def _moments(axis: Axes, fit: pd.Series, side: str, crowded: bool = False) -> None:
    """In the corner away from the data; with both sides in one panel, in the nearer corner."""
    left = (side == "serve") != crowded
    text = f"Mean {fit['mean']:.4f}\nSD {fit['sd']:.4f}"
    place: style.Look = {
        "ha": "left" if left else "right",
        "va": "top",
        "transform": axis.transAxes,
    }
    axis.text(0.03 if left else 0.99, 0.97, text, fontsize=9, **place)


def _legend(figure: Figure, colours: dict[str, str]) -> None:
    handles: list[Artist] = [
        Patch(color=colour, alpha=0.5, linewidth=0) for colour in colours.values()
    ]
    handles.append(Line2D([], [], color=style.INK, linewidth=1.1))
    labels = [*colours, "Truncated Gaussian fit"]
    figure.legend(handles, labels, loc="outside upper center", ncols=3)
