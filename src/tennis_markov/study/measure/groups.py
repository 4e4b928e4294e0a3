"""The groups of matches and players that the study measures."""

from collections.abc import Iterator
from contextlib import contextmanager

import pandas as pd

from tennis_markov.draws.brackets import Bracket, rebuild_bracket
from tennis_markov.errors import InputError
from tennis_markov.matches.select.samples import find_event, player_directory, window_through
from tennis_markov.study.labels import SEASON, pooled_label, window_labels


def season(matches: pd.DataFrame, year: int) -> pd.DataFrame:
    return matches[matches["season"] == year]


def windows(sample: pd.DataFrame, seasons: list[int], events: list[str]) -> dict[str, pd.DataFrame]:
    groups = {}
    for label in window_labels(seasons, events):
        year, name = label.split(" ", 1)
        if name == SEASON:
            groups[label] = season(sample, int(year))
            continue
        with _naming("events"):
            groups[label] = window_through(sample, name, int(year))
    return groups


def windows_and_pool(
    sample: pd.DataFrame, seasons: list[int], events: list[str]
) -> dict[str, pd.DataFrame]:
    return windows(sample, seasons, events) | {pooled_label(seasons): sample}


def editions(matches: pd.DataFrame, year: int, events: list[str]) -> dict[str, pd.DataFrame]:
    with _naming("events"):
        return {name: find_event(matches, name, year) for name in events}


def brackets(matches: pd.DataFrame, year: int, events: list[str]) -> dict[str, Bracket]:
    return {name: rebuild_bracket(event) for name, event in editions(matches, year, events).items()}


def featured(matches: pd.DataFrame, players: list[str]) -> dict[str, str]:
    """The config's players by id, under the config's spelling, which is what the plots look for."""
    directory = player_directory(matches)
    with _naming("players or ranked_players"):
        return {directory.find(name): name for name in players}


@contextmanager
def _naming(key: str) -> Iterator[None]:
    """The name at fault may be a default that the user never typed, so say where it is set."""
    try:
        yield
    except InputError as error:
        raise InputError(f"config key {key}: {error}") from error
