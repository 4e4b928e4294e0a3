"""tennis-markov match"""

import logging
import re
from argparse import Namespace

import pandas as pd

from tennis_markov.commands import data
from tennis_markov.commands.output import Answer
from tennis_markov.errors import InputError
from tennis_markov.forecast.predictors import PREDICTORS
from tennis_markov.players.parameters import OWN
from tennis_markov.scoring.formats import Format
from tennis_markov.scoring.scores import parse_score

_WITH_SEASON = re.compile(r"(.+?) ?@ ?([12]\d{3})")
_log = logging.getLogger(__name__)


def run(options: Namespace) -> Answer:
    format = Format(options.best_of or 3, options.final_set, options.no_ad)
    position = {"score": options.score, "server": options.server}
    parse_score(options.score or "", format, options.server)
    models, players, identities = {}, [], set()
    for typed in (options.a, options.b):
        found = _WITH_SEASON.fullmatch(typed)
        name, year = (found[1], int(found[2])) if found else (typed, None)
        if year not in models:
            given = data.evidence(options, options.model == "dynamic", year)
            models[year] = PREDICTORS[options.model](given)
        model = models[year]
        key = model.evidence.find(name)
        identities.add((key, year))
        player = model.ratings({key: model.evidence.names[key]}).to_dict("records")[0]
        players.append(
            player | {"player": f"{player['player']} ({year})" if year else player["player"]}
        )
        if player["fit"] != OWN:
            _log.warning("%s has too few matches for a fit of his own: %s", name, player["fit"])
    if len(identities) < 2:
        raise InputError(f"both names are {players[0]['player']}")

    a, b = players
    finals, target = model.set_scores(a, b, format, **position), format.sets.target
    rows = pd.DataFrame(
        {"player": [a["player"], b["player"]], "opponent": [b["player"], a["player"]]}
    )
    by_score = {
        f"wins_{target}_{lost}": [finals.get((target, lost), 0.0), finals.get((lost, target), 0.0)]
        for lost in range(target)
    }
    rows["probability"] = pd.DataFrame(by_score).sum(axis=1)
    rows = rows.assign(serve_chance=model.serve_chances(a, b), **by_score, fit=[a["fit"], b["fit"]])

    labels = {name: f"{target}-{lost}" for lost, name in enumerate(by_score)}
    shown = rows.rename(columns=labels | {"probability": "wins", "serve_chance": "point on serve"})
    shown = shown[["player", "wins", *labels.values(), "point on serve"]]
    about = [f"Best of {format.best_of}", f"{options.model} model"]
    about += [data.describe(models[None].evidence)] if None in models else []
    if options.score:
        about.append(
            f"from {options.score} with {players[options.server == 'b']['player']} to serve"
        )
    formats = dict.fromkeys(shown.columns[1:], ".1%")
    return Answer(", ".join(about), rows, {"": shown}, formats, ("set_scores", shown))
