"""Markov-chain tennis. Importing is cheap: each name loads on first use."""

lazy from tennis_markov.download.seasons import season_files
lazy from tennis_markov.draws.odds import draw_odds
lazy from tennis_markov.draws.seeding import make_draw
lazy from tennis_markov.draws.simulation import simulate_draws
lazy from tennis_markov.errors import ConvergenceError, InputError
lazy from tennis_markov.forecast.backtest import backtest
lazy from tennis_markov.forecast.forecasting import Forecaster, forecaster
lazy from tennis_markov.forecast.metrics import score_forecasts
lazy from tennis_markov.forecast.odds import MatchOdds
lazy from tennis_markov.matches.reader import check_matches, read_matches
lazy from tennis_markov.matches.select.archive import read_seasons
lazy from tennis_markov.players.fits import fit_field, fit_players
lazy from tennis_markov.players.head_to_head import win_matrix
lazy from tennis_markov.players.simulation import simulate_head_to_head
lazy from tennis_markov.ranking.methods import rank
lazy from tennis_markov.scoring.effects import Effect
lazy from tennis_markov.scoring.formats import BEST_OF_FIVE, BEST_OF_THREE, Format
lazy from tennis_markov.scoring.importance import point_importance
lazy from tennis_markov.scoring.lengths import any_tiebreak, game_margin, total_games
lazy from tennis_markov.scoring.probabilities import (
    game_probability,
    match_probability,
    set_probability,
    set_scores,
    tiebreak_probability,
)
lazy from tennis_markov.scoring.simulation import Simulation, simulate_games, simulate_matches

__all__ = [
    "BEST_OF_FIVE",
    "BEST_OF_THREE",
    "ConvergenceError",
    "Effect",
    "Forecaster",
    "Format",
    "InputError",
    "MatchOdds",
    "Simulation",
    "any_tiebreak",
    "backtest",
    "check_matches",
    "draw_odds",
    "fit_field",
    "fit_players",
    "forecaster",
    "game_margin",
    "game_probability",
    "make_draw",
    "match_probability",
    "point_importance",
    "rank",
    "read_matches",
    "read_seasons",
    "score_forecasts",
    "season_files",
    "set_probability",
    "set_scores",
    "simulate_draws",
    "simulate_games",
    "simulate_head_to_head",
    "simulate_matches",
    "tiebreak_probability",
    "total_games",
    "win_matrix",
]
