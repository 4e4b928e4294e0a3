"""A simulated tour on which points are independent and nobody's skill ever changes.

It is the null of the tests on match files: whatever they find here needs no form, trend or age.
"""

from datetime import date
from itertools import product

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Floats, Integers
from tennis_markov.draws.brackets import round_names
from tennis_markov.draws.seeding import seeded_orders, usual_seeds
from tennis_markov.matches.schema import COMPLETED, ROUNDS, SIDES
from tennis_markov.points.sequences import by_state, simulate
from tennis_markov.ranking.atp_points import POINTS
from tennis_markov.ranking.simulated import places
from tennis_markov.scoring.formats import Format
from tennis_markov.study.new_data.chance import fixed_generator

_PLAYERS, _FIRST_SEASON = 300, 2001
# Near the men's tour's: the mean chance on serve, and the spread of serve and of return skills.
_SERVE, _SKILL_SPREAD = 0.63, 0.025
_WEEKS, _SLAM_WEEKS = range(2, 44), (3, 22, 27, 35)
# By level: the size of the draw, the sets of a match, and the chance that a player enters.
_EVENTS = {"grand-slam": (128, 5, 0.95), "500": (64, 3, 0.5)}
# Wild cards and qualifiers: the noise in the logarithm of the rank that gains entry.
_ENTRY_NOISE = 0.3
_COUNTS = ("serve_points", "serve_won", "score", "sets")


def simulated_tour(seasons: int = 13) -> pd.DataFrame:
    """A table of matches with an event a week. The official rank adds up a year's points."""
    generator = fixed_generator("fixed skills")
    skills = generator.normal(0, _SKILL_SPREAD, (2, _PLAYERS))
    born = _FIRST_SEASON - generator.uniform(17, 30, _PLAYERS)
    # Until there are points, skill stands in for them.
    earned, events = np.tile(skills.sum(axis=0), (len(_WEEKS), 1)), []
    for season, week in product(range(_FIRST_SEASON, _FIRST_SEASON + seasons), _WEEKS):
        level = "grand-slam" if week in _SLAM_WEEKS else "500"
        ranks = places(earned.sum(axis=0))
        size, best_of, keenness = _EVENTS[level]
        draw = _draw(ranks, size, keenness, generator)
        event = _played(draw, skills, Format(best_of), generator)
        this_week = earned[_WEEKS.index(week)]
        this_week[:] = 0
        this_week[draw] = _points(event, draw, level)
        for side in SIDES:
            event[f"{side}_rank"] = ranks[event[side]].astype(float)
            event[f"{side}_age"] = season + week / 52 - born[event[side]]
        about = {"season": season, "week": week, "level": level, "best_of": float(best_of)}
        events.append(event | {name: np.full(size - 1, x) for name, x in about.items()})
    return _as_matches({name: np.concatenate([x[name] for x in events]) for name in events[0]})


def _draw(ranks: Integers, size: int, keenness: float, generator: np.random.Generator) -> Integers:
    keen = np.flatnonzero(generator.random(_PLAYERS) < keenness)
    entrants = keen[np.argsort(generator.normal(np.log(ranks[keen]), _ENTRY_NOISE))[:size]]
    best_first = entrants[np.argsort(ranks[entrants])]
    return best_first[seeded_orders(size, usual_seeds(size), 1, generator)[0]]


def _played(
    alive: Integers, skills: Floats, format: Format, generator: np.random.Generator
) -> dict[str, np.ndarray]:
    (serve, back), rounds = skills, []
    for name in round_names(len(alive))[:-1]:
        pairs = generator.permuted(alive.reshape(-1, 2), axis=1)
        matches = simulate(_SERVE + serve[pairs] - back[pairs[:, ::-1]], format, generator)
        sets = by_state(format, "sets")[matches.walk()[1]]
        winner_first = np.argsort(-sets, axis=1)
        columns = {"round": np.full(len(pairs), ROUNDS.index(name))}
        for suffix, both in zip(
            ("", *(f"_{x}" for x in _COUNTS)), (pairs, *matches.totals(), sets), strict=True
        ):
            ordered = np.take_along_axis(both, winner_first, axis=1).T
            columns |= {side + suffix: x for side, x in zip(SIDES, ordered, strict=True)}
        alive = columns["winner"]
        rounds.append(columns)
    return {name: np.concatenate([x[name] for x in rounds]) for name in rounds[0]}


def _points(event: dict[str, np.ndarray], draw: Integers, level: str) -> Integers:
    wins = np.bincount(event["winner"], minlength=_PLAYERS)[draw]
    return np.take(POINTS[level, level == "500"], wins.max() - wins)


def _as_matches(columns: dict[str, np.ndarray]) -> pd.DataFrame:
    table = pd.DataFrame(columns).astype({f"{s}_{x}": float for s in SIDES for x in _COUNTS})
    week = table.pop("week")
    mondays = {x: date.fromisocalendar(*x, 1) for x in set(zip(table["season"], week, strict=True))}
    names = {f"{side}{x}": "P" + table[side].astype("str") for side in SIDES for x in ("", "_id")}
    event = "Week " + week.astype("str")
    table = table.assign(
        **names,
        date=pd.to_datetime([mondays[x] for x in zip(table["season"], week, strict=True)]),
        match_date=pd.NaT,
        event=event,
        event_id=table["season"].astype("str") + " " + event,
        round=pd.Categorical.from_codes(table["round"], ROUNDS, ordered=True),
        indoor=False,
        tiebreaks=np.nan,
    )
    labels = {"tour": "", "surface": "Hard", "outcome": COMPLETED, "set": "standard"}
    labels |= {"final_set": "tiebreak", "winner_entry": "", "loser_entry": ""}
    return table.assign(**labels).astype(dict.fromkeys([*labels, "level"], "category"))
