"""tennis-markov rank"""

from argparse import Namespace
from typing import Any

from tennis_markov.commands import data
from tennis_markov.commands.output import Answer
from tennis_markov.ranking.methods import rank
from tennis_markov.ranking.names import DESCRIPTIONS

_PROVISIONAL_SHOWN = 5


def run(options: Namespace) -> Answer:
    dynamic = options.method == "dynamic"
    given = data.evidence(options, dynamic)
    settings: dict[str, Any] = {} if options.prior is None else {"prior": options.prior}
    if dynamic:
        settings |= {"history": given.history, "surface": given.surface}
    table = rank(
        given.fitted_matches(), options.method, min_matches=options.min_matches, **settings
    )
    columns = ["player", "rating", "wins", "losses"]
    firm, apart = table[~table["provisional"]], table[table["provisional"]]
    shown = {"": firm.head(options.top)[["rank", *columns]]}
    if len(apart):
        heading = f"Not ranked, for too few matches: {len(apart):,}. The highest rated:"
        shown[heading] = apart.head(_PROVISIONAL_SHOWN)[columns]
    notes = [f"{len(firm):,} players are ranked: see --top or --csv."] * (len(firm) > options.top)
    title = f"{DESCRIPTIONS[options.method]}, {data.describe(given)}"
    digits = ".0f" if table["rating"].max() >= 100 else ".4f"
    return Answer(title, table, shown, {"rating": digits}, ("ratings", shown[""]), notes)
