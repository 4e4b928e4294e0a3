"""Intervals that allow for rows of one cluster being alike."""

import numpy as np

from tennis_markov.core.arrays import Floats, Integers

Z_95 = 1.959964


def margin_95(influence: Floats, cluster: Integers) -> float:
    """Half a 95% interval, from each row's influence on the estimate and its cluster."""
    clusters = len(np.unique(cluster))
    if clusters < 2:
        return np.nan
    return (
        Z_95
        * float((np.bincount(cluster, influence) ** 2).sum() * clusters / (clusters - 1)) ** 0.5
    )
