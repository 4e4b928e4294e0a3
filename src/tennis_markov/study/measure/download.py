"""Fetch one pinned file."""

from tennis_markov.download.sources import fetch


def download(file: str) -> None:
    collection, name = file.split("/")
    fetch(collection, name)
