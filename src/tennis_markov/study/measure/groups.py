"""The groups of matches and players that the study measures."""

import pandas as pd

from tennis_markov.draws.brackets import Bracket, rebuild_bracket
from tennis_markov.matches.samples import find_event, player_directory, window_through
from tennis_markov.study.labels import SEASON, pooled_label, window_labels


def season(matches: pd.DataFrame, year: int) -> pd.DataFrame:
    return matches[matches["season"] == year]


def windows(sample: pd.DataFrame, seasons: list[int], events: list[str]) -> dict[str, pd.DataFrame]:
    groups = {}
    for label in window_labels(seasons, events):
        year, name = label.split(" ", 1)
        whole = name == SEASON
        groups[label] = (
            season(sample, int(year)) if whole else window_through(sample, name, int(year))
        )
    return groups


def windows_and_pool(
    sample: pd.DataFrame, seasons: list[int], events: list[str]
) -> dict[str, pd.DataFrame]:
    return windows(sample, seasons, events) | {pooled_label(seasons): sample}


def editions(matches: pd.DataFrame, year: int, events: list[str]) -> dict[str, pd.DataFrame]:
    return {name: find_event(matches, name, year) for name in events}


def brackets(matches: pd.DataFrame, year: int, events: list[str]) -> dict[str, Bracket]:
    return {name: rebuild_bracket(event) for name, event in editions(matches, year, events).items()}


def featured(matches: pd.DataFrame, players: list[str]) -> dict[str, str]:
    """The config's players by id, under the config's spelling, which is what the plots look for."""
    directory = player_directory(matches)
    return {directory.find(name): name for name in players}
