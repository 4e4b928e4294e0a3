"""Every ranking method beside the official list."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from tennis_markov import style
from tennis_markov.ranking.names import DESCRIPTIONS

_SHOWN, _FULL_COLOUR = 16, 15
_OTHER_SAMPLE = {"tournament": "Tournament method*", "matrix": "Matrix method*"}
_FOOTNOTE = (
    "Each method ranks every player with ten matches or more, on all of the season's matches.\n"
    "* Not Table 6.5's ranks, which are among the official leaders only, and leave out team and "
    "round-robin events."
)


def season_rankings(ranks: pd.DataFrame, year: int) -> Figure:
    top = ranks.head(_SHOWN)
    grid = top[["atp_rank", *DESCRIPTIONS]].to_numpy(float)
    figure, (axis,) = style.panels(height=6.2)
    gain = grid[:, :1] - grid
    look: style.Look = {"cmap": "PuOr", "vmin": -_FULL_COLOUR, "vmax": _FULL_COLOUR}
    image = axis.pcolormesh(gain, edgecolors="white", linewidth=0.6, **look)
    for (row, column), rank in np.ndenumerate(grid):
        colour = "white" if abs(gain[row, column]) > 0.6 * _FULL_COLOUR else style.INK
        text = "–" if np.isnan(rank) else f"{rank:.0f}"
        centred: style.Look = {"ha": "center", "va": "center", "size": 8.5, "in_layout": False}
        axis.text(column + 0.5, row + 0.5, text, color=colour, **centred)
    axis.axvline(1, color=style.INK, linewidth=1)
    names = [f"Official list, end of {year}", *(DESCRIPTIONS | _OTHER_SAMPLE).values()]
    axis.set_xticks(
        np.arange(len(names)) + 0.5, names, rotation=50, ha="right", rotation_mode="anchor"
    )
    axis.set_yticks(np.arange(len(top)) + 0.5, top["player"])
    axis.invert_yaxis()
    axis.tick_params(length=0)
    axis.spines[:].set_visible(False)
    figure.supxlabel(_FOOTNOTE, fontsize=8.5, x=0.01, ha="left")
    label = "Cells give ranks. Colour: places above the official rank"
    figure.colorbar(image, location="top", shrink=0.5, aspect=30, extend="both", label=label)
    return figure
