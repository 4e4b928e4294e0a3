"""Who stood where in each draw and each ranking list, with their fits."""

import logging

import pandas as pd

from tennis_markov.core import limits
from tennis_markov.errors import InputError
from tennis_markov.matches.parse.names import similar
from tennis_markov.matches.select import ranking_lists
from tennis_markov.matches.select.samples import player_directory, player_names
from tennis_markov.players.fits import fit_players
from tennis_markov.study.labels import SEASON
from tennis_markov.study.measure import groups

# A Slam's points enter the first list dated this long after its start.
_SLAM_LENGTH = pd.Timedelta(days=13)
_log = logging.getLogger(__name__)


def draws(
    matches: pd.DataFrame, sample: pd.DataFrame, year: int, events: list[str], players: list[str]
) -> pd.DataFrame:
    """A row per entrant of each event. Places that no row takes are byes."""
    names = player_names(matches).to_dict() | groups.featured(matches, players)
    tables = []
    for event, bracket in groups.brackets(matches, year, events).items():
        places = {key: place for place, key in enumerate(bracket) if key is not None}
        fits = fit_players(groups.season(sample, year), {key: names[key] for key in places})
        fits.insert(0, "place", list(places.values()))
        tables.append(fits.reset_index().assign(event=event, places=len(bracket)))
    return pd.concat(tables)


def top_players(
    matches: pd.DataFrame,
    sample: pd.DataFrame,
    lists: pd.DataFrame,
    seasons: list[int],
    events: list[str],
    ranked_players: list[str],
    top: int,
    seeded: int,
) -> pd.DataFrame:
    """The `top` of each window's official list; the last window goes down to `seeded`."""
    spelling = groups.featured(matches, ranked_players)
    windows, tables = groups.windows(sample, seasons, events), []
    for label, window in windows.items():
        official = official_list(matches, lists, label, window)
        ranking_lists.check_top(official, top, label)
        official = official.head(max(top, seeded) if label == list(windows)[-1] else top)
        entrants = {key: spelling.get(key, name) for key, name in official["player"].items()}
        fits = fit_players(window, entrants)
        fits.insert(0, "atp_rank", official["rank"])
        source = official["ranks_from"].iloc[0]
        date = f"{official['date'].iloc[0]:%Y-%m-%d}"
        tables.append(fits.reset_index().assign(window=label, date=date, ranks_from=source))
    return pd.concat(tables)


def official_list(
    matches: pd.DataFrame, lists: pd.DataFrame, label: str, window: pd.DataFrame
) -> pd.DataFrame:
    """The list at the end of a window, indexed by the ids that the matches use."""
    year, name = label.split(" ", 1)
    day = pd.Timestamp(int(year), 12, 31) if name == SEASON else window["date"].max() + _SLAM_LENGTH
    official = lists
    if not lists.empty:
        season_end = name == SEASON
        official = (
            ranking_lists.year_end_list(lists, int(year))
            if season_end
            else ranking_lists.list_from(lists, day)
        )
    if official.empty:
        if not lists.empty:
            _log.warning("No ranking list for %s: its ranks are those in the match files", label)
        official = ranking_lists.list_from_matches(matches, day).assign(ranks_from="match files")
        return official.set_axis(official["player_id"].tolist())
    names, directory = player_names(matches).to_dict(), player_directory(matches)
    official = official.head(limits.DRAW_SIZE)

    def identify(key: str, player: str) -> str:
        """The list's id, if it is a player's of this name; otherwise, whoever has the name."""
        if key in names and (not player or similar(player, names[key])):
            return key
        found = (
            [x for x in directory.fitting(player) if similar(player, names[x])] if player else []
        )
        return (
            found[0]
            if len(found) == 1
            else f"{key} {player}".strip()
            if key in names
            else key or player
        )

    keys = list(
        map(identify, official["player_id"].tolist(), official["player"].tolist(), strict=True)
    )
    if not any(key in names for key in keys):
        raise InputError(
            f"no player of the ranking list at {label} is in the matches: do they use the same ids?"
        )
    named = [
        player or names.get(key, key) for key, player in zip(keys, official["player"], strict=True)
    ]
    official = official.assign(player=named, ranks_from="ranking list").set_axis(keys)
    return official[~official.index.duplicated()]
