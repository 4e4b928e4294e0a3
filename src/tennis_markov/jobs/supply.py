"""Decide, once for a whole run, which raw collections it has."""

import json
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from tennis_markov.download import sources
from tennis_markov.download.pins import TOURS, is_pinned, pins
from tennis_markov.errors import InputError
from tennis_markov.jobs.settings import (
    DATA_KEYS,
    HISTORY,
    MEASUREMENT_KEYS,
    Config,
    reference_settings,
)

# Hands the decision to cluster jobs, each of which reads the Snakefile again.
DECISION_VARIABLE = "TENNIS_MARKOV_SUPPLY"


Files = tuple[str, Sequence[int | str]]
# What only the scorecard and the tests on new data read.
EXTRAS: dict[str, Files] = {
    "other rankings": ("rankings", (2006, 2007, 2010, 2011)),
    "every atp season": ("matches", range(1991, 2025)),
    "every wta season": ("wta", range(2003, 2023)),
    "points": ("points", list(pins()["points"]["sha256"])),
    "football": ("football", list(pins()["football"]["sha256"])),
}


class Supply(NamedTuple):
    # The files whose measurements are copied from data/reference/.
    missing: list[str]
    # The seasons whose pinned ranking lists are used.
    listed_seasons: list[int]
    # What the user is told at the start and the end.
    notes: list[str]
    # The pinned files behind the default build, by collection.
    files: dict[str, list[str]]


def decide(config: Config, root: Path, changed: Config, main_process: bool) -> Supply:
    if main_process or DECISION_VARIABLE not in os.environ:
        # Hexadecimal passes unharmed through any executor's shell.
        os.environ[DECISION_VARIABLE] = json.dumps(_survey(config, root, changed)).encode().hex()
    return Supply(*json.loads(bytes.fromhex(os.environ[DECISION_VARIABLE])))


def _survey(config: Config, root: Path, changed: Config) -> Supply:
    source, seasons, own = config["source"], config["seasons"], TOURS[config["tour"]].collection
    dissertation_data = changed.keys().isdisjoint(DATA_KEYS)
    needed: dict[str, Files] = {} if config["match_files"] else {own: (own, seasons)}
    if dissertation_data:
        needed = {"matches": ("matches", [*seasons, *HISTORY]), "rankings": ("rankings", seasons)}
    # A mirror that lacks these still builds the rest from raw files.
    extras = {} if changed else EXTRAS
    doubtful = {"auto": needed | extras, "raw": extras, "reference": {}}[source]
    with ThreadPoolExecutor(len(doubtful) + 1) as pool:
        reached = pool.map(lambda files: within_reach(*files), doubtful.values())
        missing = [name for name, found in zip(doubtful, reached, strict=True) if not found]
    missing = list(dict.fromkeys([*needed, own, *extras])) if source == "reference" else missing
    notes = [_explain_copies(config, root, missing)] if missing else []

    listed = seasons
    if not dissertation_data:
        pinned = own == "matches" and not (config["match_files"] or config["ranking_files"])
        listed = [
            x
            for x in seasons
            if pinned and is_pinned("rankings", x) and within_reach("rankings", [x])
        ]
        if not (listed or config["ranking_files"]):
            notes.append("No ranking list: official ranks are those in the match files.")
    used = [*needed.values(), *extras.values(), ("rankings", listed)]
    return Supply(missing, listed, notes, _by_collection(used))


def _by_collection(groups: list[Files]) -> dict[str, list[str]]:
    files: dict[str, set[str]] = {}
    for collection, names in groups:
        files.setdefault(collection, set()).update(map(str, names))
    return {collection: sorted(names) for collection, names in files.items() if names}


def within_reach(collection: str, names: Sequence[int | str]) -> bool:
    absent = [name for name in names if not sources.raw_file(collection, name).exists()]
    # A host is asked for only the two ends of a run of seasons.
    remote = absent and "://" in sources.location(collection, absent[0])
    return all(
        sources.answers(collection, x) for x in (absent[:1] + absent[1:][-1:] if remote else absent)
    )


def _explain_copies(config: Config, root: Path, missing: list[str]) -> str:
    asked, stored = config["source"] == "reference", reference_settings(root)
    changed = [key for key in MEASUREMENT_KEYS if config[key] != stored[key]]
    if changed and not set(missing) <= set(EXTRAS):
        cause = "source is reference" if asked else "they cannot be fetched"
        raise InputError(
            f"the stored measurements were made with other values of {', '.join(changed)}, so this "
            f"run needs the raw files, but {cause}. Set {sources.MIRROR_VARIABLE} to a folder or "
            "URL that has them, or restore those settings."
        )
    why = (
        "as asked"
        if asked
        else f"for what needs these files, which are out of reach: {', '.join(missing)}"
    )
    return (
        f"Using the reference measurements in data/reference/, {why}. "
        "They are not recomputed; everything after them is."
    )
