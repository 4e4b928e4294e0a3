"""One look for every figure, whatever the user's matplotlibrc says."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from string import ascii_lowercase
from typing import Any, cast

import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection
from matplotlib.container import Container
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter, NullFormatter

from tennis_markov.style.lettering import make_legible

# Okabe and Ito's colours are kept for players; everything else takes Paul Tol's muted ones or grey.
PLAYER_COLOURS = (
    "#009E73", "#0072B2", "#D55E00", "#CC79A7", "#E69F00", "#56B4E9", "#8C6D31", "#555555",
)  # fmt: skip
SERIES = ("#332288", "#44AA99", "#882255", "#999933")
INK, GREY, LIGHT, BAND = "#1A1A1A", "#777777", "#CFCFCF", "#E6E6E6"
DASHES = ("-", "--", "-.", ":")
WIDTH = 7.0
# Keywords for Matplotlib, which types each one separately.
Look = dict[str, Any]

_STYLE: dict[Any, Any] = {
    # STIX ships with Matplotlib, and embeds in a PDF in a fraction of DejaVu's time.
    "font.family": ["STIXGeneral", "DejaVu Sans"],
    "font.size": 10,
    "axes.titlesize": 10.5,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.7,
    "axes.formatter.useoffset": False,
    # Keeps one panel's last tick label apart from the next panel's first.
    "figure.constrained_layout.wspace": 0.05,
    "figure.labelsize": 10,
    "figure.titlesize": 11,
    "lines.linewidth": 1.3,
    "lines.markersize": 3.5,
    "legend.frameon": False,
    "legend.fontsize": 9.5,
    "xtick.labelsize": 9,
    "ytick.labelsize": 9,
    "pdf.fonttype": 42,
    "pdf.compression": 3,
    "savefig.dpi": 200,
    # Hinted text changes width with the resolution, and would outgrow the room laid out for it.
    "text.hinting": "no_hinting",
    # Names are text, even with a dollar sign in them.
    "text.parse_math": False,
}
_UNLABELLED = re.compile(r"|_(child|container)\d+|_no_?legend_")
_OPTIONS: dict[str, Look] = {
    ".pdf": {"metadata": {"CreationDate": None}},
    ".svg": {"metadata": {"Date": None}},
    ".png": {"pil_kwargs": {"compress_level": 3}},
}


def panels(
    rows: int = 1, columns: int = 1, height: float = 3.0, width: float = WIDTH, **shared: Any
) -> tuple[Figure, list[Axes]]:
    """A figure and its axes, row by row."""
    mpl.rcdefaults()
    mpl.rcParams.update(_STYLE)
    figure = Figure(figsize=(width, height), layout="constrained")
    return figure, list(figure.subplots(rows, columns, squeeze=False, **shared).flat)


def letter(axes: Sequence[Axes], titles: Sequence[str]) -> None:
    # A fixed height spares Matplotlib from measuring every tick to place the title.
    for axis, mark, title in zip(axes, ascii_lowercase, titles, strict=False):
        axis.set_title(f"({mark}) {title}", y=1.0)


def legend(figure: Figure, axes: Sequence[Axes], columns: int = 4, **options: Any) -> None:
    """One legend for all these axes, outside them."""
    entries: dict[str, Artist | Container] = {}
    for axis in axes:
        # Matplotlib's own list would leave out a name that starts with an underscore.
        for handle in (*axis.get_children(), *axis.containers):
            if not isinstance(handle, Line2D | Patch | Collection | Container):
                continue
            if not _UNLABELLED.fullmatch(label := str(handle.get_label() or "")):
                entries.setdefault(label, handle)
    key(figure, entries, ncols=columns, **options)


def key(figure: Figure, entries: Mapping[str, Artist | Container], **options: Any) -> None:
    """A legend of chosen handles, by default in one row above the axes."""
    # Matplotlib draws containers (bars, error bars) as handles, but its types omit them.
    handles = cast("list[Artist]", list(entries.values()))
    usual: Look = {"loc": "outside upper center", "ncols": len(entries)}
    figure.legend(handles, list(entries), **usual | options)


def log_axes(axis: Axes) -> None:
    axis.set(xscale="log", yscale="log")
    for side in (axis.xaxis, axis.yaxis):
        side.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,g}"))
        side.set_minor_formatter(NullFormatter())


def player_colours(players: Sequence[str]) -> dict[str, str]:
    return dict(zip(dict.fromkeys(players), PLAYER_COLOURS, strict=False))


def save(figure: Figure, paths: Sequence[Path]) -> None:
    """Write the same bytes for the same figure, laying it out only once."""
    make_legible(figure)
    if engine := figure.get_layout_engine():
        engine.execute(figure)
        figure.set_layout_engine(None)
    for path in paths:
        figure.savefig(path, **_OPTIONS[path.suffix.lower()])
