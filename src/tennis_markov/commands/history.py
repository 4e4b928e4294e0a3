"""tennis-markov history"""

from argparse import Namespace

from tennis_markov.commands import options as given
from tennis_markov.commands.output import Answer


def run(options: Namespace) -> Answer:
    rows = given.model(options).history(
        *options.names, surface=options.surface, indoor=options.indoor
    )
    every = ["date", "rating", "rating_sd", "serve", "serve_sd", "return", "return_sd"]
    columns = [name for name in every if name in rows]
    court = given.setting("", options) or "a blend of the surfaces"
    shown = {}
    for _, own in rows.groupby("player_id", sort=False):
        quarters = own.groupby(own["date"].dt.to_period("Q")).tail(1)
        shown[own["player"].iloc[0]] = quarters[columns].tail(options.top)
    formats = dict.fromkeys(columns, ".1f") | {"date": "%Y-%m-%d"}
    notes = [
        f"Points per hundred above the field, on {court}; sd is the uncertainty.",
        f"Each of the last {options.top} quarters shows its last rating: --csv has every week.",
    ]
    return Answer(
        f"Form over time, {options.model} model, {court}",
        rows,
        shown,
        formats,
        ("history", rows),
        notes,
    )
