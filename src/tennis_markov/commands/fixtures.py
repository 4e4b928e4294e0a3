"""tennis-markov fixtures"""

from argparse import Namespace

from tennis_markov.commands import options as given
from tennis_markov.commands.output import Answer, without_constant


def run(options: Namespace) -> Answer:
    model = given.model(options)
    format = given.format(options, model)
    rows = model.fixtures(options.file, format, **given.situation(options))
    shown = rows.head(options.top).drop(columns=["indoor", "last_played_a", "last_played_b"])
    shown = without_constant(without_constant(shown, "note", ""), "surface", "")
    formats = dict.fromkeys(["probability", "straight_sets", "tiebreak"], ".1%")
    notes = ["Probability: player a's. Straight sets: the loser, whoever it is, wins no set."]
    if len(rows) > len(shown):
        notes.append(f"There are {len(rows):,} rows: see --top or --csv.")
    title = (
        f"Fixtures, {format}, {options.model} model, {given.setting(rows.attrs['period'], options)}"
    )
    return Answer(
        title, rows, {"": shown}, formats | {"expected_games": ".1f"}, ("card", shown), notes
    )
