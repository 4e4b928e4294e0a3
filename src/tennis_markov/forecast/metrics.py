"""Scores for forecasts, with 95% intervals that allow for matches of one event being alike."""

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Floats
from tennis_markov.core.intervals import margin_95
from tennis_markov.core.signatures import explains_wrong_types
from tennis_markov.errors import InputError
from tennis_markov.forecast.form import SUREST, log_odds

# Without ranks or serve counts, these call every match even.
_NEED_INPUTS = ("p_rank", "p_iid", "p_gaussian")
_CALIBRATION_EDGES = np.linspace(0.5, 1, 11)


def log_losses(chance: Floats) -> Floats:
    return -np.log(np.clip(chance, SUREST, 1))


@explains_wrong_types
def score_forecasts(forecasts: pd.DataFrame) -> pd.DataFrame:
    """Score each model of a backtest, with 95% intervals that are clustered by event.

    Args:
        forecasts: Rows from `backtest`. Each column `p_NAME` with no gaps is a model's chance for
            the winner. `rank`, `iid` and `gaussian` are left out if they had no inputs.

    Returns:
        A row per model with `log_loss`, `brier`, `accuracy`, `over_elo` (its log loss less Elo's)
        and `slope` (above 1 is too timid), each with its `_low` and `_high`. Where matches have
        odds, `beside_odds` is the weight that the model's log odds earn next to the bookmakers'
        in a logistic regression: it adds to them if `beside_odds_low` is above 0.

    Raises:
        InputError: There are no rows, or they lack `event_id` or `p_elo`.

    Source:
        docs/forecast.md.

    Example:
        >>> tm.score_forecasts(tm.backtest("club.csv", 2024))["model"].tolist()
        ['elo', 'iid', 'gaussian', 'dynamic']
    """
    if not isinstance(forecasts, pd.DataFrame) or not {"event_id", "p_elo"} <= set(forecasts):
        raise InputError("the forecasts must be rows from `backtest`, with event_id and p_elo")
    if forecasts.empty:
        raise InputError("there are no forecasts to score")
    event, rows = pd.factorize(forecasts["event_id"])[0], []
    market = forecasts.get("p_bookmakers", pd.Series(np.nan, forecasts.index)).to_numpy(float)
    for model, chance in _models(forecasts).items():
        losses = log_losses(chance)
        per_match = {
            "log_loss": losses,
            "brier": (1 - chance) ** 2,
            "accuracy": _favourite_won(chance),
            "over_elo": losses - log_losses(forecasts["p_elo"].to_numpy()),
        }
        estimates = {
            name: (float(x.mean()), (x - x.mean()) / len(x)) for name, x in per_match.items()
        }
        estimates["slope"] = calibration_slope(log_odds(chance))
        if np.isfinite(market).any():
            estimates["beside_odds"] = _weight_beside(log_odds(chance), log_odds(market))
        row: dict[str, object] = {"model": model, "matches": len(chance)}
        for name, (value, influence) in estimates.items():
            known = np.isfinite(influence)
            margin = margin_95(influence[known], event[known])
            row |= {name: value, f"{name}_low": value - margin, f"{name}_high": value + margin}
        rows.append(row)
    return pd.DataFrame(rows)


def calibration_slope(winners_log_odds: Floats) -> tuple[float, Floats]:
    """The factor on the log odds that fits the results best, and each match's influence on it.

    Above 1 the forecasts are too timid. It has no finite value if no favourite ever loses or wins.
    """
    x, slope = winners_log_odds, 0.0
    if x.min() > -1e-9 or x.max() < 1e-9:
        return np.nan, np.zeros(len(x))
    for _ in range(50):
        lose = (1 - np.tanh(slope * x / 2)) / 2
        influence = x * lose / (x * x * lose * (1 - lose)).sum()
        slope += influence.sum()
        if abs(influence.sum()) < 1e-10:
            break
    return slope, influence


def _weight_beside(own: Floats, market: Floats) -> tuple[float, Floats]:
    """The best weight on `own`, beside one on `market`, and each priced match's influence."""
    priced, influence = np.isfinite(market), np.full(len(own), np.nan)
    x, weights = np.column_stack([own, market])[priced], np.zeros(2)
    for _ in range(50):
        lose = (1 - np.tanh(x @ weights / 2)) / 2
        information = (x.T * lose * (1 - lose)) @ x
        if np.linalg.matrix_rank(information) < 2:
            break
        steps = np.linalg.solve(information, x.T * lose)
        weights += steps.sum(axis=1)
        if np.abs(steps.sum(axis=1)).max() < 1e-10:
            influence[priced] = steps[0]
            return float(weights[0]), influence
    # The two say the same, or there are too few matches for an answer.
    return np.nan, influence


def calibration(forecasts: pd.DataFrame) -> pd.DataFrame:
    """How often favourites won, by the chance that they were given."""
    event, rows = pd.factorize(forecasts["event_id"])[0], []
    for model, chance in _models(forecasts).items():
        favourite, won = np.maximum(chance, 1 - chance), _favourite_won(chance)
        band = np.digitize(favourite, _CALIBRATION_EDGES[1:-1])
        for inside in (band == value for value in np.unique(band)):
            n, share = inside.sum(), won[inside].mean()
            margin = margin_95((won[inside] - share) / n, event[inside])
            rows.append((model, n, favourite[inside].mean(), share, margin))
    return pd.DataFrame(rows, columns=["model", "matches", "forecast", "observed", "margin"])


def with_odds(forecasts: pd.DataFrame) -> pd.DataFrame:
    """The matches that the bookmakers priced."""
    return forecasts[forecasts.filter(["p_bookmakers"]).notna().any(axis=1)]


def lengths(forecasts: pd.DataFrame) -> pd.DataFrame:
    """The default model's straight sets, tiebreaks and games, beside what happened."""
    observed = pd.DataFrame(
        {
            "straight_sets": forecasts["loser_sets"] == 0,
            "tiebreak": forecasts["tiebreaks"] > 0,
            "expected_games": forecasts["winner_score"] + forecasts["loser_score"],
        }
    ).astype(float)
    # Scores that are missing, or that count something other than sets of games, cannot be compared.
    whole = forecasts[2 * forecasts["winner_sets"] - 1 == forecasts["best_of"]]
    kinds = whole["set"].astype(object).replace(["short", "fast4", "next-gen"], "to four games")
    rows = []
    for (best_of, kind), own in whole.groupby(["best_of", kinds]):
        for name, seen in observed.loc[own.index].items():
            gap = (own[name] - seen).to_numpy()
            margin = margin_95((gap - gap.mean()) / len(gap), pd.factorize(own["event_id"])[0])
            label = "games" if name == "expected_games" else name.replace("_", " ")
            rows.append((best_of, label, len(own), own[name].mean(), seen.mean(), margin, kind))
    columns = ["best_of", "quantity", "matches", "forecast", "observed", "margin", "set"]
    return pd.DataFrame(rows, columns=columns)


def _favourite_won(chance: Floats) -> Floats:
    """1 or 0, and one half where the forecast was even."""
    return (1 + np.sign(chance.round(12) - 0.5)) / 2


def _models(forecasts: pd.DataFrame) -> dict[str, Floats]:
    """Those that forecast every one of these matches."""
    whole = forecasts.filter(regex="^p_").dropna(axis=1)
    idle = [name for name in _NEED_INPUTS if name in whole and np.allclose(whole[name], 0.5)]
    return {name[2:]: chances.to_numpy() for name, chances in whole.drop(columns=idle).items()}
