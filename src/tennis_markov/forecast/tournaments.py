"""Forecast a draw, before it starts or in play."""

import logging
from collections.abc import Sequence

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Floats, Integers
from tennis_markov.draws.brackets import seats
from tennis_markov.draws.entrants import Draw
from tennis_markov.draws.groups import group_odds
from tennis_markov.draws.results import Result, with_results
from tennis_markov.draws.tables import odds_table, round_odds, undrawn_table
from tennis_markov.errors import InputError
from tennis_markov.forecast.informed import Informed
from tennis_markov.forecast.models import chosen
from tennis_markov.forecast.questions import Court
from tennis_markov.forecast.situations import Situation
from tennis_markov.matches.schema import KNOCKOUT_ROUNDS, RETIRED, SIDES, WALKOVER
from tennis_markov.scoring.formats import Format

_log = logging.getLogger(__name__)


def draw_table(situation: Situation, draw: Draw, format: Format) -> pd.DataFrame:
    """With any results so far fixed, and how far each title chance moved."""
    now, before, court, played = situation
    earlier = _odds(before, draw, format, court)
    if played is None:
        return _favourite_first(earlier)
    number = {entrant.key: i for i, entrant in enumerate(draw.entrants)}
    for side in SIDES:
        if len(alternates := played[side][~played[f"{side}_id"].isin(number)]):
            raise InputError(
                f"{alternates.iloc[0]} came in as an alternate, which a forecast cannot follow"
            )
    results = [
        Result(
            number[x.winner_id],
            number[x.loser_id],
            (x.winner_sets, x.loser_sets, x.winner_score, x.loser_score),
            x.outcome not in (RETIRED, WALKOVER),
        )
        for x in played.itertuples()
    ]
    if not draw.groups:
        _check_rounds(draw, played)
    begun = {*played["winner_id"], *played["loser_id"]}
    places = [x and x._replace(has_begun=x.key in begun) for x in draw.places]
    table = _odds(now, draw._replace(places=places), format, court, results)
    after_title = list(table.columns).index("title") + 1
    table.insert(after_title, "title_before", earlier["title"])
    table.insert(after_title + 1, "change", table["title"] - earlier["title"])
    # One result says little of a newcomer, so he keeps his label.
    table["fit"] = earlier["fit"]
    table.attrs["played"] = len(results)
    return _favourite_first(table)


def _check_rounds(draw: Draw, played: pd.DataFrame) -> None:
    """Two places can meet in only one round, and each player must have come through to it."""
    at = {entrant.key: place for place, entrant in enumerate(draw.places) if entrant}
    rounds = KNOCKOUT_ROUNDS[1 - len(draw.places).bit_length() :]
    wins = played["winner_id"].value_counts()
    for x in played.itertuples():
        met_in = (at[x.winner_id] ^ at[x.loser_id]).bit_length() - 1
        if x.round in KNOCKOUT_ROUNDS and x.round != rounds[met_in]:
            raise InputError(
                f"the results have {x.winner} against {x.loser} in the {x.round}, but in this "
                f"draw they can meet only in the {rounds[met_in]}"
            )
        if wins.get(x.loser_id, 0) < _matches_before(draw, at[x.loser_id], met_in):
            _log.warning(
                "%s met %s in the %s, so their earlier wins are assumed",
                x.winner,
                x.loser,
                rounds[met_in],
            )


def _matches_before(draw: Draw, place: int, round_number: int) -> int:
    """How many of his earlier rounds had an opponent, and no bye."""
    starts = (((place >> earlier) ^ 1) << earlier for earlier in range(round_number))
    return sum(any(draw.places[start : start + 2**earlier]) for earlier, start in enumerate(starts))


def _odds(
    informed: Informed,
    draw: Draw,
    format: Format,
    court: Court,
    results: Sequence[Result] | None = None,
) -> pd.DataFrame:
    known, model = informed.evidence.names, informed.model
    entrants = [x._replace(name=known.get(x.key, x.name)) for x in draw.entrants]
    # Warnings were given before play.
    ratings, fits = (informed if results is None else model).rate(entrants, court)
    wins, names = model.win_matrix(ratings, format), [entrant.name for entrant in entrants]
    places = seats([x and x.key for x in draw.places])[1]

    def endings(a: int, b: int) -> tuple[Integers, Floats]:
        return model.form(chosen(ratings, [a]), chosen(ratings, [b]), format).endings(format)

    if draw.groups:
        groups, ranks = (
            pd.factorize(np.array(draw.groups))[0].tolist(),
            np.array([x.rank for x in entrants]),
        )
        table = group_odds(wins, endings, groups, ranks, results or (), format, names, draw.advance)
        table["group"] = draw.groups
    elif draw.seeded is not None:
        table = undrawn_table(wins, draw.seeded)
    elif results is None:
        table = odds_table(wins, places)
    else:
        table = round_odds(with_results(wins, places, results, names), places)
    table.insert(0, "player", names)
    table = table.assign(
        fit=fits,
        place=[place for place, entrant in enumerate(draw.places, start=1) if entrant],
        last_played=informed.activity["last_played"].reindex([x.key for x in entrants]).array,
    )
    if draw.seeded is not None:
        del table["place"]
    table.attrs = {"format": format, "period": informed.evidence.period}
    return table


def _favourite_first(table: pd.DataFrame) -> pd.DataFrame:
    rounds = list(table.loc[:, :"title"].columns[:0:-1])
    return table.sort_values(rounds, ascending=False, kind="stable", ignore_index=True)
