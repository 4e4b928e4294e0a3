"""Simulated Slams, from the actual draw and from random ones (§4.2.7)."""

import numpy as np
import pandas as pd

from tennis_markov.draws.odds import draw_odds, random_draw_odds, rounds_won
from tennis_markov.draws.simulation import simulate_draws
from tennis_markov.players.head_to_head import win_matrix
from tennis_markov.scoring.formats import Format
from tennis_markov.study.labels import seed_for

_PER = 1000
_ORDERS = 8192


def tournament(
    draws: pd.DataFrame, event: str, best_of: int, final_set: str, tournaments: int, seed: int
) -> pd.DataFrame:
    """How often, per 1,000 tournaments, each entrant wins each number of rounds."""
    entrants = draws[draws["event"] == event]
    seats = {place: i for i, place in enumerate(entrants["place"])}
    places = [seats.get(place) for place in range(entrants["places"].iloc[0])]
    wins = win_matrix(entrants, Format(best_of, final_set))
    odds = {"actual": draw_odds(wins, places), "random": random_draw_odds(wins, places, _ORDERS)[0]}
    tables = []
    for draw, at_least in odds.items():
        own_seed, expected = seed_for(seed, "tournament", event, draw), rounds_won(at_least)
        counts = simulate_draws(
            wins, places, tournaments, own_seed, random=draw == "random", threads=1
        )
        table = {
            "event": event,
            "draw": draw,
            "player": np.repeat(entrants["player"].to_numpy(), counts.shape[1]),
            "rounds_won": np.tile(np.arange(counts.shape[1]), len(counts)),
            "count": _PER * counts.ravel() / tournaments,
            "expected": _PER * expected.ravel(),
            "standard_error": _PER * np.sqrt(expected * (1 - expected) / tournaments).ravel(),
        }
        tables.append(pd.DataFrame(table))
    return pd.concat(tables)


def titles(tournaments: pd.DataFrame, players: list[str], draw: str) -> pd.DataFrame:
    """Tables 4.4 and 4.5. A player has no row for an event that he did not enter."""
    last = tournaments.groupby("event")["rounds_won"].transform("max")
    won = tournaments[(tournaments["draw"] == draw) & (tournaments["rounds_won"] == last)]
    table = pd.concat(won[won["player"] == name] for name in players)
    columns = ["player", "event", "wins", "expected", "standard_error"]
    return table.rename(columns={"count": "wins"})[columns]
