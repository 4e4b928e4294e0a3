"""Fetch one pinned file."""

from tennis_markov.matches.sources import fetch


def download(file: str) -> None:
    kind, season = file.split("/")
    fetch(kind, int(season))
