"""tennis-markov match"""

from argparse import Namespace

import pandas as pd

from tennis_markov.commands import options as given
from tennis_markov.commands.output import Answer

_LEAST_SHOWN = 0.0005


def run(options: Namespace) -> Answer:
    model = given.model(options)
    format = given.format(options, model)
    odds = model.match(
        options.a,
        options.b,
        format,
        surface=options.surface,
        indoor=options.indoor,
        score=options.score,
        server=options.server,
    )
    finals, target = odds.set_scores, format.sets.target
    by_score = {
        f"wins_{target}_{lost}": [finals.get((target, lost), 0.0), finals.get((lost, target), 0.0)]
        for lost in range(target)
    }
    rows = pd.DataFrame(
        {
            "player": odds.players,
            "opponent": odds.players[::-1],
            "probability": [odds.probability, 1 - odds.probability],
            "serve_chance": odds.serve_chances,
            **by_score,
            "fit": odds.fits,
            "last_played": odds.last_played,
            "straight_sets": odds.straight_sets,
            "expected_games": odds.expected_games,
            "tiebreak": odds.tiebreak,
        }
    )
    labels = {name: f"{target}-{lost}" for lost, name in enumerate(by_score)}
    shown = rows.rename(columns=labels | {"probability": "wins", "serve_chance": "point on serve"})
    shown = shown[["player", "wins", *labels.values(), "point on serve"]]
    about = [
        str(format).capitalize(),
        f"{options.model} model",
        given.setting(odds.period, options),
    ]
    if options.score:
        about.append(f"from {options.score} with {odds.players[options.server == 'b']} to serve")
    formats = dict.fromkeys(shown.columns[1:], ".1%")
    title = ", ".join(filter(None, about))
    notes = [
        f"Straight sets {odds.straight_sets:.1%}, a tiebreak {odds.tiebreak:.1%}, "
        f"and {odds.expected_games:.1f} games on average."
    ]
    if options.show == "sets":
        return Answer(title, rows, {"": shown}, formats, ("set_scores", shown), notes)
    chances = odds.total_games if options.show == "games" else odds.game_margin
    rows = chances.reset_index().assign(or_more=chances[::-1].cumsum()[::-1].to_numpy())
    shown = rows[rows["probability"] >= _LEAST_SHOWN]
    title = f"{' against '.join(odds.players)}. {title}"
    formats = dict.fromkeys(["probability", "or_more"], ".1%")
    return Answer(title, rows, {"": shown}, formats, ("distribution", shown), notes)
