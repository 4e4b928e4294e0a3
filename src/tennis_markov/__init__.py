"""Markov-chain tennis. Importing is cheap: each name loads its module on first use."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tennis_markov.draws.odds import draw_odds as draw_odds
    from tennis_markov.draws.simulation import simulate_draws as simulate_draws
    from tennis_markov.errors import ConvergenceError as ConvergenceError
    from tennis_markov.errors import InputError as InputError
    from tennis_markov.forecast.backtest import backtest as backtest
    from tennis_markov.matches.reader import read_matches as read_matches
    from tennis_markov.matches.sources import season_files as season_files
    from tennis_markov.players.fits import fit_field as fit_field
    from tennis_markov.players.fits import fit_players as fit_players
    from tennis_markov.players.head_to_head import win_matrix as win_matrix
    from tennis_markov.players.simulation import simulate_head_to_head as simulate_head_to_head
    from tennis_markov.ranking.methods import rank as rank
    from tennis_markov.scoring.effects import Effect as Effect
    from tennis_markov.scoring.formats import Format as Format
    from tennis_markov.scoring.importance import point_importance as point_importance
    from tennis_markov.scoring.probabilities import game_probability as game_probability
    from tennis_markov.scoring.probabilities import match_probability as match_probability
    from tennis_markov.scoring.probabilities import set_probability as set_probability
    from tennis_markov.scoring.probabilities import set_scores as set_scores
    from tennis_markov.scoring.probabilities import tiebreak_probability as tiebreak_probability
    from tennis_markov.scoring.simulation import simulate_games as simulate_games
    from tennis_markov.scoring.simulation import simulate_matches as simulate_matches

_MODULES = {
    "ConvergenceError": "errors",
    "Effect": "scoring.effects",
    "Format": "scoring.formats",
    "InputError": "errors",
    "backtest": "forecast.backtest",
    "draw_odds": "draws.odds",
    "fit_field": "players.fits",
    "fit_players": "players.fits",
    "game_probability": "scoring.probabilities",
    "match_probability": "scoring.probabilities",
    "point_importance": "scoring.importance",
    "rank": "ranking.methods",
    "read_matches": "matches.reader",
    "season_files": "matches.sources",
    "set_probability": "scoring.probabilities",
    "set_scores": "scoring.probabilities",
    "simulate_draws": "draws.simulation",
    "simulate_games": "scoring.simulation",
    "simulate_head_to_head": "players.simulation",
    "simulate_matches": "scoring.simulation",
    "tiebreak_probability": "scoring.probabilities",
    "win_matrix": "players.head_to_head",
}

if not TYPE_CHECKING:
    __all__ = list(_MODULES)

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return __all__
