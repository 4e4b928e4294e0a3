"""The simplified ATP ranking of §5.6."""

import logging

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Floats
from tennis_markov.errors import InputError
from tennis_markov.matches.schema import KNOCKOUT_ROUNDS, QUALIFYING_ROUNDS, SIDES
from tennis_markov.ranking.results import Results

STAGES = ("W", "F", "SF", "QF", "R16", "R32", "R64", "R128", "Q")
# Table 5.7, for the usual draw of each level and for a larger one.
POINTS = {
    ("grand-slam", False): (2000, 1200, 720, 360, 180, 90, 45, 10, 25),
    ("masters", False): (1000, 600, 360, 180, 90, 45, 10, 0, 25),
    ("masters", True): (1000, 600, 360, 180, 90, 45, 25, 10, 12),
    ("500", False): (500, 300, 180, 90, 45, 0, 0, 0, 20),
    ("500", True): (500, 300, 180, 90, 45, 20, 0, 0, 10),
    ("250", False): (250, 150, 90, 45, 20, 0, 0, 0, 12),
    ("250", True): (250, 150, 90, 45, 20, 5, 0, 0, 5),
}
_POINTS_FROM_2024 = {
    ("grand-slam", False): (2000, 1300, 800, 400, 200, 100, 50, 10, 30),
    ("masters", False): (1000, 650, 400, 200, 100, 50, 10, 0, 30),
    ("masters", True): (1000, 650, 400, 200, 100, 50, 30, 10, 20),
    ("500", False): (500, 330, 200, 100, 50, 0, 0, 0, 25),
    ("500", True): (500, 330, 200, 100, 50, 25, 0, 0, 16),
    ("250", False): (250, 165, 100, 50, 25, 0, 0, 0, 13),
    ("250", True): (250, 165, 100, 50, 25, 13, 0, 0, 8),
}
_USUAL_DRAW = {"masters": 56, "500": 32, "250": 32}
_BEST_RESULTS = {"grand-slam": 4, "masters": 8, "finals": 1, "500": 4, "250": 2}
# Table 5.7 has no row for the Tour Finals, which paid by the win in 2009.
_FINALS_WIN = {"RR": 200, "SF": 400, "F": 500}
_WIN_WITHOUT_A_ROUND = POINTS["250", False][STAGES.index("R16")]
# The season and the event.
_WITHOUT_POINTS = [(2022, "wimbledon")]
_log = logging.getLogger(__name__)


def atp_points(results: Results) -> Floats:
    """Each season's best results at each level, added up. An event of no stated level is a 250."""
    _check_the_tour(results.matches)
    matches = _described(results.matches)
    runs = _runs(matches, results).sort_values("points", ascending=False)
    place = runs.groupby(["player", "season", "level", "league"], observed=True).cumcount()
    allowed = runs["level"].map(_BEST_RESULTS).astype(int)
    # A league has no calendar to choose from, so every win counts.
    best = runs[runs["league"] | (place < allowed)]
    return np.bincount(best["player"], best["points"], results.size).astype(float)


def _check_the_tour(matches: pd.DataFrame) -> None:
    if (matches["tour"] == "wta").any():
        raise InputError(
            "atp-points is for the men's tour. The WTA has another table, and its files do not "
            "tell its 1000s from its 500s. Choose another method."
        )
    unsure = matches["event_id"][(matches["tour"] == "atp") & (matches["level"] == "tour")]
    if len(unsure):
        _log.warning(
            "Counted %d events of no stated level as 250s, so totals are too low if any was a 500",
            unsure.nunique(),
        )


