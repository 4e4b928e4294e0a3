"""Forecast every match from earlier ones only."""

from collections.abc import Mapping
from itertools import groupby

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Flags, Floats
from tennis_markov.core.limits import check_flag
from tennis_markov.core.signatures import explains_wrong_types
from tennis_markov.errors import InputError
from tennis_markov.forecast import baselines, evidence
from tennis_markov.forecast.dynamic import DynamicModel
from tennis_markov.forecast.fitted import fitted
from tennis_markov.forecast.models import chosen
from tennis_markov.forecast.outside import OutsideModel, winners_chances
from tennis_markov.forecast.schedule import Schedule
from tennis_markov.forecast.skills import joined
from tennis_markov.matches.reader import as_matches
from tennis_markov.matches.select.timeline import last_played, require_dates
from tennis_markov.tabular.reading import Sources

_ADVICE = ". `read_seasons` reads them too"
_OURS = ("rank", "elo", "iid", "gaussian", "dynamic", "bookmakers")
# What happened, and where, for the scores of the forecasts.
FOR_SCORING = [
    "event_id",
    "winner_sets",
    "loser_sets",
    "winner_score",
    "loser_score",
    "tiebreaks",
    "set",
]


@explains_wrong_types
def backtest(
    matches: Sources,
    first_season: int,
    *,
    literal: bool = False,
    models: Mapping[str, OutsideModel] | None = None,
) -> pd.DataFrame:
    """Forecast each completed tour-level match from earlier matches only, with each model.

    Every match is learned from, including those of earlier seasons and those not scored.

    Args:
        matches: A table from `read_seasons` or `read_matches`, or anything that the latter reads.
        first_season: The first season to score.
        literal: Whether `iid` and `gaussian` use the dissertation's fits exactly. By default they
            add some average matches to every record, or one lucky match would make a favourite.
        models: Your own, by name. For each batch of matches in order of play, `predict(card)` gives
            player A's chances, and then `update(results)` is shown those matches as played. A card
            has `player_a` and `player_b`, each with `_id`, `_rank` and `_age`, and `date`, `event`,
            `level`, `round`, `surface`, `indoor` and `best_of`. Who is A says nothing of who won.

    Returns:
        A row per scored match, with each model's probability for its winner, and `p_bookmakers`
        if the files have odds. `straight_sets`, `expected_games` and `tiebreak` are `dynamic`'s.

    Raises:
        InputError: The matches have no dates, none can be scored, or a model gives no chances.

    Source:
        docs/forecast.md gives the models.

    Example:
        >>> tm.backtest("club.csv", 2024)[["winner", "loser", "p_elo"]].head(2).round(2)
          winner loser  p_elo
        0    Ana   Bea   0.50
        1    Ana  Cleo   0.59
    """
    check_flag("literal", literal)
    for name, model in (models or {}).items():
        if name in _OURS or not isinstance(name, str):
            raise InputError(f"give your model another name than {name!r}")
        if isinstance(model, type) or not isinstance(model, OutsideModel):
            raise InputError(f"the model {name!r} must be an object with `predict` and `update`")
    matches = as_matches(matches)
    if (matches["tour"] == "atp").any():
        evidence.warn_of_missing_challengers(matches, last_played(matches), _ADVICE)
    return forecast_each(matches, first_season, literal, models or {})


def forecast_each(
    matches: pd.DataFrame, first_season: int, literal: bool, models: Mapping[str, OutsideModel]
) -> pd.DataFrame:
    require_dates(matches)
    schedule = Schedule(matches.reset_index(drop=True))
    rows = schedule.scored & (schedule.matches["season"] >= first_season).to_numpy()
    if not rows.any():
        raise InputError(f"there are no completed tour-level matches from {first_season} on")
    iid, gaussian = baselines.by_past_year(schedule, rows, literal)
    dynamic = _by_dynamic(schedule, rows)
    theirs = {f"p_{x}": winners_chances(x, model, schedule, rows) for x, model in models.items()}
    scored, market = schedule.matches[rows], baselines.by_odds(schedule)[rows]
    table = scored[["season", "event", "round", "winner", "loser"]].assign(
        p_rank=baselines.by_rank(schedule, fitted()["rank_slope"])[rows],
        p_elo=baselines.by_elo(schedule)[rows],
        p_iid=iid,
        p_gaussian=gaussian,
        p_dynamic=dynamic[:, 0],
        **{"p_bookmakers": market} if np.isfinite(market).any() else {},
        **theirs,
        best_of=schedule.best_of[rows],
        score=scored["score"].array,
        straight_sets=dynamic[:, 1],
        expected_games=dynamic[:, 2],
        tiebreak=dynamic[:, 3],
        date=schedule.dates[rows],
        **{name: scored[name].array for name in ("winner_id", "loser_id", *FOR_SCORING)},
    )
    return table.reset_index(drop=True)


def _by_dynamic(schedule: Schedule, rows: Flags) -> Floats:
    """Each season has the evidence that `match` would choose for it."""
    matches, parts, labels = schedule.matches, [], []
    on_tour = matches["season"][matches["tour"] != ""].unique()

    def forgotten(season: int) -> int:
        return int((on_tour < season - evidence.SEASONS_REMEMBERED).sum())

    for _, alike in groupby(sorted(matches["season"][rows].unique()), forgotten):
        seasons = list(alike)
        known = evidence.is_remembered(matches, seasons[0]) & (matches["season"] <= seasons[-1])
        model = DynamicModel(matches[known])
        own = model.schedule
        scored = own.scored & own.matches["season"].isin(seasons).to_numpy()
        parts.append(model.before_each(scored))
        labels.append(own.matches.index[scored])
    place = pd.Index(np.concatenate(labels)).get_indexer(matches.index[rows])
    winners, losers = (chosen(joined(side), place) for side in zip(*parts, strict=True))
    answers = np.empty((len(place), 4))
    for format, has_format in schedule.formats.items():
        picked = np.flatnonzero(has_format[rows])
        form = model.form(chosen(winners, picked), chosen(losers, picked), format)
        answers[picked] = form.in_brief(format)
    return answers
