"""The default model beside riix's best, through the backtest that is open to any model."""

from functools import partial

import numpy as np
import pandas as pd
from riix.models.glicko import Glicko
from riix.models.trueskill import TrueSkill

import tennis_markov as tm
from benchmarks.timing import compare, heading, ratio_heading, row, timed
from tennis_markov.forecast.dynamic import DynamicModel
from tennis_markov.forecast.form import log_odds, logistic
from tennis_markov.forecast.metrics import calibration_slope
from tennis_markov.forecast.schedule import Schedule
from tennis_markov.matches.select.timeline import monday

TEST_SEASONS = [2019, 2021, 2022, 2023, 2024]
CALIBRATION_SEASONS = range(2013, 2019)
# riix's drift per week. The one with the lowest log loss on the calibration seasons is shown.
DRIFTS = (0.0833, 0.15, 0.25)


class Riix:
    def __init__(self, players: pd.Index, drift: float) -> None:
        self._players, self._model = players, TrueSkill(list(players), tau=drift)
        self._first_day: pd.Timestamp | None = None

    def predict(self, card: pd.DataFrame) -> np.ndarray:
        return self._model.predict(self._pairs(card["player_a_id"], card["player_b_id"]))

    def update(self, results: pd.DataFrame) -> None:
        day = results["date"].max()
        self._first_day = self._first_day or day
        week = max((day - self._first_day).days // 7, self._model.prev_time_step)
        pairs = self._pairs(results["winner_id"], results["loser_id"])
        self._model.batched_update(pairs, np.ones(len(pairs)), time_step=week)

    def _pairs(self, *sides: pd.Series) -> np.ndarray:
        return np.column_stack([self._players.get_indexer(side) for side in sides])


def run() -> None:
    matches = tm.read_seasons(range(1991, 2025))
    players = pd.Index(
        pd.concat([matches["winner_id"], matches["loser_id"]]).unique(), dtype=object
    )
    time_the_walk(matches)
    peers = {f"riix TrueSkill, tau {drift}": Riix(players, drift) for drift in DRIFTS}
    rows = tm.backtest(matches, CALIBRATION_SEASONS[0], models=peers)
    earlier = rows["season"].isin(CALIBRATION_SEASONS).to_numpy()
    columns = [f"p_{name}" for name in peers]
    for column in columns:
        z = log_odds(rows[column].to_numpy())
        rows[column] = logistic(calibration_slope(z[earlier])[0] * z)
    best = np.log(rows.loc[earlier, columns]).mean().idxmax()
    tested = rows.loc[rows["season"].isin(TEST_SEASONS), ["event_id", "p_dynamic", "p_elo", best]]
    heading("Model", "Log loss", "Less Elo's")
    for x in tm.score_forecasts(tested).itertuples():
        margin = x.over_elo_high - x.over_elo
        row(x.model, f"{x.log_loss:.4f}", f"{x.over_elo:+.4f} ± {margin:.4f}")


def time_the_walk(matches: pd.DataFrame) -> None:
    """riix is handed numbered players, a week at a time, and predicts before it learns."""
    schedule = Schedule(matches)
    week = monday(schedule.timeline.likely)
    weeks = np.split(schedule.players, np.flatnonzero(np.diff(week)) + 1)

    def by_riix(kind: type) -> None:
        model = kind(list(schedule.names.index))
        for number, pairs in enumerate(weeks):
            model.predict(pairs)
            model.batched_update(pairs, np.ones(len(pairs)), time_step=number)

    def in_one_pass() -> None:
        model = DynamicModel(matches)
        model.before_each(model.schedule.scored)

    once, afresh, *peers = timed(
        in_one_pass,
        partial(tm.backtest, matches, 1991),
        partial(by_riix, Glicko),
        partial(by_riix, TrueSkill),
        rounds=3,
    )
    peer, fastest = "riix's Glicko or TrueSkill (the faster)", min(x for x, _ in peers)
    ratio_heading()
    compare("The default model, in one pass through 1991–2024", peer, once[0], fastest)
    compare("`backtest` of those seasons, with all five models", peer, afresh[0], fastest)
    print()
