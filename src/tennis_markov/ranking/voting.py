"""Majority votes between pairs of candidates, and the cycles of §5.7."""

from graphlib import CycleError, TopologicalSorter
from itertools import permutations

import pandas as pd


def majorities(ballots: pd.DataFrame) -> pd.DataFrame:
    """Each pair that a majority orders. `ballots` has a row of ranks per judge, 1 being best."""
    votes = {
        (a, b): int((ballots[a] < ballots[b]).sum()) for a, b in permutations(ballots.columns, 2)
    }
    rows = [(a, b, n, votes[b, a]) for (a, b), n in votes.items() if n > votes[b, a]]
    return pd.DataFrame(rows, columns=["preferred", "over", "votes_for", "votes_against"])


def majority_cycle(ballots: pd.DataFrame) -> list[str]:
    """Candidates, each preferred to the next and the last to the first; empty if there are none."""
    beaten_by = majorities(ballots).groupby("over")["preferred"].agg(list)
    try:
        TopologicalSorter(beaten_by.to_dict()).prepare()
    except CycleError as error:
        return list(error.args[1][:-1])
    return []
