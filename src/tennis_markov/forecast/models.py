"""What the forecaster asks of a model, and the dissertation's two."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Floats, Integers
from tennis_markov.draws.entrants import Entrant
from tennis_markov.errors import InputError
from tennis_markov.forecast.evidence import SEASONS_REMEMBERED, Evidence
from tennis_markov.forecast.form import Form, log_odds
from tennis_markov.forecast.questions import Court
from tennis_markov.forecast.schedule import Schedule
from tennis_markov.matches.select.samples import on_court
from tennis_markov.players import head_to_head
from tennis_markov.players.fits import fit_players
from tennis_markov.players.parameters import Fits
from tennis_markov.scoring.formats import Format
from tennis_markov.scoring.probabilities import before_the_toss
lazy from tennis_markov.forecast.baselines import past_year_fits
lazy from tennis_markov.forecast.dynamic import DynamicModel

# A named tuple of arrays, each with an entry per player.


_FIELDS_OF_CAUSE = {
    "serve": ("serve_mean",),
    "return": ("return_mean", "field_return"),
    "consistency": ("serve_sd", "return_sd"),
}


def chosen[Ratings: tuple[Floats, ...]](
    players: Ratings, numbers: Sequence[int] | Integers
) -> Ratings:
    return type(players)(*(x[np.asarray(numbers)] for x in players))


class Model[Ratings: tuple[Floats, ...]](Protocol):
    # How many pairs `form` should be given, to bound its memory.
    pairs_at_once: int

    def rate(self, entrants: Sequence[Entrant], court: Court) -> tuple[Ratings, list[str]]:
        """The ratings, and what each rests on: "own", unless something had to stand in."""

    def form(self, a: Ratings, b: Ratings, format: Format) -> Form:
        """How the chances on serve may fall when each player of `a` meets his fellow in `b`."""

    def win_matrix(self, players: Ratings, format: Format) -> Floats: ...

    def why(self, a: Ratings, b: Ratings, format: Format) -> dict[str, float]:
        """For one pair: A's log odds, split among their causes."""

    def describe(self, players: Ratings) -> dict[str, Floats]:
        """Columns for a table, of which `rating` orders the players."""

    def history(self, keys: Sequence[str], court: Court) -> pd.DataFrame:
        """By `player_id` and `date`: `rating`, `serve` and `return`, each with its `_sd`."""


class _FittedShares(Model[Fits]):
    pairs_at_once = 256

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence

    def rate(self, entrants: Sequence[Entrant], court: Court) -> tuple[Fits, list[str]]:
        fits = fit_players(
            self._evidence.on(court.surface, court.indoor), {x.key: x.name for x in entrants}
        )
        return Fits.of(fits), fits["fit"].tolist()

    def why(self, a: Fits, b: Fits, format: Format) -> dict[str, float]:
        """One player becomes the other a cause at a time. Both directions count equally."""

        def steps(start: Fits, goal: Fits) -> Floats:
            now, reached = start, [0.0]
            for fields in _FIELDS_OF_CAUSE.values():
                now = now._replace(**{name: getattr(goal, name) for name in fields})
                chance = self.form(now, start, format).in_brief(format)[..., 0]
                reached.append(log_odds(chance).item())
            return np.diff(reached)

        return dict(zip(_FIELDS_OF_CAUSE, (steps(b, a) - steps(a, b)) / 2, strict=True))

    def describe(self, players: Fits) -> dict[str, Floats]:
        return {"rating": 100 * (players.serve_mean + players.return_mean - 1), **players._asdict()}

    def history(self, keys: Sequence[str], court: Court) -> pd.DataFrame:
        """The fits to the 52 weeks before each event that he played, with their standard errors."""
        schedule = Schedule(on_court(self._evidence.history, court.surface, court.indoor))
        fits, n = past_year_fits(schedule, np.ones(len(schedule.players), bool))
        row, side = np.nonzero(
            np.isin(schedule.players, schedule.names.index.get_indexer(keys)) & (n > 0)
        )
        if not row.size:
            raise InputError(
                "this model needs serve statistics, and these players' earlier matches have none. "
                "The dynamic model does without."
            )
        own, root = Fits(*(x[row, side] for x in fits)), np.sqrt(n[row, side])
        return pd.DataFrame(
            {
                "player_id": schedule.names.index[schedule.players[row, side]],
                "date": pd.to_datetime(schedule.timeline.earliest[row], unit="D"),
                "rating": self.describe(own)["rating"],
                "serve": 100 * (own.serve_mean + own.field_return - 1),
                "return": 100 * (own.return_mean - own.field_return),
                "rating_sd": 100 * np.hypot(own.serve_sd, own.return_sd) / root,
                "serve_sd": 100 * own.serve_sd / root,
                "return_sd": 100 * own.return_sd / root,
            }
        ).drop_duplicates(["player_id", "date"])


class Iid(_FittedShares):
    """Chapter 3's chain at each player's mean shares, combined as in §4.2.4."""

    pairs_at_once = 100_000

    def form(self, a: Fits, b: Fits, format: Format) -> Form:
        p_a, p_b = head_to_head.mean_serve_chances(a, b)
        return Form(p_a[..., None], p_b[..., None], np.ones(1))

    def win_matrix(self, players: Fits, format: Format) -> Floats:
        rows = Fits(*(x[:, None] for x in players))
        return before_the_toss(*head_to_head.mean_serve_chances(rows, players), format)


class Gaussian(_FittedShares):
    """Chapter 4's model, in which each share varies from match to match."""

    def form(self, a: Fits, b: Fits, format: Format) -> Form:
        return Form(*head_to_head.form_lattice(a, b))

    def win_matrix(self, players: Fits, format: Format) -> Floats:
        return head_to_head.all_pairs(players, format)


class Kind(NamedTuple):
    # From the evidence, and the day to rate the players for.
    build: Callable[[Evidence, pd.Timestamp | None], Model[Any]]
    # Whether it learns from earlier seasons, lower tiers and every court, or fits a window alone.
    learns: bool

    @property
    def warm_up(self) -> int:
        return SEASONS_REMEMBERED if self.learns else 0


def _dynamic(evidence: Evidence, day: pd.Timestamp | None) -> Model[Any]:
    return DynamicModel(evidence.history, day)


KINDS = {
    "dynamic": Kind(_dynamic, learns=True),
    "gaussian": Kind(lambda evidence, _: Gaussian(evidence), learns=False),
    "iid": Kind(lambda evidence, _: Iid(evidence), learns=False),
}
