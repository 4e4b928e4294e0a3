"""tennis-markov rank"""

from argparse import Namespace

import pandas as pd

from tennis_markov.commands import options as given
from tennis_markov.commands.output import Answer
from tennis_markov.forecast.evidence import Evidence
from tennis_markov.forecast.models import KINDS
from tennis_markov.ranking.methods import rank
from tennis_markov.ranking.names import DESCRIPTIONS

_UNRANKED_SHOWN = 5


def ranking(options: Namespace, method: str, **settings: float) -> tuple[Evidence, pd.DataFrame]:
    chosen = given.chosen_matches(options, KINDS[method].warm_up if method in KINDS else 0)
    table = rank(
        chosen.require_window(),
        method,
        min_matches=options.min_matches,
        surface=options.surface,
        indoor=options.indoor,
        **settings,
        **{"history": chosen.history} if method == "dynamic" else {},
    )
    return chosen, table


def run(options: Namespace) -> Answer:
    settings = {} if options.prior is None else {"prior": options.prior}
    chosen, table = ranking(options, options.method, **settings)
    columns = ["player", "rating", "wins", "losses"]
    firm, inactive = (
        table[~table["provisional"]],
        table.get("inactive", table["provisional"] & False),
    )
    shown = {"": firm.head(options.top)[["rank", *columns]]}
    for reason, rows, more in (
        ("for too few matches", table["provisional"] & ~inactive, []),
        ("as they have stopped playing", inactive, ["last_played"]),
    ):
        if rows.any():
            heading = f"Not ranked, {reason}: {rows.sum():,}. The highest rated:"
            shown[heading] = table[rows].head(_UNRANKED_SHOWN)[[*columns, *more]]
    notes = [f"{len(firm):,} players are ranked: see --top or --csv."] * (len(firm) > options.top)
    title = f"{DESCRIPTIONS[options.method]}, {given.setting(chosen.period, options)}"
    formats = {
        "rating": ".0f" if table["rating"].max() >= 100 else ".4f",
        "last_played": "%Y-%m-%d",
    }
    return Answer(title, table, shown, formats, ("ratings", shown[""]), notes)
