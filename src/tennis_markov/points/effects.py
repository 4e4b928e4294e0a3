"""Measure how a server's chance depends on the situation, free of a finite match's bias.

Each effect is a slope against the server's own rate in that match, so that strong servers do not
pass for streaky ones. That slope is biased, because the rate is taken from the same few points
(Miller and Sanjurjo, 2018). The bias is measured on independent replays of the same matches.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Floats
from tennis_markov.core.intervals import Z_95
from tennis_markov.points import kernel
from tennis_markov.points.sequences import Sequences, simulate
from tennis_markov.scoring.formats import Format

_SITUATION, _HISTORY = np.divmod(np.arange(kernel.CELLS), kernel.HISTORIES)
# Each cell's value of each variable; NaN leaves its points out.
_BACK = [np.where(2 << back <= _HISTORY, (_HISTORY >> back) & 1, np.nan) for back in range(2)]
VARIABLES = {
    "hot hand": _BACK[0],
    "break point": 1.0 * (_SITUATION >= kernel.BREAK_POINT),
    "importance": 1.0 * (_SITUATION == kernel.LAST_BREAK_POINT) - (_SITUATION == kernel.FORTY_LOVE),
    "after a point won": np.where(_BACK[0] == 0, np.nan, _BACK[0] == 1),
    "back to the wall": np.where(_BACK[0] == 1, np.nan, _BACK[0] == 0),
}
Model = Mapping[str, Floats]
_ALONE = ("hot hand", "break point", "importance", "after a point won", "back to the wall")
MODELS: list[Model] = [
    *({name: VARIABLES[name]} for name in _ALONE),
    {f"{name}, jointly": VARIABLES[name] for name in _ALONE[:3]},
    # Drifting form makes the last two points tell equally, and a hot hand makes the last tell more.
    {
        "last point beyond the one before": _BACK[0],
        "each of the last two points": _BACK[0] + _BACK[1],
    },
]
_FEWEST_REPLAYS, _MOST_REPLAYS, _REPLAYED_MATCHES = 8, 200, 4000
_FEWEST_CLUSTERS = 30


class Moments(NamedTuple):
    """Sums of squares and products about each server's own means, at [match, server]."""

    xx: Floats
    xy: Floats


class Fit(NamedTuple):
    real: Moments
    # The mean over the replays.
    replayed: Moments
    replays: int


def fit_models(
    parts: Sequence[Sequences],
    seed: int = 0,
    models: Sequence[Model] = MODELS,
    replays: int | None = None,
) -> list[Fit]:
    counts = _counts(parts)
    chances, generator = own_chances(parts, counts), np.random.default_rng(seed)
    enough = _REPLAYED_MATCHES // counts.shape[1]
    replays = replays or int(np.clip(enough, _FEWEST_REPLAYS, _MOST_REPLAYS))
    real = [_moments(counts, model) for model in models]
    # Moments are not linear in the counts, so each replay is summed up by itself.
    totals = [Moments(0 * xx, 0 * xy) for xx, xy in real]
    for _ in range(replays):
        counts = _counts([simulate(own, format, generator) for format, own in chances])
        for total, model in zip(totals, models, strict=True):
            for sums, more in zip(total, _moments(counts, model), strict=True):
                sums += more / replays
    return [Fit(*pair, replays) for pair in zip(real, totals, strict=True)]


def effects_table(fits: Sequence[Fit], models: Sequence[Model] = MODELS) -> pd.DataFrame:
    """In points per hundred to the server, with 95% intervals clustered by match."""
    rows: list[tuple[object, ...]] = []
    for fit, model in zip(fits, models, strict=True):
        real, replayed = (Moments(*(x.sum(axis=1) for x in part)) for part in fit[:2])
        rows += zip(model, *_corrected(Fit(real, replayed, fit.replays)), strict=True)
    columns = ["effect", "estimate", "standard_error", "bias_removed"]
    return with_interval(pd.DataFrame(rows, columns=columns))


def with_interval(table: pd.DataFrame) -> pd.DataFrame:
    margin = Z_95 * table["standard_error"]
    return table.assign(low=table["estimate"] - margin, high=table["estimate"] + margin)


