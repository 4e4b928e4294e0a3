"""Rankings by a model of how players would fare against each other.

Each function imports its model, so that the other methods start without Numba.
"""

import pandas as pd

from tennis_markov.core.arrays import Floats
from tennis_markov.draws.entrants import Entrant
from tennis_markov.forecast.questions import court_of
from tennis_markov.players.fits import fit_players
from tennis_markov.players.head_to_head import win_matrix
from tennis_markov.ranking.results import Results
from tennis_markov.ranking.simulated import matrix_ratings
from tennis_markov.scoring.formats import BEST_OF_FIVE, Format
lazy from tennis_markov.forecast.dynamic import DynamicModel
lazy from tennis_markov.ranking.tournament import expected_points

# Pairs of players weighed for a tournament ranking: about half a second's work.
_PAIRINGS = 400_000_000
_MOST_ORDERS = 8192


def tournament(results: Results, *, format: Format = BEST_OF_FIVE) -> Floats:
    """Expected points from a random draw of all the players (§6.1)."""
    orders = min(_PAIRINGS // results.size**2, _MOST_ORDERS)
    return expected_points(_wins(results, format), max(orders, 1)).mean


def matrix(results: Results, *, format: Format = BEST_OF_FIVE) -> Floats:
    """The Perron vector of all head-to-head odds (§6.2)."""
    return matrix_ratings(_wins(results, format))


def dynamic(
    results: Results,
    *,
    history: pd.DataFrame | None = None,
    surface: str | None = None,
    indoor: bool = False,
) -> Floats:
    """Serve plus return skill after the last match, in points per hundred above the field.

    `history` holds all the matches to learn from, if there are more than those being ranked.
    """
    matches = results.matches if history is None else history
    entrants = [Entrant(*player) for player in results.names.items()]
    return DynamicModel(matches).rate(entrants, court_of(matches, surface, indoor))[0].strength


def _wins(results: Results, format: Format) -> Floats:
    return win_matrix(fit_players(results.matches, results.names.to_dict()), format)
