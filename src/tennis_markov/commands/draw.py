"""tennis-markov draw"""

import logging
from argparse import Namespace
from collections import Counter
from pathlib import Path

import pandas as pd

from tennis_markov.commands import data
from tennis_markov.commands.output import Answer
from tennis_markov.draws.brackets import Bracket, rebuild_bracket, round_names, seats
from tennis_markov.draws.odds import draw_odds, random_draw_odds
from tennis_markov.draws.typed import read_draw
from tennis_markov.errors import InputError
from tennis_markov.forecast.evidence import Evidence
from tennis_markov.forecast.predictors import PREDICTORS
from tennis_markov.matches.samples import find_event, player_names
from tennis_markov.players.parameters import OWN
from tennis_markov.scoring.formats import Format

# Pairs of players weighed for the random draw: about 6,000 orders of a Slam.
_PAIRINGS, _MOST_ORDERS = 100_000_000, 16_384
_log = logging.getLogger(__name__)


def run(options: Namespace) -> Answer:
    if (options.event is None) == (options.draw_file is None):
        raise InputError("give either a draw file, before --season or --matches, or --event NAME")
    given, bracket, names, name = (_typed if options.draw_file else _past_event)(options)
    five_sets = given.event is not None and (given.event["best_of"] == 5).mean() > 0.5
    format = Format(options.best_of or (5 if five_sets else 3), options.final_set, options.no_ad)
    entrants, places = seats(bracket)
    model = PREDICTORS[options.model](given)
    ratings = model.ratings({key: names[key] for key in entrants})
    for fit, count in Counter(ratings["fit"][ratings["fit"] != OWN]).items():
        _log.warning(
            "%d of %d entrants lack the matches for their own fit: %s", count, len(ratings), fit
        )

    wins, rounds = model.win_matrix(ratings, format), round_names(len(bracket))
    odds = pd.DataFrame(draw_odds(wins, places), columns=rounds).iloc[:, 1:]
    random, error = random_draw_odds(
        wins, places, min(_PAIRINGS // len(bracket) ** 2, _MOST_ORDERS)
    )
    rows = pd.DataFrame({"player": ratings["player"].array, **odds}).assign(
        title_random=random[:, -1],
        draw_effect=odds["title"] - random[:, -1],
        standard_error=error[:, -1],
        fit=ratings["fit"].array,
        place=[place + 1 for place, key in enumerate(bracket) if key is not None],
    )
    rows = rows.sort_values("title", ascending=False, kind="stable")
    shown = rows.head(options.top).drop(columns=["standard_error", "place"])
    shown = shown.rename(columns={"title_random": "random draw"})
    notes = ["Chances of reaching each round. Draw effect: title odds, less a random draw's."]
    if len(rows) > len(shown):
        notes.append(f"There are {len(rows)} entrants: see --top or --csv.")
    formats = dict.fromkeys([*rounds, "random draw"], ".1%") | {"draw_effect": "+z.1%"}
    title = f"{name}: best of {format.best_of}, {options.model} model, {data.describe(given)}"
    return Answer(
        title, rows, {"": shown}, formats, ("draw", shown[["player", *rounds[1:]]]), notes
    )


def _typed(options: Namespace) -> tuple[Evidence, Bracket, dict[str, str], str]:
    path = Path(options.draw_file)
    if not path.exists():
        raise InputError(f"there is no draw file {path}. For a past event, use --event NAME")
    given = data.evidence(options, options.model == "dynamic")
    bracket, strangers = read_draw(path, given.find)
    return given, bracket, given.names | strangers, path.name


def _past_event(options: Namespace) -> tuple[Evidence, Bracket, dict[str, str], str]:
    if options.as_of:
        raise InputError("--event uses the matches before the event, so leave out --as-of")
    earlier = data.DYNAMIC_WARM_UP if options.model == "dynamic" else 1
    matches = data.load(options, options.season, earlier)
    asked = matches[matches["season"].isin(options.season)] if options.season else matches
    event = find_event(asked, options.event)
    given = Evidence.before(matches, event["date"].min(), data.surface_of(options, matches), event)
    name = f"{event['event'].iloc[0]} {event['season'].iloc[0]}"
    return given, rebuild_bracket(event), player_names(event).to_dict(), name
