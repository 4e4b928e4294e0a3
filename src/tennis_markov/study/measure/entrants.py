"""Who stood where in each draw and each ranking list, with their fits."""

import pandas as pd

from tennis_markov.errors import InputError
from tennis_markov.matches import ranking_lists
from tennis_markov.matches.names import fold
from tennis_markov.matches.samples import player_names
from tennis_markov.players.fits import fit_players
from tennis_markov.study.labels import SEASON
from tennis_markov.study.measure import groups

# A Slam's points enter the first list dated this long after its start.
_SLAM_LENGTH = pd.Timedelta(days=13)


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
        if len(official) < top:
            raise InputError(f"only {len(official)} players are ranked at {label}: lower `top`")
        official = official.head(max(top, seeded) if label == list(windows)[-1] else top)
        entrants = {key: spelling.get(key, name) for key, name in official["player"].items()}
        fits = fit_players(window, entrants)
        fits.insert(0, "atp_rank", official["rank"])
        source = "match files" if lists.empty else "ranking list"
        date = f"{official['date'].iloc[0]:%Y-%m-%d}"
        tables.append(fits.reset_index().assign(window=label, date=date, ranks_from=source))
    return pd.concat(tables)


def official_list(
    matches: pd.DataFrame, lists: pd.DataFrame, label: str, window: pd.DataFrame
) -> pd.DataFrame:
    """The list at the end of a window, indexed by the ids that the matches use."""
    year, name = label.split(" ", 1)
    day = pd.Timestamp(int(year), 12, 31) if name == SEASON else window["date"].max() + _SLAM_LENGTH
    if lists.empty:
        official = ranking_lists.list_from_matches(matches[matches["season"] <= int(year)], day)
    elif name == SEASON:
        official = ranking_lists.year_end_list(lists, int(year))
    else:
        official = ranking_lists.list_from(lists, day)
    names = player_names(matches).to_dict()
    by_name = {fold(player): key for key, player in names.items()}
    keys = [
        key if key in names else by_name.get(fold(player), key or player)
        for key, player in zip(
            official["player_id"].tolist(), official["player"].tolist(), strict=True
        )
    ]
    official = official.set_axis(keys)
    return official[~official.index.duplicated()]
