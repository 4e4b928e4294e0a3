"""tennis-markov fit"""

from argparse import Namespace

from tennis_markov.commands import options as given
from tennis_markov.commands.output import Answer, without_constant
from tennis_markov.matches.select.samples import player_directory, player_names
from tennis_markov.players.fits import fit_field, fit_players
from tennis_markov.players.parameters import OWN, PARAMETERS


def run(options: Namespace) -> Answer:
    chosen = given.chosen_matches(options)
    matches = chosen.on(options.surface, options.indoor)
    if options.player:
        keys = list(map(player_directory(chosen.window).find, options.player))
        fits = shown = fit_players(matches, player_names(chosen.window)[keys].to_dict())
    else:
        fits = fit_players(matches).sort_values(["n", "player"], ascending=[False, True])
        shown = fits.head(options.top)
    field = fit_field(matches)
    notes = [
        f"The field: serve {field['serve_mean']:.5f}, return {field['return_mean']:.5f}, "
        f"standard deviation {field['serve_sd']:.6f}, from {field['n']:,} observations."
    ]
    if len(shown) < len(fits):
        notes.append(
            f"These are the busiest of {len(fits):,} players: see --top, --player or --csv."
        )
    columns = ["player", "n", *PARAMETERS, "fit"]
    formats = {name: ".6f" if name.endswith("sd") else ".5f" for name in PARAMETERS}
    title = f"Shares of points won, {given.setting(chosen.period, options)}"
    rows = fits[columns].assign(player_id=fits.index)
    return Answer(
        title,
        rows,
        {"": without_constant(shown[columns], "fit", OWN)},
        formats,
        ("fits", shown),
        notes,
    )