def _described(matches: pd.DataFrame) -> pd.DataFrame:
    """The matches that earn points, by their row, with what decides how many."""
    table = pd.DataFrame(
        {
            "event": pd.factorize(matches["event_id"])[0],
            "season": matches["season"].to_numpy(),
            "level": matches["level"].astype("str").replace("tour", "250").to_numpy(),
            "round": matches["round"].astype("str").to_numpy(),
        }
    )
    counted = table["level"].isin(_BEST_RESULTS) & ~table["round"].isin(QUALIFYING_ROUNDS)
    for season, name in _WITHOUT_POINTS:
        unpaid = (matches["season"] == season) & (matches["event"].str.lower() == name)
        counted &= ~unpaid.to_numpy()
    table = table[counted].astype({"level": pd.CategoricalDtype(list(_BEST_RESULTS))})
    # 1 for a final, 2 for a semifinal and so on, as in STAGES; 0 outside a knockout.
    table["stage"] = pd.Index(KNOCKOUT_ROUNDS[::-1]).get_indexer(table["round"]) + 1
    stages = table.groupby("event")["stage"]
    table["first_stage"] = stages.transform("max")
    table["league"] = table["first_stage"] == 0
    # An event in play shows its size by its first round, before it does by its matches.
    entrants = np.maximum(stages.transform("size"), 2 ** table["first_stage"] / 2) + 1
    table["larger"] = entrants > table["level"].map(_USUAL_DRAW).astype(float)
    return table


def _runs(matches: pd.DataFrame, results: Results) -> pd.DataFrame:
    """A row for each player at each event, with his points there."""
    rows = matches.index.to_numpy()
    in_knockout = matches["stage"] > 0
    qualified = {x: (results.matches[f"{x}_entry"] == "Q").to_numpy()[rows] for x in SIDES}
    by_win = np.where(
        matches["level"] == "finals",
        matches["round"].map(_FINALS_WIN).fillna(0),
        np.where(in_knockout, 0, _WIN_WITHOUT_A_ROUND),
    )
    winners = matches.assign(
        player=results.winner[rows],
        stage=(matches["stage"] - 1).where(in_knockout),
        wins=1,
        by_win=by_win,
        qualified=qualified["winner"],
    )
    losers = matches.assign(
        player=results.loser[rows],
        stage=matches["stage"].where(in_knockout),
        wins=0,
        by_win=0,
        qualified=qualified["loser"],
    )
    of_the_event = dict.fromkeys(["season", "level", "league", "larger", "first_stage"], "first")
    of_the_run = {"stage": "min", "wins": "sum", "by_win": "sum", "qualified": "max"}
    by_run = pd.concat([winners, losers]).groupby(["player", "event"], as_index=False, sort=False)
    runs = by_run.agg(of_the_event | of_the_run)
    # A bye and then a loss counts as a loss in the first round (ATP Rulebook 9.03).
    lost_at_once = (runs["wins"] == 0) & runs["stage"].notna()
    stage = runs["stage"].mask(lost_at_once, runs["first_stage"])
    for_stage = _paid(runs, stage.where(stage < STAGES.index("Q")))
    for_qualifying = _paid(runs, np.where(runs["qualified"], STAGES.index("Q"), np.nan))
    tables = np.where(runs["season"] < 2024, "2009, for seasons up to 2023", "2024")
    _log.info("Points follow the ATP's table of %s", ", and of ".join(np.unique(tables)))
    return runs.assign(points=np.maximum(for_stage, runs["by_win"]) + for_qualifying)


def _paid(runs: pd.DataFrame, stage: pd.Series | Floats) -> Floats:
    """Each run's entry in its season's table, or 0 if there is none."""
    paid, stage = np.zeros(len(runs)), np.asarray(stage)
    level, larger = np.asarray(runs["level"]), runs["larger"].to_numpy()
    from_2024 = runs["season"].to_numpy() >= 2024
    for table, in_force in ((POINTS, ~from_2024), (_POINTS_FROM_2024, from_2024)):
        for (name, is_larger), points in table.items():
            rows = in_force & (level == name) & (larger == is_larger) & ~np.isnan(stage)
            paid[rows] = np.take(points, stage[rows].astype(int))
    return paid