def player_effects(fit: Fit, servers: pd.DataFrame, players: int) -> pd.DataFrame:
    """One effect for the busiest servers, shrunk as far as noise explains their differences."""
    names = servers[["first_server", "second_server"]].to_numpy().ravel()
    busiest = (
        pd.Series(names[names != ""])
        .value_counts()
        .sort_index()
        .sort_values(ascending=False, kind="stable")
    )
    rows = []
    for name, matches in busiest.head(players).items():
        own = np.divmod(np.flatnonzero(names == name), 2)
        real, replayed = (Moments(*(x[own] for x in part)) for part in fit[:2])
        estimate, error, _ = _corrected(Fit(real, replayed, fit.replays))
        rows.append((name, matches, estimate[0], error[0]))
    table = pd.DataFrame(rows, columns=["player", "matches", "raw", "raw_error"]).dropna()
    return table.assign(**_shrunk(table["raw"].to_numpy(), table["raw_error"].to_numpy()))


def _shrunk(raw: Floats, error: Floats) -> dict[str, Floats | float]:
    """DerSimonian and Laird's spread between players, and each one's posterior given it."""
    if len(raw) < 2:
        return {"estimate": raw, "standard_error": error, "spread": np.nan}
    weights = error**-2
    excess = weights @ (raw - np.average(raw, weights=weights)) ** 2 - (len(raw) - 1)
    between = max(float(excess / (weights.sum() - weights @ weights / weights.sum())), 0.0)
    weights, own = 1 / (error**2 + between), between / (error**2 + between)
    mean = np.average(raw, weights=weights)
    variance = own * error**2 + (1 - own) ** 2 / weights.sum()
    return {
        "estimate": mean + own * (raw - mean),
        "standard_error": np.sqrt(variance),
        "spread": between**0.5,
    }


def _corrected(fit: Fit) -> tuple[Floats, Floats, Floats]:
    """The slopes less their bias, their errors, and that bias. Each row of `fit` is a cluster."""
    (xx, xy), clusters = fit.real, len(fit.real.xx)
    if (
        min(np.linalg.matrix_rank(x.sum(axis=0), tol=1e-3) for x in (xx, fit.replayed.xx))
        < xx.shape[1]
    ):
        unknown = np.full(xx.shape[1], np.nan)
        return unknown, unknown, unknown
    inverse = np.linalg.inv(xx.sum(axis=0))
    bias = np.linalg.solve(fit.replayed.xx.sum(axis=0), fit.replayed.xy.sum(axis=0))
    slopes = inverse @ xy.sum(axis=0)
    # Too few clusters understate their own spread, so a coin's variance stands in.
    variance = 0.25 * np.diag(inverse)
    if clusters >= _FEWEST_CLUSTERS:
        variance = (((xy - xx @ slopes) @ inverse) ** 2).sum(axis=0) * clusters / (clusters - 1)
    return 100 * (slopes - bias), 100 * np.sqrt(variance * (1 + 1 / fit.replays)), 100 * bias


def _moments(counts: Floats, model: Model) -> Moments:
    x = np.column_stack(list(model.values()))
    used = np.isfinite(x.sum(axis=1))
    x = np.c_[used, np.where(used[:, None], x, 0)].astype(np.float32)
    squares = (x[:, :, None] * x[:, None, :]).reshape(len(x), -1)
    played, won = counts.reshape(2, -1, kernel.CELLS)
    # Whole numbers this small are exact in single precision.
    xx, xy = (
        (played @ squares).reshape(-1, 2, *x.shape[1:] * 2).astype(float),
        (won @ x).reshape(-1, 2, x.shape[1]).astype(float),
    )
    means = xx[..., 0, 1:] / np.maximum(xx[..., :1, 0], 1)
    return Moments(
        xx[..., 1:, 1:] - means[..., None] * xx[..., :1, 1:], xy[..., 1:] - means * xy[..., :1]
    )


def _counts(parts: Sequence[Sequences]) -> Floats:
    return np.concatenate([part.counts() for part in parts], axis=1)


def own_chances(
    parts: Sequence[Sequences], counts: Floats | None = None
) -> list[tuple[Format, Floats]]:
    """Each server's rate, drawn in until replays would vary as much as the real matches do."""
    played, won = (_counts(parts) if counts is None else counts).sum(axis=-1, dtype=float)
    mean = won.sum() / played.sum()
    rates = np.where(played > 0, won / np.maximum(played, 1), mean)
    noise = mean * (1 - mean) * np.mean(1 / np.maximum(played, 1))
    signal = max(1 - noise / max(rates.var(), 1e-9), 0)
    chances = (mean + np.sqrt(signal) * (rates - mean)).clip(0.02, 0.98)
    by_part = np.split(chances, np.cumsum([len(part.ends) - 1 for part in parts])[:-1])
    return [(part.format, own) for part, own in zip(parts, by_part, strict=True)]
