"""One object that is fitted once, and then asked about matches, draws and ratings."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from functools import partial
from os import PathLike
from pathlib import Path

import pandas as pd

from tennis_markov.core.limits import DRAW_SIZE, check_choice, check_count, check_flag
from tennis_markov.core.signatures import explains_wrong_types
from tennis_markov.download.seasons import as_seasons, season_on
from tennis_markov.draws.brackets import title_of
from tennis_markov.draws.entrants import Draw, Entrant
from tennis_markov.draws.typed import entry_list, read_lines, seat_names
from tennis_markov.errors import InputError
from tennis_markov.forecast.fixtures import forecast_card
from tennis_markov.forecast.informed import Informed
from tennis_markov.forecast.models import KINDS
from tennis_markov.forecast.odds import MatchOdds
from tennis_markov.forecast.questions import Court, advancing, event_draw
from tennis_markov.forecast.situations import Chooser, Situation
from tennis_markov.matches.parse.dates import read_day
from tennis_markov.matches.select.archive import Archive
from tennis_markov.matches.select.formats import event_format, league_format
from tennis_markov.matches.select.samples import player_names
from tennis_markov.matches.select.timeline import last_played, require_dates
from tennis_markov.scoring.checks import check_format
from tennis_markov.scoring.formats import Format, amended
from tennis_markov.scoring.scores import openings, read_position
from tennis_markov.tabular.reading import Sources
lazy from tennis_markov.forecast.tournaments import draw_table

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
) -> Forecaster:
    """Fit a model, to ask about matches, draws and ratings. The commands are clients of this.

    Args:
        matches: A table from `read_matches`, or anything that it reads.
        model: "dynamic", "gaussian" or "iid".
        as_of: Use only matches played before this date. With no matches or seasons, it is today.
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
    check_choice("model", model, KINDS)
    check_flag("dissertation_sample", dissertation_sample)
    archive = Archive(
        matches,
        as_seasons(seasons),
        tour,
        date_order,
        dissertation_sample,
        KINDS[model].learns,
        corrections,
        encoding,
    )
    return Forecaster(archive, model, None if as_of is None else read_day(as_of, date_order))


