"""From varying points to games and matches, for servers alone (Figures 4.4-4.7)."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Chance, Floats, Integers
from tennis_markov.players import truncated
from tennis_markov.players.head_to_head import expectation
from tennis_markov.players.parameters import Fits
from tennis_markov.players.simulation import drawn_servers
from tennis_markov.scoring.formats import Format
from tennis_markov.scoring.probabilities import (
    game_probability,
    match_probability,
    tiebreak_probability,
)
from tennis_markov.scoring.simulation import simulate
from tennis_markov.study import batching
from tennis_markov.study.labels import seed_for, seeds

# Figure 4.5's players: A's serve never varies.
_A_MEAN, _B_MEAN, _B_SD = 0.63, 0.65, 0.06
_TRIALS = (10, 100, 1000, 10_000)
_BIG_SERVE = 0.8
_STRONGER, _WEAKER = 0.71, 0.68


def hold_curve() -> pd.DataFrame:
    p, step = np.linspace(0, 1, 201), 1e-5
    slope = (game_probability(0.5 + step) - game_probability(0.5 - step)) / (2 * step)
    tangent = game_probability(0.5) + slope * (p - 0.5)
    return pd.DataFrame({"p": p, "hold": game_probability(p), "tangent": tangent, "slope": slope})


def hold_convergence(repeats: int, seed: int) -> pd.DataFrame:
    """The error of A's share of service games held, over ensembles of matches against B."""
    generator = np.random.default_rng(seed_for(seed, "hold convergence"))
    starts, ensembles = np.cumsum((0, *_TRIALS[:-1])), []
    for _ in range(repeats):
        form = truncated.sample(generator, _B_MEAN, _B_SD, sum(_TRIALS))
        ensembles.append(np.add.reduceat(_service_games(_A_MEAN, form, generator), starts, axis=1))
    held, served = np.stack(ensembles, axis=-1)
    per_match = served.sum() / (repeats * sum(_TRIALS))
    shares = dict(zip(_TRIALS, held / served, strict=True))
    return batching.spread_of_shares(shares, float(game_probability(_A_MEAN)), per_match).assign(
        contest="A's games",
        serve_mean=_A_MEAN,
        serve_sd=0.0,
        other_mean=_B_MEAN,
        other_sd=_B_SD,
        service_games=per_match,
        repeats=repeats,
    )


def game_distributions(
    fields: pd.DataFrame, game_batches: int, batch_size: int, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The means of batches, which Figure 4.6 printed, and the model's own distribution."""
    field, next_seed = fields.iloc[0], seeds(seed, "game distributions")
    sd, rows, histograms = field["serve_sd"], [], []
    for server, mean in {"field": field["serve_mean"], "big server": _BIG_SERVE}.items():
        held = _holds(mean, sd, batch_size, game_batches, next_seed)
        exact, true_sd = _hold_moments(mean, sd)
        generator = np.random.default_rng(next(next_seed))
        chances = game_probability(truncated.sample(generator, mean, sd, 300_000))
        shapes = [
            batching.batch_histogram(held, batch_size, exact),
            batching.chance_histogram(chances),
        ]
        histograms.append(pd.concat(shapes).assign(server=server))
        summary = batching.batch_summary(held, batch_size, exact, true_sd)
        rows.append({"server": server, "serve_mean": mean, "serve_sd": sd} | summary)
    return pd.DataFrame(rows), pd.concat(histograms)


def consistency(consistency_matches: int, best_of: int, final_set: str, seed: int) -> pd.DataFrame:
    """A's chance as his serve varies more, against an opponent whose serve never does."""
    format, next_seed, rows = Format(best_of, final_set), seeds(seed, "consistency"), []
    for role, own, other in (("stronger", _STRONGER, _WEAKER), ("weaker", _WEAKER, _STRONGER)):
        for sd in np.linspace(0, 0.1, 21):
            a, b = _server(own, sd), _server(other, 0.0)
            run = simulate(
                drawn_servers(a, b), format, consistency_matches, next(next_seed), threads=1
            )
            exact = expectation(a, b, lambda x, y: match_probability(x, y, format))
            rows.append((role, own, other, sd, run.probability, run.standard_error, exact))
    columns = ["role", "own_mean", "other_mean", "sd", "simulated", "standard_error", "exact"]
    return pd.DataFrame(rows, columns=columns)


def _server(mean: float, sd: float) -> Fits:
    """With an average return that never varies."""
    return Fits(*map(np.asarray, (mean, sd, 0.5, 0.0, 0.5)))


def _service_games(p_a: float, p_b: Floats, generator: np.random.Generator) -> Integers:
    """Rows of the games that A holds and serves, in a best-of-five match for each of `p_b`.

    Played game by game, because the point simulator keeps only the score in sets.
    """
    hold, breaks = game_probability(p_a), 1 - game_probability(p_b)
    tiebreak = tiebreak_probability(p_a, p_b)
    held, served, sets_a, sets_b = np.zeros((4, len(p_b)), np.int8)
    a_serves = np.ones(len(p_b), bool)
    for _ in range(5):
        playing = np.maximum(sets_a, sets_b) < 3
        lead = np.zeros(len(p_b), np.int8)
        for game in range(1, 13):
            draw, serving = generator.random(len(p_b)), playing & a_serves
            won = (serving & (draw < hold)) | (playing & ~a_serves & (draw < breaks))
            held += serving & won
            served += serving
            lead += won
            lead -= playing & ~won
            a_serves ^= playing
            # The leader has (game + |lead|) / 2 games, and needs six and a margin of two.
            playing &= abs(lead) < max(2, 12 - game)
        won = generator.random(len(p_b)) < tiebreak
        sets_a += (lead > 0) | (playing & won)
        sets_b += (lead < 0) | (playing & ~won)
        a_serves ^= playing
    return np.array([held, served], np.int64)


def _holds(mean: float, sd: float, games: int, batches: int, next_seed: Iterator[int]) -> Integers:
    def draw(generator: np.random.Generator, size: int) -> tuple[Chance, Chance]:
        chances = truncated.sample(generator, mean, sd, size)
        return chances, chances

    runs = (
        simulate(draw, Format(1), games, next(next_seed), threads=1, one_game=True)
        for _ in range(batches)
    )
    return np.array([run.wins for run in runs])


def _hold_moments(mean: float, sd: float) -> tuple[float, float]:
    nodes, weights = truncated.quadrature(np.array([mean]), np.array([sd]))
    hold: Floats = game_probability(nodes[0])
    average = float(weights[0] @ hold)
    return average, float(np.sqrt(weights[0] @ (hold - average) ** 2))
