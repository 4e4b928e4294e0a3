"""The dynamic model: drifting serve and return skills, played out through the Markov chain."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from tennis_markov.cache.results import remembered_arrays
from tennis_markov.core.arrays import Flags, Floats, Integers
from tennis_markov.core.grouping import smallest
from tennis_markov.draws.entrants import Entrant
from tennis_markov.errors import InputError
from tennis_markov.forecast import form, kalman, league
from tennis_markov.forecast.form import Form
from tennis_markov.forecast.kalman import Beliefs, Rows, State
from tennis_markov.forecast.league import League, Record
from tennis_markov.forecast.questions import Court
from tennis_markov.forecast.rows import fresh, has_all_tiers, log_ranks, match_rows, usual_ages
from tennis_markov.forecast.schedule import Schedule, surface_codes
from tennis_markov.matches.select.timeline import YEAR_DAYS, day_number, monday
from tennis_markov.players.parameters import OWN
from tennis_markov.scoring.formats import BEST_OF_THREE, Format
from tennis_markov.scoring.probabilities import before_the_toss

FROM_RANK, AS_QUALIFIER, AS_NEWCOMER = "from rank", "as a qualifier", "as a newcomer"
# Matches that make an opponent a yardstick, and the latest entrants that stand for their kind.
_ESTABLISHED, _LATEST_OF_A_KIND = 5, 600
_KIND_PRIOR = 2.0
_REMEMBERED_FROM = 20_000
_UNFITTED = League()


class Skills(NamedTuple):
    """An entry for each player, with the league that he was rated in."""

    strength: Floats
    variance: Floats
    style: Floats
    level: Floats
    shrink: Floats
    doubt: Floats
    slope: Floats
    spread: Floats
    long_spread: Floats
    serve_shift: Floats


def chain_log_odds(a: Skills, b: Skills, format: Format) -> Floats:
    """A's log odds before the league's slope. A lead counts for less when it is in doubt."""
    doubt = np.sqrt(1 + a.doubt**2 * a.variance + b.doubt**2 * b.variance)
    lead = (a.shrink + b.shrink) / 2 * (a.strength - b.strength) / doubt / 100
    return form.log_odds(before_the_toss(*form.serve_chances(_middle(a, b), lead), format))


def _middle(a: Skills, b: Skills) -> Floats:
    return np.clip((a.level + b.level + a.style + b.style) / 200, 0.25, 0.85)


def _side(
    held: Beliefs, rows: Flags | Integers | slice, side: Integers | int, league: League = _UNFITTED
) -> Skills:
    level = held.level[rows]
    own = held.strength[rows, side], held.variance[rows, side], held.style[rows, side]
    shared = held.shrink, held.doubt, *league[1:]
    return Skills(*own, level, *(np.full_like(level, x) for x in shared))


class DynamicModel:
    pairs_at_once = 20_000

    def __init__(
        self,
        matches: pd.DataFrame,
        day: pd.Timestamp | None = None,
    ) -> None:
        """Players are rated for `day`; by default, for the week after the last match."""
        self.schedule = Schedule(matches)
        if not len(self.schedule.matches):
            raise InputError("there are no earlier matches to learn from")
        self._profiles = league.profiles()
        self._fields: dict[Court, float] = {}
        self.rows, self._places = match_rows(self.schedule)
        last = self.rows.week[-1]
        self._week = (
            last + 7 if day is None else max(last, float(monday(np.array(day_number(day) + 1))))
        )

    def chance(self, a: Skills, b: Skills, format: Format) -> Floats:
        return form.logistic((a.slope + b.slope) / 2 * chain_log_odds(a, b, format))

    def form(self, a: Skills, b: Skills, format: Format) -> Form:
        spread = a.long_spread + b.long_spread if format.best_of == 5 else a.spread + b.spread
        middle = _middle(a, b) + (a.serve_shift + b.serve_shift) / 2
        return form.with_chance(self.chance(a, b, format), middle, spread / 2, format)

    def win_matrix(self, players: Skills, format: Format) -> Floats:
        return self.chance(Skills(*(x[:, None] for x in players)), players, format)

    def rate(self, entrants: Sequence[Entrant], court: Court) -> tuple[Skills, list[str]]:
        """Strength is measured from the field: the last year's players, weighted by their matches.

        Someone of whom nothing is known is rated as entrants of his kind have played.
        """
        number = self.schedule.names.index.get_indexer([entrant.key for entrant in entrants])
        new = number < 0
        number[new] = len(self.schedule.names) + np.arange(new.sum())
        ranks, ages, qualifier = (
            np.array([getattr(x, name) for x in entrants]) for name in ("rank", "age", "qualifier")
        )
        own = self._ask(number, court, ranks, ages, qualifier)
        fit = np.where(new, FROM_RANK, OWN).astype(object)
        unknown = new & np.isnan(ranks)
        for label, chosen in (
            (AS_QUALIFIER, unknown & qualifier),
            (AS_NEWCOMER, unknown & ~qualifier),
        ):
            if chosen.any():
                fit[chosen] = label
                if typical := self._typical(qualifiers=label == AS_QUALIFIER):
                    own.strength[chosen], own.variance[chosen], own.style[chosen] = typical
                else:
                    own.strength[chosen] = self._ask(number[chosen], court).strength
        return own._replace(strength=own.strength - self._field_strength(court)), fit.tolist()

    def _field_strength(self, court: Court) -> float:
        if court not in self._fields:
            played = np.bincount(self.rows.players[self._field(self.rows.week[-1])].ravel())
            field = np.flatnonzero(played)
            self._fields[court] = np.average(
                self._ask(field, court).strength, weights=played[field]
            )
        return self._fields[court]

    def history(self, keys: Sequence[str]) -> pd.DataFrame:
        """Ratings on a blend of the surfaces, before each week that each played, and now."""
        rows, settings = self.rows, self._profiles[self.league.profile]
        held, _ = kalman.run(settings, rows, blended=True)
        number = self.schedule.names.index.get_indexer(keys)
        row, side = np.nonzero(np.isin(rows.players, number))
        weeks, week = np.unique(rows.week[row], return_inverse=True)
        field = np.array([held.blended[self._field(x), :, 0].mean() for x in weeks])
        strength, variance = held.blended[row, side].T
        past = _side(held, row, side)._replace(strength=strength - field[week], variance=variance)
        now, _ = self.rate([Entrant(key, "") for key in keys], Court())
        table = pd.DataFrame(
            {
                "player_id": self.schedule.names.index[np.r_[rows.players[row, side], number]],
                "date": pd.to_datetime(np.r_[rows.week[row], [self._week] * len(keys)], unit="D"),
                "counted": np.r_[~np.isnan(rows.serve[row]), np.zeros(len(keys))],
                **self.describe(Skills(*map(np.append, past, now))),
            }
        )
        earlier = table.groupby("player_id")["counted"].cumsum() - table.pop("counted")
        side_sd = np.sqrt(table["rating_sd"] ** 2 + kalman.style_variance(earlier.to_numpy())) / 2
        table = table.assign(serve_sd=side_sd, return_sd=side_sd)
        return table.drop_duplicates(["player_id", "date"])

    def _field(self, week: float) -> Flags:
        """The year's matches up to this week, at the top level if there are any."""
        year = (self.rows.week >= week - YEAR_DAYS) & (self.rows.week <= week)
        top = year & ~self.schedule.lower
        return top if top.any() else year

    def describe(self, players: Skills) -> dict[str, Floats]:
        return {
            "rating": players.strength,
            "serve": (players.strength + players.style) / 2,
            "return": (players.strength - players.style) / 2,
            "rating_sd": np.sqrt(players.variance),
        }

    def before_each(self, chosen: Flags) -> tuple[Skills, Skills]:
        """The winners and the losers of the chosen matches, as earlier matches had rated them."""
        leagues, starts = np.tile(League(), (len(chosen), 1)), self.rows.starts
        for batch, seen in league.refits(self.schedule.seen):
            if chosen[starts[batch] :].any():
                leagues[starts[batch] :] = league.fit_league(self._record, seen)
        profile, *fitted_to_league = leagues[chosen].T
        winners, losers = (
            Skills(
                *np.choose(
                    profile.astype(int), [_side(held, chosen, side) for held, _ in self._runs]
                )
            )
            for side in (0, 1)
        )
        shared = dict(zip(League._fields[1:], fitted_to_league, strict=True))
        return winners._replace(**shared), losers._replace(**shared)

    def log_odds(self, held: Beliefs, chosen: Flags) -> Floats:
        """The winner's in the chosen matches, before any league's slope."""
        z = np.empty(len(chosen))
        for format, has_format in self.schedule.formats.items():
            rows = chosen & has_format
            winners, losers = _side(held, rows, 0), _side(held, rows, 1)
            z[rows] = chain_log_odds(winners, losers, format)
        return z[chosen]

    @property
    def league(self) -> League:
        return self._learned[0]

    @cached_property
    def _learned(self) -> tuple[League, State]:
        def learn() -> list[np.ndarray]:
            latest = [seen for _, seen in league.refits(self.schedule.seen)][-1:]
            fit = league.fit_league(self._record, *latest) if latest else _UNFITTED
            return [np.array(fit), *self._runs[fit.profile][1]]

        if len(self.rows.week) < _REMEMBERED_FROM:
            fit, *state = learn()
        else:
            inputs = *self.rows, self.schedule.scored, *self._endings, np.array(self._profiles)
            fit, *state = remembered_arrays("ratings", (x.tobytes() for x in inputs), learn)
        profile, *fitted = fit.tolist()
        return League(int(profile), *fitted), State(*state)

    @cached_property
    def _runs(self) -> list[tuple[Beliefs, State]]:
        return [kalman.run(settings, self.rows) for settings in self._profiles]

    @property
    def _endings(self) -> tuple[Integers, Floats, Flags, Floats]:
        s, rows = self.schedule, self.schedule.scored
        return s.best_of[rows], s.straight[rows], s.tiebreak[rows], self.rows.serve[rows]

    @cached_property
    def _record(self) -> Record:
        scored = self.schedule.scored
        log_odds = np.array([self.log_odds(held, scored) for held, _ in self._runs])
        return Record(log_odds, *self._endings)

    def _ask(
        self,
        number: np.ndarray,
        court: Court,
        rank: Floats | float = np.nan,
        age: Floats | float = np.nan,
        qualifier: Flags | bool = False,
    ) -> Skills:
        """Each player is rated by a row in which he meets himself and nothing is learned."""
        n, (venues, visits) = len(number), self._places
        surface = (
            int(surface_codes(pd.Series([court.surface]))[0])
            if court.surface
            else kalman.NO_SURFACE
        )
        venue = (
            venues.get_loc((court.venue, surface))
            if (court.venue, surface) in venues
            else len(venues)
        )
        visit = visits.get_indexer(self._places.visit_keys(number, venue))
        last = self._latest.reindex(number)
        log_rank = np.where(np.isnan(rank), last["log_rank"], log_ranks(np.asarray(rank)))

        def twice(values: np.ndarray) -> np.ndarray:
            return np.broadcast_to(np.reshape(values, (-1, 1)), (n, 2))

        nothing = np.full(n, np.nan)
        asked = Rows(
            starts=np.array([0, n]),
            week=np.full(n, self._week),
            surface=np.full(n, surface),
            indoor=np.full(n, court.indoor, bool),
            venue=np.full(n, venue),
            players=twice(number),
            visit=twice(np.where(visit < 0, len(visits), visit)),
            log_rank=twice(log_rank),
            age=twice(usual_ages(np.where(np.isnan(age), last["age"], age))),
            entry=twice(np.where(qualifier, kalman.QUALIFIED, kalman.DIRECT)),
            margin=nothing,
            margin_variance=nothing,
            serve=nothing,
            all_tiers=has_all_tiers(self.schedule, np.full(n, self._week)),
        )
        profile = self.league.profile
        held, _ = kalman.run(self._profiles[profile], fresh(asked), self._learned[1])
        return _side(held, slice(None), 0, self.league)

    @cached_property
    def _latest(self) -> pd.DataFrame:
        """Each player's last known rank, and his age now."""
        rows = self.rows
        age = rows.age + (self._week - rows.week[:, None]) / 365
        seen = pd.DataFrame({"log_rank": rows.log_rank.ravel(), "age": age.ravel()})
        return seen.groupby(rows.players.ravel()).last()

    def _typical(self, qualifiers: bool) -> tuple[float, float, float] | None:
        """The strength, variance and style that fit recent qualifiers' or newcomers' results."""
        players, scored = self.rows.players, self.schedule.scored[:, None]
        kind = scored & (self.rows.entry == kalman.QUALIFIED)
        if not (qualifiers and kind.any()):
            batch = np.repeat(np.arange(len(self.rows.starts) - 1), 2 * np.diff(self.rows.starts))
            first = (batch == smallest(players.ravel(), batch)[players.ravel()]).reshape(-1, 2)
            earlier = pd.Series(batch).groupby(players.ravel()).rank(method="min").to_numpy() - 1
            kind = scored & first & (earlier.reshape(-1, 2)[:, ::-1] >= _ESTABLISHED)
        row, side = (x[-_LATEST_OF_A_KIND:] for x in np.nonzero(kind))
        if not row.size:
            return None
        held, _ = kalman.run(self._profiles[self.league.profile], self.rows)
        own, other = (_side(held, row, i, self.league) for i in (side, 1 - side))
        usual, variance = own.strength.mean(), own.variance.mean() + own.strength.var()
        # The strength at which they would have won as often as they did, after a few even matches.
        trials = usual + np.linspace(-40, 40, 81)
        alike = own._replace(strength=trials[:, None], variance=np.array(variance))
        wins = self.chance(alike, other, BEST_OF_THREE).sum(axis=1) + _KIND_PRIOR * form.logistic(
            (trials - usual) / 5
        )
        strength = np.interp((side == 0).sum() + _KIND_PRIOR / 2, wins, trials)
        return float(strength), float(variance), float(own.style.mean())
