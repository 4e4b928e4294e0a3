"""One object that is fitted once, and then asked about matches, draws and ratings."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from os import PathLike
from pathlib import Path
from typing import cast

import pandas as pd

from tennis_markov.core.limits import check_choice, check_flag
from tennis_markov.core.signatures import explains_wrong_types
from tennis_markov.download.seasons import as_seasons
from tennis_markov.draws.brackets import title_of
from tennis_markov.draws.entrants import Draw, Entrant
from tennis_markov.draws.typed import entry_list, read_lines, seat_names
from tennis_markov.errors import InputError
from tennis_markov.forecast import evidence
from tennis_markov.forecast import played as so_far
from tennis_markov.forecast.evidence import Evidence
from tennis_markov.forecast.fixtures import forecast_card
from tennis_markov.forecast.informed import Informed
from tennis_markov.forecast.odds import MatchOdds
from tennis_markov.forecast.questions import Court, advancing, event_draw
from tennis_markov.matches.parse.dates import read_day
from tennis_markov.matches.select.archive import Archive
from tennis_markov.matches.select.formats import event_format, league_format
from tennis_markov.matches.select.samples import is_indoor, player_names
from tennis_markov.matches.select.timeline import require_dates
from tennis_markov.scoring.checks import check_format
from tennis_markov.scoring.formats import Format
from tennis_markov.scoring.scores import openings, read_position
from tennis_markov.tabular.reading import Sources

# The earlier seasons that each model learns from. More would hardly change a forecast.
WARM_UP = {"dynamic": 6, "gaussian": 0, "iid": 0}
_WITH_SEASON = re.compile(r"(.+?) ?@ ?([12]\d{3})")


@explains_wrong_types
def forecaster(
    matches: Sources | None = None,
    model: str = "dynamic",
    as_of: str | date | None = None,
    *,
    seasons: int | Iterable[int] = (),
    tour: str = "atp",
    date_order: str | None = None,
    corrections: Sources | None = None,
    encoding: str | None = None,
    dissertation_sample: bool = False,
) -> "Forecaster":
    """Fit a model, to ask about matches, draws and ratings. The commands are clients of this.

    Args:
        matches: A table from `read_matches`, or anything that it reads.
        model: "dynamic", "gaussian" or "iid".
        as_of: Use only matches played before this date.
        seasons: Seasons of the tour to download, alone or with `matches`. Earlier ones are added
            where the model or the date needs them.
        tour: "atp" or "wta".
        date_order: As in `read_matches`.
        corrections: As in `read_matches`.
        encoding: As in `read_matches`, for draws and fixtures too.
        dissertation_sample: Whether to leave out team and round-robin events.

    Returns:
        A `Forecaster`. It learns from the matches at its first question.

    Raises:
        InputError: There is no such model or tour, or the date cannot be read.

    Source:
        "iid" is chapter 3's model and "gaussian" is §4.2.4's; docs/forecast.md gives "dynamic".

    Example:
        >>> model = tm.forecaster(tm.read_matches("club.csv"))
        >>> model.match("Ana", "Cleo").probability > 0.5
        True
    """
    check_choice("model", model, WARM_UP)
    check_flag("dissertation_sample", dissertation_sample)
    archive = Archive(
        matches,
        as_seasons(seasons),
        tour,
        date_order,
        dissertation_sample,
        model == "dynamic",
        corrections,
        encoding,
    )
    return Forecaster(archive, model, None if as_of is None else read_day(as_of, date_order))


class Forecaster:
    """A model and its evidence. Make one with `forecaster`."""

    def __init__(self, archive: Archive, model: str, day: pd.Timestamp | None) -> None:
        self.model, self._archive, self._day = model, archive, day
        self._fitted: dict[int | None, Informed] = {}

    @explains_wrong_types
    def match(
        self,
        a: str,
        b: str,
        format: Format | None = None,
        *,
        surface: str | None = None,
        indoor: bool = False,
        score: str | None = None,
        server: str = "a",
    ) -> MatchOdds:
        """Forecast one match.

        Args:
            a: A name, a surname or an id. "Sampras@2002" takes him from that season.
            b: His opponent.
            format: How the match is scored. By default, as `format` says.
            surface: The court, for "dynamic"; the other models fit only the matches on it.
            indoor: Whether the court is indoors, which counts as the surface does.
            score: A match in play, such as "6-4 3-3 30-40", with A's side first. It is
                evidence of the day's form, as well as a position.
            server: Who serves the next point, "a" or "b".

        Returns:
            A `MatchOdds`.

        Raises:
            InputError: A name fits no player or several, or the score is impossible.

        Source:
            docs/forecast.md.

        Example:
            >>> odds = tm.forecaster("club.csv", "iid").match("Ana", "Bea", score="6-4 2-3")
            >>> round(odds.probability, 3), sorted(odds.set_scores)
            (0.961, [(1, 2), (2, 0), (2, 1)])
        """
        (name_a, season_a), (name_b, season_b) = map(_with_season, (a, b))
        format = self._format(format, season_a)
        position = read_position(score or "", format, server)
        one, other = self._for(season_a), self._for(season_b)
        first, second = one.entrant(name_a), other.entrant(name_b)
        if one is other and first.key == second.key:
            raise InputError(f"both names are {first.name}")
        (of_a, (fit_a,)), (of_b, (fit_b,)) = (
            fitted.rate([entrant], fitted.court(surface, indoor))
            for fitted, entrant in ((one, first), (other, second))
        )
        return MatchOdds(
            (
                first.name + f" ({season_a})" * bool(season_a),
                second.name + f" ({season_b})" * bool(season_b),
            ),
            (fit_a, fit_b),
            (
                one.activity["last_played"].get(first.key, pd.NaT),
                other.activity["last_played"].get(second.key, pd.NaT),
            ),
            format,
            "" if season_a and season_b else self._for().evidence.period,
            one.model.form(of_a, of_b, format).given(position, format),
            (position,) if score else openings(format),
        )

    @explains_wrong_types
    def fixtures(
        self,
        table: Sources,
        format: Format | None = None,
        *,
        surface: str | None = None,
        indoor: bool = False,
    ) -> pd.DataFrame:
        """Forecast a card of matches.

        Args:
            table: A DataFrame or a file, with the columns `player_a` and `player_b`, and perhaps
                `surface`, `indoor` and `best_of`.
            format: How the matches are scored, unless a row gives its own number of sets.
            surface: As in `match`, for rows that give none.
            indoor: Likewise.

        Returns:
            A row per pairing, in order, with A's `probability`, `straight_sets`, `expected_games`
            and `tiebreak`. These are blank where a name is unknown, and `note` says why.

        Raises:
            InputError: The table lacks the two columns, or has no pairings.

        Source:
            docs/forecast.md.

        Example:
            >>> import pandas as pd
            >>> card = pd.DataFrame({"player_a": ["Ana", "Zoe"], "player_b": "Bea"})
            >>> tm.forecaster("club.csv").fixtures(card)["note"].tolist()
            ['', "no player 'Zoe' in these matches"]
        """
        format = self._format(format)
        rows = forecast_card(self._for(), table, format, surface, indoor, self._archive.encoding)
        rows.attrs["format"] = format
        rows.attrs["period"] = self._for().evidence.period
        return rows

    @explains_wrong_types
    def draw(
        self,
        names: Sequence[str | None] | str | PathLike[str],
        format: Format | None = None,
        *,
        surface: str | None = None,
        indoor: bool = False,
        played: Sources | None = None,
        advance: int | None = None,
        seeded: int | None = None,
    ) -> pd.DataFrame:
        """Forecast a knockout draw, or round-robin groups and the knockout after them.

        Args:
            names: The lines of the draw in order, with None for a bye and "Q" for a qualifier; or
                a file of them. "Ana Ruiz rank 150" gives a rank, and "Group A" starts a group.
            format: How the matches are scored.
            surface: As in `match`.
            indoor: As in `match`.
            played: The results so far, as `read_matches` takes them, to fix and to learn from.
            advance: How many of each group go on: 1, 2 or 4. By default, two.
            seeded: For the odds before the draw is made: the number of seeds. `names` is then any
                number of entrants, best first.

        Returns:
            A row per entrant, favourite first, with his chance of reaching each round. With
            `played` it has `title_before` and `change` too.

        Raises:
            InputError: The places are not 2, 4, 8..., a name looks mistyped, most are unknown,
                or a result does not fit the draw.

        Source:
            §4.2.7, solved exactly. Groups are simulated, to about 0.001.

        Example:
            >>> tm.forecaster("club.csv").draw(["Ana", None, "Bea", "Cleo"])["player"].tolist()
            ['Ana', 'Bea', 'Cleo']
        """
        format = self._format(format)
        fitted = self._for()
        if isinstance(names, str | PathLike):
            lines, source = read_lines(Path(names), self._archive.encoding), str(names)
        else:
            lines = [(line, "bye" if x is None else x) for line, x in enumerate(names, start=1)]
            source = "the draw"
        if seeded is None:
            draw = seat_names(lines, fitted.evidence, source)
        elif played is None:
            draw = Draw(entry_list(lines, fitted.evidence, source), seeded=seeded)
        else:
            raise InputError("a draw with results is made already, so it takes no number of seeds")
        draw = advancing(draw, advance)
        return self._forecast(fitted, draw, format, fitted.court(surface, indoor), played)

    @explains_wrong_types
    def event(
        self,
        name: str,
        *,
        best_of: int | None = None,
        final_set: str | None = None,
        no_ad: bool = False,
        set: str | None = None,
        surface: str | None = None,
        indoor: bool = False,
        played: Sources | None = None,
        advance: int | None = None,
    ) -> pd.DataFrame:
        """Forecast the latest edition of a past event, from the matches before it alone.

        If the forecaster is `as_of` a day during the event, its results until then are fixed.

        Args:
            name: The event.
            best_of: The number of sets, if not the event's own.
            final_set: The final-set rule, if not the event's own.
            no_ad: Whether one point decides at deuce, though at the event it did not.
            set: The kind of set, if not the event's own.
            surface: The court, if not the event's own.
            indoor: Whether it is indoors, though the event was not.
            played: As in `draw`.
            advance: How many of each group go on, if not as many as did.

        Returns:
            A table as from `draw`. Its `attrs` have the `event`, `format` and `period`.

        Raises:
            InputError: There is no such event, or its results do not form one draw.

        Source:
            §4.2.7, solved exactly.

        Example:
            >>> odds = tm.forecaster("club.csv").event("June Cup")
            >>> odds.attrs["period"], len(odds)
            ('as of 2024-06-08', 3)
        """
        if self._day is not None and played is not None:
            raise InputError("give the results so far by --as-of or by --played, not both")
        event, history = evidence.event_named(self._archive, name, WARM_UP[self.model], self._day)
        own = event_format(event)
        format = Format(
            best_of or own.best_of, final_set or own.final_set, no_ad or own.no_ad, set or own.set
        )
        earlier = Evidence.before_event(history, event)
        if self._day is not None and self._day < cast(pd.Timestamp, earlier.day):
            earlier = Evidence.before(history, self._day)
        fitted, draw = (
            Informed(evidence.settled(self._archive, earlier), self.model),
            event_draw(event, advance),
        )
        court = fitted.court(surface, indoor)._replace(venue=event["event"].iloc[-1])
        if self.model == "dynamic":
            court = court._replace(
                surface=court.surface or event["surface"].iloc[-1] or None,
                indoor=court.indoor or bool(is_indoor(event)[-1]),
            )
        from tennis_markov.forecast.tournaments import in_play

        if self._day in (None, earlier.day):
            table = self._forecast(fitted, draw, format, court, played)
        else:
            results = so_far.until(event, draw, self._day)
            others = Evidence.before(
                history.drop(event.index.difference(earlier.history.index)), self._day
            )
            now = Informed(so_far.learned(others, results, draw, court), self.model)
            table = in_play(fitted, now, draw, results, format, court)
        table.attrs["event"] = title_of(event)
        return table

    @explains_wrong_types
    def ratings(self, *, surface: str | None = None, indoor: bool = False) -> pd.DataFrame:
        """Rate every player of the chosen matches.

        Args:
            surface: As in `match`.
            indoor: As in `match`.

        Returns:
            A row per player, best first and the inactive last. `rating` is serve plus return, in
            points per hundred above the field.

        Raises:
            InputError: The surface is unknown.

        Source:
            docs/forecast.md.

        Example:
            >>> tm.forecaster("club.csv").ratings()["player"].tolist()
            ['Ana', 'Bea', 'Cleo']
        """
        fitted = self._for()
        names = player_names(fitted.evidence.require_window())
        ratings, fits = fitted.model.rate(
            [Entrant(*x) for x in names.items()], fitted.court(surface, indoor)
        )
        table = (
            names.to_frame("player")
            .assign(**fitted.model.describe(ratings), fit=fits)
            .join(fitted.activity)
        )
        return table.sort_values(["inactive", "rating"], ascending=[True, False]).reset_index()

    @explains_wrong_types
    def history(self, *names: str) -> pd.DataFrame:
        """Follow players' ratings over time.

        Args:
            *names: One or more names, surnames or ids.

        Returns:
            A row per player and `date`, from the matches before it: `rating`, `serve` and `return`
            in points per hundred above the field, each with its uncertainty, as in `rating_sd`.

        Raises:
            InputError: A name fits no player or several, or the matches have no dates.

        Source:
            docs/forecast.md.

        Example:
            >>> form = tm.forecaster("club.csv").history("Ana")
            >>> bool(form["rating_sd"].iloc[-1] < form["rating_sd"].iloc[0])
            True
        """
        known = self._for().evidence
        require_dates(known.history)
        keys = list(dict.fromkeys(map(known.find, names)))
        if not keys:
            raise InputError("name at least one player")
        table = self._for().model.history(keys)
        table.insert(0, "player", table["player_id"].map(known.names))
        table["player_id"] = table.pop("player_id")
        return table.sort_values(
            "player_id", key=lambda x: x.map(keys.index), kind="stable", ignore_index=True
        )

    @property
    def format(self) -> Format:
        """A league's own format, as its scores show it. For a tour, best of three."""
        return self._format(None)

    def _format(self, given: Format | None, season: int | None = None) -> Format:
        if given is None:
            return league_format(self._for(season).evidence.history)
        check_format(given)
        return given

    def _forecast(
        self, fitted: Informed, draw: Draw, format: Format, court: Court, played: Sources | None
    ) -> pd.DataFrame:
        # Imported here so that a match is forecast without Numba.
        from tennis_markov.forecast.tournaments import before_play, in_play

        results = None if played is None else so_far.read_results(played, self._archive)
        if results is None:
            return before_play(fitted, draw, format, court)
        results, draw = so_far.seated(results, draw, fitted.evidence)
        earlier = so_far.apart(fitted.evidence, results)
        before, now = (
            Informed(x, self.model)
            for x in (earlier, so_far.learned(earlier, results, draw, court))
        )
        return in_play(before, now, draw, results, format, court)

    def _for(self, season: int | None = None) -> "Informed":
        if season not in self._fitted:
            chosen = evidence.choose(self._archive, WARM_UP[self.model], self._day, season)
            self._fitted[season] = Informed(chosen, self.model)
        return self._fitted[season]


def _with_season(typed: str) -> tuple[str, int | None]:
    found = _WITH_SEASON.fullmatch(typed)
    return (found[1], int(found[2])) if found else (typed, None)
