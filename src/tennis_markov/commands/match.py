"""tennis-markov match"""

from argparse import Namespace

import numpy as np
import pandas as pd

from tennis_markov.commands import options as given
from tennis_markov.commands.output import Answer
from tennis_markov.forecast.form import logistic
from tennis_markov.forecast.odds import MatchOdds

_LEAST_SHOWN = 0.0005
# In log odds. Less would print as nothing.
_LEAST_CAUSE = 0.005


def run(options: Namespace) -> Answer:
    model = given.model(options)
    format = given.format(options, model)
    odds = model.match(
        options.a,
        options.b,
        format,
        score=options.score,
        server=options.server,
        **given.situation(options),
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
    if not odds.has_statistics:
        shown = shown.drop(columns="point on serve")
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
    title = f"{' against '.join(odds.players)}. {title}"
    if options.show == "why":
        return _why(odds, title)
    chances = odds.total_games if options.show == "games" else odds.game_margin
    rows = chances.reset_index().assign(or_more=chances[::-1].cumsum()[::-1].to_numpy())
    shown = rows[rows["probability"] >= _LEAST_SHOWN]
    formats = dict.fromkeys(["probability", "or_more"], ".1%")
    return Answer(title, rows, {"": shown}, formats, ("distribution", shown), notes)


def _why(odds: MatchOdds, title: str) -> Answer:
    a, b = odds.players
    rows = odds.why.sort_values(key=abs, ascending=False, kind="stable").reset_index()
    rows["favours"] = np.select([rows["log_odds"] > 0, rows["log_odds"] < 0], [a, b], "neither")
    rows["chance_so_far"] = logistic(rows["log_odds"].cumsum().to_numpy())
    shown = rows[rows["log_odds"].abs() >= _LEAST_CAUSE]
    notes = [
        f"{a} wins {odds.probability:.1%} of the time.",
        "From an even match, each cause in turn takes that chance to the figure beside it.",
    ]
    formats = {"log_odds": "+.2f", "chance_so_far": ".1%"}
    plot = ("causes", shown if len(shown) else rows)
    return Answer(title, rows, {"": shown}, formats, plot, notes)
