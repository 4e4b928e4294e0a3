"""What a run was made from."""

import platform
from importlib.metadata import version
from pathlib import Path
from typing import Any

import yaml

from tennis_markov.download.pins import checksum, is_pinned, pins
from tennis_markov.jobs.settings import Config

_PATH_KEYS = ("output", "match_files", "ranking_files", "corrections")
_PACKAGES = (
    "tennis-markov",
    "snakemake",
    "numpy",
    "scipy",
    "numba",
    "pandas",
    "pyarrow",
    "matplotlib",
)


def own_settings(default_files: list[Path], config: Config) -> str:
    """A config file that repeats this run."""
    defaults = yaml.safe_load(default_files[0].read_text("utf-8"))
    own = {key: x for key, x in config.items() if key != "source" and x != defaults.get(key)}
    return yaml.safe_dump(own, allow_unicode=True)


def provenance(
    config: Config, commit: str, collections: dict[str, list[str]], own_files: dict[str, str]
) -> dict[str, Any]:
    """`own_files` has each of the user's files' checksums."""
    versions = {name: version(name) for name in _PACKAGES}
    sources = [
        {
            **pins()[kind],
            "checksums": {
                f"{kind}/{x}.csv": checksum(kind, x) for x in names if is_pinned(kind, x)
            },
        }
        for kind, names in collections.items()
    ]
    return {
        "commit": commit or "none: run from an installed package",
        "versions": {"Python": platform.python_version()} | versions,
        "config": config | {key: _without_folders(config[key]) for key in _PATH_KEYS},
        "sources": sources,
        "own_files": [(_without_folders(path), x) for path, x in own_files.items()],
    }


def _without_folders(value: str | list[str] | None) -> object:
    """The page is for sending to others, who should not learn this machine's folders."""
    if isinstance(value, list):
        return list(map(_without_folders, value))
    return Path(value).name if value and Path(value).is_absolute() else value
