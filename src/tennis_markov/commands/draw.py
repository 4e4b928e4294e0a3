"""tennis-markov draw"""

from argparse import Namespace
from pathlib import Path

from tennis_markov.commands import options as given
from tennis_markov.commands.output import Answer, without_constant
from tennis_markov.errors import InputError
from tennis_markov.players.parameters import OWN


def run(options: Namespace) -> Answer:
    if (options.event is None) == (options.draw_file is None):
        raise InputError("give either a draw file, before --season or --matches, or --event NAME")
    model = given.model(options)
    given_too = {x: getattr(options, x) for x in ("surface", "indoor", "played", "advance")}
    if options.event is not None:
        if options.seeded is not None:
            raise InputError("--seeded needs a file of entrants, since an event's draw is made")
        rules = {x: getattr(options, x) for x in ("best_of", "final_set", "no_ad", "set")}
        rows = model.event(options.event, after=options.after, **rules, **given_too)
    elif options.after is not None:
        raise InputError("--after needs --event. For a draw file, give the results with --played")
    elif Path(options.draw_file).exists():
        format = given.format(options, model)
        rows = model.draw(options.draw_file, format, seeded=options.seeded, **given_too)
    else:
        raise InputError(
            f"there is no draw file {options.draw_file}. For a past event, use --event NAME"
        )

    odds = rows.loc[:, :"title"].head(options.top)
    shown = rows.loc[:, :"fit"].head(options.top).drop(columns="standard_error", errors="ignore")
    shown = without_constant(shown, "fit", OWN).rename(columns={"title_random": "random draw"})
    notes = ["Chances of reaching each round."]
    if options.seeded is not None:
        notes.append(f"The draw is still to be made, with {options.seeded} seeds.")
    if "draw_effect" in rows:
        notes.append("Draw effect: title odds, less a random draw's.")
    if "change" in rows:
        notes.append("Change: title odds now, less those before play.")
    if len(rows) > len(shown):
        notes.append(f"There are {len(rows)} entrants: see --top or --csv.")
    formats = dict.fromkeys([*odds.columns[1:], "random draw", "title_before"], ".1%")
    formats |= dict.fromkeys(["draw_effect", "change"], "+z.1%")
    name, format = rows.attrs.get("event") or Path(options.draw_file).name, rows.attrs["format"]
    setting = given.setting(rows.attrs["period"], options)
    title = f"{name}: {format}, {options.model} model, {setting}"
    if played := rows.attrs.get("played"):
        title += f", after {played} result{'s' * (played > 1)}"
    return Answer(title, rows, {"": shown}, formats, ("draw", odds), notes)
