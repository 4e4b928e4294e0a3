"""Table 4.3, Figure 4.8's data, and the worked example of §4.2.4."""

from itertools import combinations

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Floats
from tennis_markov.players.head_to_head import expectation, mean_serve_chances, win_matrix
from tennis_markov.players.parameters import Fits
from tennis_markov.players.simulation import drawn_servers
from tennis_markov.scoring.formats import Format
from tennis_markov.scoring.probabilities import match_probability
from tennis_markov.scoring.simulation import simulate
from tennis_markov.study import batching
from tennis_markov.study.labels import seeds

_FORM_DRAWS = 100_000


def head_to_head(
    fits: pd.DataFrame, best_of: int, final_set: str, match_batches: int, batch_size: int, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Every ordered pair's summary, and histograms for each pair one way round."""
    format, players = Format(best_of, final_set), fits.to_dict("records")
    wins, rows, histograms = win_matrix(fits, format), {}, []

    def squared(p_a: Floats, p_b: Floats) -> Floats:
        return match_probability(p_a, p_b, format) ** 2

    for (i, a), (j, b) in combinations(enumerate(players), 2):
        next_seed, pair = (
            seeds(seed, "head to head", a["player"], b["player"]),
            (Fits.of(a), Fits.of(b)),
        )
        servers = drawn_servers(*pair)
        runs = (
            simulate(servers, format, batch_size, next(next_seed), threads=1)
            for _ in range(match_batches)
        )
        won = np.array([run.wins for run in runs])
        true_sd = (expectation(*pair, squared) - wins[i, j] ** 2) ** 0.5
        for (x, y), counts in (((i, j), won), ((j, i), batch_size - won)):
            names = {"player": players[x]["player"], "opponent": players[y]["player"]}
            rows[x, y] = names | batching.batch_summary(counts, batch_size, wins[x, y], true_sd)
        form = servers(np.random.default_rng(next(next_seed)), _FORM_DRAWS)
        shapes = [
            batching.batch_histogram(won, batch_size, wins[i, j]),
            batching.chance_histogram(match_probability(*form, format)),
        ]
        histograms.append(pd.concat(shapes).assign(player=a["player"], opponent=b["player"]))
    return pd.DataFrame([rows[pair] for pair in sorted(rows)]), pd.concat(histograms)


def worked_example(fits: pd.DataFrame, best_of: int, final_set: str) -> pd.DataFrame:
    """Equations 4.14 and 4.15 at the means, for the second and third players of Table 4.2."""
    pair = fits.iloc[1:3]
    serve = np.array(mean_serve_chances(*map(Fits.of, pair.to_dict("records"))))
    return pair[["player", "serve_mean", "return_mean", "field_return"]].assign(
        return_adjustment=pair["field_return"] - pair["return_mean"],
        adjustment_error=pair["return_sd"] / np.sqrt(pair["n"]),
        serve_chance=serve,
        chance_error=np.sqrt(
            (pair["serve_sd"] ** 2 / pair["n"]).to_numpy()
            + (pair["return_sd"] ** 2 / pair["n"]).to_numpy()[::-1]
        ),
        match_chance=match_probability(serve, serve[::-1], Format(best_of, final_set)),
    )
