"""Is seeding by the dissertation's rankings fairer? Real fields, drawn again under each seeding."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Floats, Integers
from tennis_markov.draws.odds import mean_odds, rounds_won
from tennis_markov.draws.seeding import seeded_orders
from tennis_markov.ranking.atp_points import POINTS
from tennis_markov.study.new_data.estimates import mean_of, table_of

OFFICIAL = "official"
SEEDS, PLACES = 32, 128
_DRAWS, _BEST = 256, 8
# Table 5.7's points for a Slam, by the number of rounds won.
SLAM_POINTS = np.array(POINTS["grand-slam", False][-2::-1])


class Seeding(NamedTuple):
    # Each player's standing, with 0 the best. Players of equal standing share a pot.
    standing: Integers
    seeds: int = SEEDS


def finishes(wins: Floats, draws: Integers) -> Floats:
    """Each player's chance of winning exactly r rounds, over these draws."""
    return rounds_won(mean_odds(wins, draws, np.ones(draws.shape[1], bool)))


class Lots:
    """Every seeding is drawn with the same lots, so that little of a difference is luck."""

    def __init__(self, generator: np.random.Generator, draws: int = _DRAWS) -> None:
        self._generator, self._count = generator, draws
        self._within_pots = generator.random((draws, PLACES))
        self._lines: dict[int, Integers] = {}

    def draws(self, seeding: Seeding) -> Integers:
        if seeding.seeds not in self._lines:
            lines = seeded_orders(PLACES, seeding.seeds, self._count, self._generator)
            self._lines[seeding.seeds] = lines
        best_first = np.argsort(seeding.standing + self._within_pots, axis=1)
        return np.take_along_axis(best_first, self._lines[seeding.seeds], axis=1).astype(np.uint16)


def fairness(
    truths: Mapping[str, Floats], seedings: Mapping[str, Seeding], lots: Lots
) -> Iterator[dict[str, object]]:
    """One field's measures under each truth, which is a matrix of odds, and each seeding."""
    draws = {name: lots.draws(seeding) for name, seeding in seedings.items()}
    for truth, wins in truths.items():
        skill = pd.Series(wins.mean(axis=1).round(9)).rank().to_numpy()
        deserved = finishes(wins, lots.draws(Seeding(PLACES - skill.astype(int)))) @ SLAM_POINTS
        for seeding, own in draws.items():
            for measure, value in _measures(finishes(wins, own), skill, deserved).items():
                yield {"truth": truth, "seeding": seeding, "measure": measure, "value": value}


def _measures(finish: Floats, skill: Floats, deserved: Floats) -> dict[str, float]:
    """`skill` ranks the players from the weakest. `deserved` is their points if it seeded them."""
    best_first, points = np.argsort(-skill, kind="stable"), finish @ SLAM_POINTS
    # Every event has as many players out in each round, so the mean of Spearman's ρ is exact.
    out = finish.sum(axis=0)
    mid_rank = np.cumsum(out) - out / 2 - PLACES / 2
    spread = np.sqrt(out @ mid_rank**2 / PLACES)
    standard_skill = (skill - skill.mean()) / skill.std()
    return {
        "title": finish[best_first[0], -1],
        "order": np.mean(standard_skill * (finish @ mid_rank)) / spread,
        "points": points[best_first[:_BEST]].sum() / points.sum(),
        "misplaced points": np.abs(points - deserved).sum() / 2 / points.sum(),
    }


def against_official(slams: pd.DataFrame) -> pd.DataFrame:
    """Each seeding's difference from the official one, paired by Slam."""
    keys = ["truth", "seeding", "measure"]
    official = slams[slams["seeding"] == OFFICIAL].drop(columns="seeding")
    paired = slams.merge(official.rename(columns={"value": OFFICIAL}))
    rows = [
        (*key, own[OFFICIAL].mean(), *mean_of(own["value"] - own[OFFICIAL]))
        for key, own in paired[paired["seeding"] != OFFICIAL].groupby(keys, sort=False)
    ]
    table = table_of(rows, *keys, OFFICIAL).rename(columns={"n": "slams"})
    return table[[*keys, "estimate", "low", "high", OFFICIAL, "slams"]]
