"""Reading, ranking and forecasting real seasons."""

from functools import partial
from itertools import count

import choix
import evalica
import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components

import tennis_markov as tm
from benchmarks.cases import FIVE
from benchmarks.timing import compare, heading, ratio_heading, require, row, span, timed
from tennis_markov.matches.select.samples import played
from tennis_markov.ranking.methods import METHODS
from tennis_markov.ranking.results import Results

PRIOR = 0.25


def run() -> None:
    files = tm.season_files(range(1968, 2025))
    ours, bare = timed(lambda: tm.read_matches(files), lambda: [pd.read_csv(f) for f in files])
    matches = ours[1]
    dropped = sum(rows for _, action, _, rows in matches.attrs["cleaning"] if action == "dropped")
    require(len(matches) + dropped == sum(map(len, bare[1])), "rows read")
    season, decade = (matches[matches["season"].between(first, 2023)] for first in (2023, 2014))
    ratio_heading()
    compare("`read_matches`, all seasons, cleaned", "bare `read_csv`", ours[0], bare[0])
    ranked = timed(*(partial(tm.rank, season, method) for method in ("tournament", "matrix")))
    compare("`rank`, tournament, one season", "`matrix`", ranked[0][0], ranked[1][0])
    agree_without_a_penalty(played(season))
    bradley_terry("one season", played(season), rounds=5)
    bradley_terry("all seasons", played(matches), rounds=1)

    print()
    heading("Function", "Usual size", "Ten times")
    jobs = {f"`rank`, {name}": partial(tm.rank, method=name) for name in METHODS}
    jobs["`backtest`"] = partial(tm.backtest, first_season=2014)
    jobs["`history`"] = lambda matches: tm.forecaster(matches).history("Djokovic")
    jobs["`event`, with groups"] = lambda matches: tm.forecaster(matches).event("Tour Finals")
    for name, job in jobs.items():
        row(
            name, *(span(t) for t, _ in timed(partial(job, season), partial(job, decade), rounds=2))
        )
    chances = [np.random.default_rng(1).uniform(0.5, 0.8, (2, n)) for n in (100_000, 1_000_000)]
    in_play = partial(tm.match_probability, format=FIVE, score="6-4 3-3 30-40")
    row(
        "In-play odds, 100,000 pairs",
        *(span(t) for t, _ in timed(*(partial(in_play, *p) for p in chances))),
    )


def bradley_terry(name: str, matches: pd.DataFrame, rounds: int) -> None:
    """A peer counts once it is within 0.01 of the answer. evalica has no penalty, so it is timed on
    the players who have all beaten each other by some chain, which is a smaller job."""
    results, pairs, _ = _for_peers(matches)
    (ours,) = timed(lambda: tm.rank(matches, "bradley-terry", prior=PRIOR), rounds=20)
    (newton,) = timed(lambda: choix.opt_pairwise(results.size, pairs, alpha=PRIOR), rounds=rounds)
    require(np.allclose(_ratings(ours[1], results), newton[1], 0, 1e-2), "choix")
    core, pairs, sides = _for_peers(_core(matches))
    truth = _ratings(tm.rank(core.matches, "bradley-terry", prior=0), core)

    def by_evalica(effort: int) -> np.ndarray:
        fit = evalica.bradley_terry(*sides, tolerance=1e-12, limit=round(50 * 1.5**effort))
        return np.log(fit.scores[core.names.index].to_numpy())

    def by_ilsr(effort: int) -> np.ndarray:
        return choix.ilsr_pairwise(core.size, pairs, tol=0.01 / 4**effort)

    times = {"choix, Newton": newton[0]}
    for peer, fit in {"evalica": by_evalica, "choix, I-LSR": by_ilsr}.items():
        for effort in count():
            ((seconds, logs),) = timed(partial(fit, effort), rounds=rounds)
            if seconds > min(times.values()):
                break
            if np.allclose(truth, logs - logs.mean(), 0, 1e-2):
                times[peer] = seconds
                break
    fastest = min(times, key=times.__getitem__)
    compare(f"Bradley–Terry, {name}", f"{fastest} (the fastest)", ours[0], times[fastest])


def agree_without_a_penalty(matches: pd.DataFrame) -> None:
    """Among players who have all beaten each other by some chain, every solver has one answer."""
    results, pairs, sides = _for_peers(_core(matches))
    ours = _ratings(tm.rank(results.matches, "bradley-terry", prior=0), results)
    rust = np.log(
        evalica.bradley_terry(*sides, limit=5000, tolerance=1e-10).scores[results.names.index]
    )
    require(np.allclose(ours, rust - rust.mean(), 0, 1e-4), "evalica")
    require(np.allclose(ours, choix.ilsr_pairwise(results.size, pairs), 0, 1e-4), "choix's I-LSR")


def _core(matches: pd.DataFrame) -> pd.DataFrame:
    results = Results(matches)
    group = connected_components(results.matrix(1.0, 0.0) > 0, connection="strong")[1]
    core = group == np.bincount(group).argmax()
    return matches[core[results.winner] & core[results.loser]]


def _for_peers(matches: pd.DataFrame) -> tuple[Results, list, tuple]:
    results = Results(matches)
    pairs = list(zip(results.winner.tolist(), results.loser.tolist(), strict=True))
    # evalica takes the same columns as we do; choix needs its players numbered beforehand.
    sides = matches["winner_id"].tolist(), matches["loser_id"].tolist()
    return results, pairs, (*sides, [evalica.Winner.X] * len(pairs))


def _ratings(table: pd.DataFrame, results: Results) -> np.ndarray:
    return table.set_index("player_id")["rating"][results.names.index].to_numpy()