class Forecaster:
    """A model and its evidence. Make one with `forecaster`."""

    def __init__(self, archive: Archive, model: str, day: pd.Timestamp | None) -> None:
        self.model, self._archive = model, archive
        self._chooser = Chooser(archive, KINDS[model], day)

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
        event: str | None = None,
        after: str | None = None,
        played: Sources | None = None,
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
            event: The event that it is part of, which gives the court, the format, the players'
                ranks and the day. Only earlier matches are used.
            after: A round of that event, such as "QF". Its results until then are learned from.
            played: Your own file of the results so far, as `read_matches` takes it.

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
        if season_a or season_b:
            if any(x is not None for x in (event, after, played)):
                raise InputError("a player from another season cannot play in an event")
            one, other = map(self._chooser.informed, (season_a, season_b))
            court = one.court(surface, indoor)
        else:
            one, court = self._situation(surface, indoor, event, after, played)
            other = one
        format = self._format(format, event, season_a)
        position = read_position(score or "", format, server)
        first, second = one.entrant(name_a), other.entrant(name_b)
        if one is other and first.key == second.key:
            raise InputError(f"both names are {first.name}")
        (of_a, (fit_a,)), (of_b, (fit_b,)) = one.rate([first], court), other.rate([second], court)
        period = "" if season_a and season_b else (other if season_a else one).evidence.period
        return MatchOdds(
            (_named_with(first.name, season_a), _named_with(second.name, season_b)),
            (fit_a, fit_b),
            (
                one.activity["last_played"].get(first.key, pd.NaT),
                other.activity["last_played"].get(second.key, pd.NaT),
            ),
            format,
            period if event is None else self._stage(event, after),
            one.evidence.has_statistics,
            one.model.form(of_a, of_b, format).given(position, format),
            (position,) if score else openings(format),
            partial(one.model.why, of_a, of_b, format),
        )

    @explains_wrong_types
    def win_matrix(
        self,
        names: Sequence[str],
        format: Format | None = None,
        *,
        surface: str | None = None,
        indoor: bool = False,
    ) -> pd.DataFrame:
        """Forecast every pairing of some players.

        Args:
            names: Names, surnames or ids.
            format: As in `match`.
            surface: As in `match`.
            indoor: As in `match`.

        Returns:
            The chance that each row's player beats each column's, as `draw_odds` takes it.

        Raises:
            InputError: A name fits no player or several, or two names are one player.

        Source:
            docs/forecast.md.

        Example:
            >>> wins = tm.forecaster("club.csv").win_matrix(["Ana", "Bea"])
            >>> bool(wins.at["Ana", "Bea"] > wins.at["Bea", "Ana"])
            True
        """
        if isinstance(names, str):
            raise InputError(f"names must be a list of players, not {names!r}")
        check_count("the number of names", len(names), DRAW_SIZE, least=2)
        fitted, court = self._situation(surface, indoor)
        entrants = list(map(fitted.entrant, names))
        if len({entrant.key for entrant in entrants}) < len(entrants):
            raise InputError("two of the names are one player")
        wins = fitted.model.win_matrix(fitted.rate(entrants, court)[0], self._format(format))
        found = [entrant.name for entrant in entrants]
        return pd.DataFrame(wins, found, found)

    @explains_wrong_types
    def fixtures(
        self,
        table: Sources,
        format: Format | None = None,
        *,
        surface: str | None = None,
        indoor: bool = False,
        event: str | None = None,
        after: str | None = None,
        played: Sources | None = None,
    ) -> pd.DataFrame:
        """Forecast a card of matches.

        Args:
            table: A DataFrame or a file, with the columns `player_a` and `player_b`, and perhaps
                `surface`, `indoor` and `best_of`.
            format: How the matches are scored, unless a row gives its own number of sets.
            surface: As in `match`, for rows that give none.
            indoor: Likewise.
            event: As in `match`.
            after: As in `match`.
            played: As in `match`.

        Returns:
            A row per pairing, in order, with A's `probability`, `straight_sets`, `expected_games`
            and `tiebreak`. These are blank where a name is unknown, and `note` says why.
            The table's other columns follow.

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
        format = self._format(format, event)
        fitted, court = self._situation(surface, indoor, event, after, played)
        rows = forecast_card(fitted, table, format, court, self._archive.encoding)
        rows.attrs["format"] = format
        rows.attrs["period"] = (
            fitted.evidence.period if event is None else self._stage(event, after)
        )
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
        found = self._chooser.situation(surface, indoor)
        fitted = found.now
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
        return self._forecast(found, advancing(draw, advance), format, played)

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
        after: str | None = None,
        played: Sources | None = None,
        advance: int | None = None,
    ) -> pd.DataFrame:
        """Forecast the latest edition of a past event, from the matches before it alone.

        If the forecaster is `as_of` a day during the event, results dated before it are fixed.

        Args:
            name: The event.
            best_of: The number of sets, if not the event's own.
            final_set: The final-set rule, if not the event's own.
            no_ad: Whether one point decides at deuce, though at the event it did not.
            set: Another kind of set. The rest of the format then starts from best of three.
            surface: The court, if not the event's own.
            indoor: Whether it is indoors, though the event was not.
            after: A round, such as "QF". The results until then are fixed and learned from.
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
        format = amended(self.format_of(name), best_of, final_set, no_ad, set)
        event = self._chooser.event(name)
        found = self._chooser.situation(surface, indoor, name, after)
        table = self._forecast(found, event_draw(event, advance), format, played)
        table.attrs["event"] = title_of(event)
        if after is not None:
            table.attrs["period"] = f"through {after.upper()}"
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
        fitted = self._chooser.informed()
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
    def history(
        self, *names: str, surface: str | None = None, indoor: bool = False
    ) -> pd.DataFrame:
        """Follow players' ratings over time.

        Args:
            *names: One or more names, surnames or ids.
            surface: As in `match`. By default, a blend.
            indoor: As in `match`.

        Returns:
            A row per player and `date`, from the matches before it: `rating`, `serve` and `return`
            in points per hundred above the field, each with its uncertainty, as in `rating_sd`.
            Only the seasons asked for are given, and `serve` and `return` need serve counts.

        Raises:
            InputError: A name fits no player or several, or the matches have no dates.

        Source:
            docs/forecast.md.

        Example:
            >>> form = tm.forecaster("club.csv").history("Ana")
            >>> bool(form["rating_sd"].iloc[-1] < form["rating_sd"].iloc[0])
            True
        """
        fitted = self._chooser.informed()
        known = fitted.evidence
        require_dates(known.history)
        keys = list(dict.fromkeys(fitted.entrant(name).key for name in names))
        if not keys:
            raise InputError("name at least one player")
        table = fitted.model.history(keys, fitted.court(surface, indoor))
        if self._archive.downloads:
            asked = table["date"].map(season_on).isin([*self._archive.seasons, *known.seasons])
            table = table[asked | (table["date"] > last_played(known.history))]
        table.insert(0, "player", table["player_id"].map(known.names))
        table["player_id"] = table.pop("player_id")
        return table.sort_values(
            "player_id", key=lambda x: x.map(keys.index), kind="stable", ignore_index=True
        )

    @property
    def format(self) -> Format:
        """A league's own format, as its scores show it. For a tour, best of three."""
        return self._format(None)

    def format_of(self, event: str) -> Format:
        """The format of an event's latest edition.

        Args:
            event: Its name.

        Returns:
            A `Format`.

        Raises:
            InputError: There is no such event.

        Source:
            Its scores, and the known rules of the Slams.

        Example:
            >>> tm.forecaster("club.csv").format_of("June Cup").best_of
            3
        """
        if not isinstance(event, str):
            raise InputError(f"an event is named by text, not by {event!r}")
        return event_format(self._chooser.event(event))

    def _format(
        self, given: Format | None, event: str | None = None, season: int | None = None
    ) -> Format:
        if given is not None:
            check_format(given)
            return given
        if event is not None:
            return self.format_of(event)
        return league_format(self._chooser.informed(season).evidence.history)

    def _situation(
        self,
        surface: str | None,
        indoor: bool,
        event: str | None = None,
        after: str | None = None,
        played: Sources | None = None,
    ) -> tuple[Informed, Court]:
        found = self._chooser.situation(surface, indoor, event, after)
        found, _ = self._chooser.with_played(found, played)
        return found.now, found.court

    def _stage(self, event: str, after: str | None) -> str:
        title = title_of(self._chooser.event(event))
        return title if after is None else f"{title}, after {after.upper()}"

    def _forecast(
        self, found: Situation, draw: Draw, format: Format, played: Sources | None
    ) -> pd.DataFrame:
        return draw_table(*self._chooser.with_played(found, played, draw), format)


def _named_with(name: str, season: int | None) -> str:
    return f"{name} ({season})" if season else name


def _with_season(typed: str) -> tuple[str, int | None]:
    found = _WITH_SEASON.fullmatch(typed)
    return (found[1], int(found[2])) if found else (typed, None)
