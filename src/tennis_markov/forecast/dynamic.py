"""The dynamic model: drifting serve and return skills, played out through the Markov chain."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from tennis_markov.cache.results import remembered_arrays
from tennis_markov.core.arrays import Flags, Floats, Integers
from tennis_markov.draws.entrants import Entrant
from tennis_markov.errors import InputError
from tennis_markov.forecast import careers, form, kalman, league, skills
from tennis_markov.forecast.careers import Careers, Memory
from tennis_markov.forecast.form import Form
from tennis_markov.forecast.kalman import Beliefs, Settings
from tennis_markov.forecast.league import League, Record
from tennis_markov.forecast.predictors import Facts, Profile
from tennis_markov.forecast.questions import Court
from tennis_markov.forecast.rows import (
    DIRECT,
    NO_SURFACE,
    QUALIFIED,
    QUALIFIED_EARLIER,
    Rows,
    fresh,
    has_all_tiers,
    log_ranks,
    match_rows,
    usual_ages,
)
from tennis_markov.forecast.schedule import Schedule, surface_codes
from tennis_markov.forecast.skills import CAUSE_OF_PART, CAUSES, Skills
from tennis_markov.forecast.strangers import Strangers, Typical
from tennis_markov.matches.select.timeline import YEAR_DAYS, day_number, monday
from tennis_markov.players.parameters import OWN
from tennis_markov.scoring.formats import Format

FROM_RANK, AS_QUALIFIER, AS_NEWCOMER = "from rank", "as a qualifier", "as a newcomer"
_LEVEL = CAUSES.index("level")
_REMEMBERED_FROM = 20_000
_UNFITTED = League()


class DynamicModel:
    pairs_at_once = 20_000

    def __init__(self, matches: pd.DataFrame, day: pd.Timestamp | None = None) -> None:
        """Players are rated for `day`; by default, for the week after the last match."""
        self.schedule = Schedule(matches)
        if not len(self.schedule.matches):
            raise InputError("there are no earlier matches to learn from")
        self._profiles = league.profiles()
        self._fields: dict[Court, float] = {}
        self._runs: dict[int, tuple[Beliefs, np.ndarray]] = {}
        self.rows, self._places = match_rows(self.schedule)
        last = self.rows.week[-1]
        if day is None:
            self._week = last + 7
        else:
            self._week = max(last, float(monday(np.array(day_number(day) + 1))))

    def form(self, a: Skills, b: Skills, format: Format) -> Form:
        spread = a.long_spread + b.long_spread if format.best_of == 5 else a.spread + b.spread
        middle = skills.mean_serve(a, b) + (a.serve_shift + b.serve_shift) / 2
        return form.with_chance(skills.chance(a, b, format), middle, spread / 2, format)

    def win_matrix(self, players: Skills, format: Format) -> Floats:
        return skills.chance(Skills(*(x[:, None] for x in players)), players, format)

    def why(self, a: Skills, b: Skills, format: Format) -> dict[str, float]:
        return skills.why(a, b, format)

    def describe(self, players: Skills) -> dict[str, Floats]:
        """Only serve counts can tell a serve from a return."""
        columns = {"rating": players.strength}
        if self._has_statistics:
            columns["serve"] = (players.strength + players.style) / 2
            columns["return"] = (players.strength - players.style) / 2
        return columns | {"rating_sd": np.sqrt(players.variance)}

    def rate(self, entrants: Sequence[Entrant], court: Court) -> tuple[Skills, list[str]]:
        """Strength is measured from the field: the last year's players, weighted by matches."""
        number = self.schedule.names.index.get_indexer([entrant.key for entrant in entrants])
        new = number < 0
        number[new] = len(self.schedule.names) + np.arange(new.sum())
        ranks, ages, qualifier, unranked, has_begun = (
            np.array([getattr(x, name) for x in entrants])
            for name in ("rank", "age", "qualifier", "unranked", "has_begun")
        )
        entry = np.where(qualifier, np.where(has_begun, QUALIFIED_EARLIER, QUALIFIED), DIRECT)
        # A rank of 0 is none.
        asked = self._questions(number, court, np.where(unranked, 0, ranks), ages, entry)
        own = self._answer(asked)
        fit = np.where(new, FROM_RANK, OWN).astype(object)
        # To be known to have no rank says something, which the filter's own start allows for.
        fit[new & unranked] = AS_NEWCOMER
        for place in np.flatnonzero(new & np.isnan(ranks) & ~unranked).tolist():
            fit[place] = AS_QUALIFIER if qualifier[place] else AS_NEWCOMER
            kind = bool(qualifier[place])
            _stand_in(own, place, self.strangers.typical(kind, len(self.rows.week), self.league))
        field = self._field_strength(court)
        own.causes[:, _LEVEL] -= field
        return own._replace(strength=own.strength - field), fit.tolist()

    def before_each(self, chosen: Flags, unnamed: Flags | None = None) -> tuple[Skills, Skills]:
        """The winners and the losers of the chosen matches, as earlier matches had rated them.

        `unnamed` marks, by row and side, those to rate as strangers. By default they are the
        debutants of matches that have no ranks.
        """
        unnamed = self._unknown_debutants(chosen) if unnamed is None else unnamed
        rows, starts = np.flatnonzero(chosen), self.rows.starts
        refits = list(league.refits(self.schedule.seen))
        fitted_from = starts[[batch for batch, _ in refits]]
        latest_refit = np.searchsorted(fitted_from, rows, side="right") - 1
        parts = []
        for refit, place in zip(*np.unique(latest_refit, return_index=True), strict=True):
            fit = _UNFITTED if refit < 0 else league.fit_league(self._record, refits[refit][1])
            own = rows[place : np.searchsorted(latest_refit, refit, side="right")]
            parts.append([self._forecast_of(own, side, fit, unnamed) for side in (0, 1)])
        winners, losers = map(skills.joined, zip(*parts, strict=True))
        return winners, losers

    def history(self, keys: Sequence[str], court: Court) -> pd.DataFrame:
        """Ratings on this court, before each week that each played, and now."""
        rows = self.rows
        number = self.schedule.names.index.get_indexer(keys)
        row, side = np.nonzero(np.isin(rows.players, number))
        strength, variance = self._all_on(court)
        weeks, week = np.unique(rows.week[row], return_inverse=True)
        field = np.array([strength[self._field(x)].mean() for x in weeks])
        past = self._rated(row, side, self.league)._replace(
            strength=strength[row, side] - field[week], variance=variance[row, side]
        )
        now, _ = self.rate([Entrant(key, "") for key in keys], court)
        then = self.describe(past)
        table = pd.DataFrame(
            {
                "player_id": self.schedule.names.index[np.r_[rows.players[row, side], number]],
                "date": pd.to_datetime(np.r_[rows.week[row], [self._week] * len(keys)], unit="D"),
                **{name: np.r_[then[name], x] for name, x in self.describe(now).items()},
            }
        )
        if self._has_statistics:
            counted = pd.Series(np.r_[~np.isnan(rows.serve[row]), np.zeros(len(keys))])
            earlier = counted.groupby(table["player_id"]).cumsum() - counted
            style_variance = careers.style_variance(earlier.to_numpy())
            side_sd = np.sqrt(table["rating_sd"] ** 2 + style_variance) / 2
            table = table.assign(serve_sd=side_sd, return_sd=side_sd)
        return table.drop_duplicates(["player_id", "date"])

    def log_odds(self, profile: Profile, chosen: Flags) -> Floats:
        """The winner's in the chosen matches under any profile, before a league's slope."""
        return self._log_odds(self._filter(profile)[0], profile.settings, chosen)

    @property
    def league(self) -> League:
        return self._learned[0]

    # Learning

    @cached_property
    def _careers(self) -> tuple[Careers, Memory]:
        return careers.run(self.rows)

    @cached_property
    def _facts(self) -> Facts:
        return Facts(self.rows, self._careers[0])

    def _filter(self, profile: Profile) -> tuple[Beliefs, np.ndarray]:
        return kalman.run(profile.settings, self.rows, profile.known(self._facts))

    def _run(self, profile: int) -> tuple[Beliefs, np.ndarray]:
        if profile not in self._runs:
            self._runs[profile] = self._filter(self._profiles[profile])
        return self._runs[profile]

    @cached_property
    def _learned(self) -> tuple[League, np.ndarray, Memory]:
        def learn() -> list[np.ndarray]:
            latest = [seen for _, seen in league.refits(self.schedule.seen)][-1:]
            fit = league.fit_league(self._record, *latest) if latest else _UNFITTED
            return [np.array(fit), self._run(fit.profile)[1], *self._careers[1]]

        if len(self.rows.week) < _REMEMBERED_FROM:
            fit, players, *memory = learn()
        else:
            inputs = *self.rows, self.schedule.scored, *self._endings
            fit, players, *memory = remembered_arrays(
                "ratings", map(np.ndarray.tobytes, inputs), learn
            )
        profile, *fitted = fit.tolist()
        return League(int(profile), *fitted), players, Memory(*memory)

    @property
    def _endings(self) -> tuple[Integers, Floats, Flags, Floats]:
        s, rows = self.schedule, self.schedule.scored
        return s.best_of[rows], s.straight[rows], s.tiebreak[rows], self.rows.serve[rows]

    @cached_property
    def _record(self) -> Record:
        log_odds = [
            self._log_odds(self._run(number)[0], profile.settings, self.schedule.scored)
            for number, profile in enumerate(self._profiles)
        ]
        return Record(np.array(log_odds), *self._endings)

    def _log_odds(self, held: Beliefs, settings: Settings, chosen: Flags) -> Floats:
        z, career = np.empty(len(chosen)), self._careers[0]
        for format, has_format in self.schedule.formats.items():
            rows = np.flatnonzero(chosen & has_format)
            winners, losers = (_skills(held, career, settings, rows, side) for side in (0, 1))
            z[rows] = skills.chain_log_odds(winners, losers, format)
        return z[chosen]

    @cached_property
    def _has_statistics(self) -> bool:
        return bool(np.isfinite(self.rows.serve).any())

    # Looking back

    def _rated(self, rows: Integers, side: Integers | int, fit: League) -> Skills:
        held, settings = self._run(fit.profile)[0], self._profiles[fit.profile].settings
        return _skills(held, self._careers[0], settings, rows, side, fit)

    @cached_property
    def strangers(self) -> Strangers:
        return Strangers(self.rows, self.schedule.scored, self._rated)

    def _unknown_debutants(self, chosen: Flags) -> Flags:
        no_ranks = np.isnan(self.rows.log_rank).all(axis=1)
        if not np.any(no_ranks & chosen):
            return np.zeros(self.rows.players.shape, bool)
        return np.reshape(no_ranks, (-1, 1)) & (self.strangers.earlier_matches == 0)

    def _forecast_of(self, rows: Integers, side: int, fit: League, unnamed: Flags) -> Skills:
        own, starts = self._rated(rows, side, fit), self.rows.starts
        for place in np.flatnonzero(unnamed[rows, side]).tolist():
            batch_start = starts[np.searchsorted(starts, rows[place], side="right") - 1]
            qualifier = bool(self.rows.entry[rows[place], side] == QUALIFIED)
            _stand_in(own, place, self.strangers.typical(qualifier, batch_start, fit))
        return own

    def _all_on(self, court: Court) -> tuple[Floats, Floats]:
        """Each row's strengths and variances, had it been played on this court."""
        rows, career, profile = self.rows, self._careers[0], self._profiles[self.league.profile]
        there = rows._replace(
            surface=np.full_like(rows.surface, _surface_code(court)),
            has_surface=np.full_like(rows.has_surface, bool(court.surface)),
            entry=np.full_like(rows.entry, DIRECT),
        )
        weights = kalman.court_weights(there.surface[:1], np.array([court.indoor]))
        held, _ = kalman.run(profile.settings, rows, profile.known(self._facts), views=weights)
        speed = careers.run(self._questions(np.zeros(1, int), court), self._learned[2])[0].speed
        anywhere = career._replace(
            visits=np.zeros_like(career.visits), speed=np.full_like(career.speed, speed[0])
        )
        known = profile.known(Facts(there, anywhere))
        return held.viewed[:, :, 0, 0] + known, held.viewed[:, :, 0, 1]

    def _field(self, week: float) -> Flags:
        """The year's matches up to this week, at the top level if there are any."""
        year = (self.rows.week >= week - YEAR_DAYS) & (self.rows.week <= week)
        top = year & ~self.schedule.lower
        return top if top.any() else year

    # Asking

    def _field_strength(self, court: Court) -> float:
        if court not in self._fields:
            played = np.bincount(self.rows.players[self._field(self.rows.week[-1])].ravel())
            field = np.flatnonzero(played)
            strengths = self._answer(self._questions(field, court)).strength
            self._fields[court] = np.average(strengths, weights=played[field])
        return self._fields[court]

    def _answer(self, asked: Rows) -> Skills:
        """The asked rows go through the same two walks as the matches did."""
        fit, players, memory = self._learned
        profile, (career, _) = self._profiles[fit.profile], careers.run(asked, memory)
        facts = Facts(asked, career)
        held, now = kalman.run(profile.settings, asked, profile.known(facts), players)
        own = _skills(held, career, profile.settings, np.arange(len(asked.week)), 0, fit)
        now, weights = now[asked.players[:, 0]], kalman.court_weights(asked.surface, asked.indoor)
        parts, aged = now["mean"] * weights, (now["aged"] * weights).sum(axis=1)
        parts[:, kalman.LASTING] -= aged
        causes = np.zeros((len(now), len(CAUSES)))
        causes[:, CAUSES.index("age")] = aged
        for part, cause in enumerate(CAUSE_OF_PART):
            causes[:, CAUSES.index(cause)] += parts[:, part]
        for predictor, effect in profile.effects(facts).items():
            causes[:, CAUSES.index(predictor.cause)] += effect[:, 0]
        return own._replace(causes=causes)

    def _questions(
        self,
        number: np.ndarray,
        court: Court,
        rank: Floats | float = np.nan,
        age: Floats | float = np.nan,
        entry: Integers | int = DIRECT,
    ) -> Rows:
        """Each player is rated by a row in which he meets himself and nothing is learned."""
        n, (venues, visits) = len(number), self._places
        surface = _surface_code(court)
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
            has_surface=np.full(n, bool(court.surface)),
            indoor=np.full(n, court.indoor, bool),
            venue=np.full(n, venue),
            players=twice(number),
            visit=twice(np.where(visit < 0, len(visits), visit)),
            log_rank=twice(log_rank),
            age=twice(usual_ages(np.where(np.isnan(age), last["age"], age))),
            entry=twice(np.asarray(entry)),
            margin=nothing,
            margin_variance=nothing,
            serve=nothing,
            all_tiers=has_all_tiers(self.schedule, np.full(n, self._week)),
        )
        return fresh(asked)

    @cached_property
    def _latest(self) -> pd.DataFrame:
        """Each player's last known rank, and his age now."""
        rows = self.rows
        age = rows.age + (self._week - rows.week[:, None]) / 365
        seen = pd.DataFrame({"log_rank": rows.log_rank.ravel(), "age": age.ravel()})
        return seen.groupby(rows.players.ravel()).last()


def _surface_code(court: Court) -> int:
    """An event is played on one surface, even if it names none."""
    if court.surface is None and court.venue is None:
        return NO_SURFACE
    return int(surface_codes(pd.Series([court.surface]))[0])


def _skills(
    held: Beliefs,
    career: Careers,
    settings: Settings,
    rows: Integers,
    side: Integers | int,
    fit: League = _UNFITTED,
) -> Skills:
    own = held.strength[rows, side], held.variance[rows, side], career.style[rows, side]
    shared = (np.full(len(rows), x) for x in (settings.shrink, settings.doubt, *fit[1:]))
    return Skills._make([*own, career.level[rows], *shared, np.empty((len(rows), 0))])


def _stand_in(players: Skills, place: int, typical: Typical | None) -> None:
    """Rate one of the players as is typical, if anyone of his kind has played yet."""
    if typical:
        players.strength[place], players.variance[place], players.style[place] = typical
        players.causes[place] = 0.0
        players.causes[place, _LEVEL : _LEVEL + 1] = typical.strength
