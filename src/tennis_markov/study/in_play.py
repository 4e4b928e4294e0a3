"""Does a score in play say something about the day's form? A test on point-by-point records."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd

from tennis_markov.core.intervals import margin_95
from tennis_markov.download.sources import verified
from tennis_markov.forecast.dynamic import DynamicModel
from tennis_markov.forecast.metrics import log_losses
from tennis_markov.forecast.models import chosen
from tennis_markov.matches.parse.names import fold
from tennis_markov.points.reading import Record, read_points
from tennis_markov.scoring.chain import Chain
from tennis_markov.scoring.scores import Position
from tennis_markov.scoring.states import State
from tennis_markov.scoring.table import state_table

_EARLY_GAMES = 6


def score_updates(matches: pd.DataFrame, files: list[Path]) -> pd.DataFrame:
    """The log loss at three moments, with the score as a position only and as evidence too."""
    model, moments = DynamicModel(matches), _moments(read_points(map(verified, files)))
    scored = model.schedule.matches[model.schedule.scored].reset_index(drop=True)
    # The files share no ids, so a match is known by its season, winner and loser, where unique.
    keys = scored[["season"]].assign(
        winner=scored["winner"].map(fold), loser=scored["loser"].map(fold), row=scored.index
    )
    moments = moments.merge(keys.drop_duplicates(["season", "winner", "loser"], keep=False))
    winners, losers = model.before_each(model.schedule.scored)
    for (format, position), own in moments.groupby(["format", "position"], sort=False):
        form = model.form(chosen(winners, own["row"]), chosen(losers, own["row"]), format)
        by_day = Chain(form.p_a, form.p_b, format).match(position.state)
        for name, days in (("ignored", form), ("used", form.given(position, format))):
            moments.loc[own.index, name] = log_losses((by_day * days.weights).sum(axis=-1))
    rows = []
    for moment, own in moments.groupby("moment", sort=False):
        gain = (own["ignored"] - own["used"]).to_numpy()
        event = pd.factorize(scored["event_id"].iloc[own["row"]])[0]
        margin = margin_95((gain - gain.mean()) / len(gain), event)
        rows.append(
            (moment, len(own), own["ignored"].mean(), own["used"].mean(), gain.mean(), margin)
        )
    return pd.DataFrame(rows, columns=["moment", "matches", "ignored", "used", "gain", "margin"])


def _moments(record: Record) -> pd.DataFrame:
    """Each position is seen from the winner's side."""
    rows, about = [], record.matches.itertuples()
    for part in record.parts:
        states, (numbers, finals) = state_table(part.format).states, part.walk()
        for points, final, match in zip(
            np.split(numbers, part.ends[1:-1]), finals, about, strict=False
        ):
            side = 1 if states[final].sets[0] > states[final].sets[1] else -1
            names = (fold(match.first_server), fold(match.second_server))[::side]
            path = [_turned(states[number], side) for number in points.tolist()]
            rows += [(match.date, *names, part.format, *x) for x in _positions(path)]
    table = pd.DataFrame(rows, columns=["date", "winner", "loser", "format", "moment", "position"])
    return table.assign(season=pd.to_datetime(table["date"], format="%d %b %y").dt.year)


def _turned(state: State, side: int) -> State:
    return (
        state
        if side == 1
        else State(state.sets[::-1], state.games[::-1], state.points[::-1], not state.a_opened)
    )


def _positions(path: list[State]) -> Iterator[tuple[str, Position]]:
    finished: tuple[tuple[int, int], ...] = ()
    for last, state in pairwise(path):
        if state.sets != last.sets:
            won = state.sets[0] > last.sets[0]
            finished += ((last.games[0] + won, last.games[1] + (not won)),)
            if len(finished) <= 2:
                yield f"after set {len(finished)}", Position(state, finished)
        elif not finished and sum(last.games) < sum(state.games) == _EARLY_GAMES:
            yield f"after {_EARLY_GAMES} games", Position(state, (), state.games)
