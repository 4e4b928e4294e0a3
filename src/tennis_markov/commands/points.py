"""tennis-markov points"""

from argparse import Namespace

import numpy as np

from tennis_markov.commands.output import Answer
from tennis_markov.download import sources
from tennis_markov.download.pins import point_files
from tennis_markov.errors import InputError
from tennis_markov.points.consequences import consequences
from tennis_markov.points.course import course, find_match
from tennis_markov.points.drift import measure_effects
from tennis_markov.points.effects import player_effects
from tennis_markov.points.reading import read_points


def run(options: Namespace) -> Answer:
    if not (options.files or options.tour):
        raise InputError("give point-by-point files, or --tour atp or wta for the pinned ones")
    pinned = point_files(options.tour) if options.tour else []
    record = read_points(
        [*options.files, *(sources.fetch("points", x, sources.download_folder()) for x in pinned)],
        options.set,
        options.corrections,
        options.encoding,
    )
    place = find_match(record, options.match)
    chart, occasion = course(record, place), record.matches[["event", "date"]].iloc[place]
    pair = f"{chart['player'].iloc[0]} against {chart['opponent'].iloc[0]}"
    rows, fits, *_ = measure_effects(record.parts)
    won = np.concatenate([part.won for part in record.parts])
    moved = consequences(rows, float(won.mean()))
    players = player_effects(fits[0], record.matches, options.top)
    heading = f"What that does to a {won.mean():.0%} server's hold, and to five sets between equals"
    changes = [f"{what}{end}" for what in ("hold", "match") for end in ("", "_low", "_high")]
    shown = {
        "": rows.drop(columns="bias_removed"),
        heading: moved.filter(["effect", *changes]),
        "The hot hand of the busiest servers, raw and shrunk": players.drop(columns="spread"),
    }
    formats = dict.fromkeys([*rows.columns[1:], "raw"], "+z.2f") | dict.fromkeys(
        ["standard_error", "raw_error"], ".2f"
    )
    return Answer(
        f"Points per hundred to the server, from {len(won):,} points "
        f"of {len(record.matches):,} {'match' if len(record.matches) == 1 else 'matches'}",
        rows,
        {heading: table for heading, table in shown.items() if len(table)},
        formats | dict.fromkeys(changes, "+z.2%"),
        ("course", chart),
        [
            "Hot hand: after a point won, less after one lost. docs/methods.md defines the rest.",
            "Under drift: what form that drifts between games would give, with no such effect.",
        ],
        ", ".join(filter(None, [pair, *occasion])),
    )
