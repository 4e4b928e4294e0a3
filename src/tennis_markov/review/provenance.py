"""What a run was made from."""

import platform
from importlib.metadata import version
from typing import Any

from tennis_markov.download.pins import checksum, pins
from tennis_markov.jobs.settings import HISTORY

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


def provenance(config: dict[str, Any], commit: str) -> dict[str, Any]:
    seasons = {"matches": [*HISTORY, *config["seasons"]], "rankings": config["seasons"]}
    return {
        "commit": commit or "none: run from an installed package",
        "versions": {"Python": platform.python_version()}
        | {name: version(name) for name in _PACKAGES},
        "config": config,
        "repositories": {pin["repository"]: pin["commit"] for pin in pins().values()},
        "checksums": {
            f"{kind}/{year}.csv": checksum(kind, year) for kind in seasons for year in seasons[kind]
        },
    }
