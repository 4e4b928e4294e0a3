"""The fitted truncated Gaussians, on a grid for drawing."""

import numpy as np
import pandas as pd

from tennis_markov.players.truncated import density

_GRID = np.linspace(0, 1, 201)


def densities(fits: pd.DataFrame) -> pd.DataFrame:
    """`fits` has the sample's name in its first column."""
    tables = []
    for name, fit in zip(fits.iloc[:, 0], fits.to_dict("records"), strict=True):
        for side in ("serve", "return"):
            mean, sd = fit[f"{side}_mean"], fit[f"{side}_sd"]
            table = {"sample": name, "side": side, "n": fit["n"], "mean": mean, "sd": sd}
            tables.append(
                pd.DataFrame(table | {"share": _GRID, "density": density(_GRID, mean, sd)})
            )
    return pd.concat(tables)
