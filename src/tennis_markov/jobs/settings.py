"""Check the workflow's config, and decide where its measurements come from."""

import json
import shutil
import subprocess
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import jsonschema
import yaml

from tennis_markov.errors import InputError
from tennis_markov.matches import sources

Config = dict[str, Any]
DATA_KEYS = ("seasons", "events", "players", "ranked_players", "match_files", "ranking_files")
MEASUREMENT_KEYS = (
    *DATA_KEYS,
    *("retirements", "round_robin", "field_classes", "sample_classes", "top", "seeded"),
    *("best_of", "final_set", "bootstrap_samples", "bootstrap_seed"),
)
# Table 5.1 covers these seasons, and chapter 3 uses one event in them.
HISTORY = range(1998, 2006)
SETTINGS_FILE = "settings.json"


def validate(config: Config, root: Path) -> None:
    schema = _load_yaml(root / "workflow/schemas/config.schema.yaml")
    for key in config:
        if key not in schema["properties"]:
            near = get_close_matches(key, schema["properties"], 2)
            hint = f"; did you mean {' or '.join(near)}?" if near else "; see config/config.yaml"
            raise InputError(f"unknown config key {key}{hint}")
    for error in jsonschema.Draft202012Validator(schema).iter_errors(config):
        raise InputError(f"config key {error.path[0] if error.path else ''}: {error.message}")
    config["seasons"] = [int(season) for season in config["seasons"]]
    config["forecast_seasons"] = [int(season) for season in config["forecast_seasons"]]
    first = config["seasons"][0]
    if config["seasons"] != list(range(first, first + len(config["seasons"]))):
        raise InputError("config key seasons: list consecutive seasons, earliest first")
    for path in [*config["match_files"], *config["ranking_files"]]:
        if not Path(path).is_file():
            raise InputError(f"the config names {path}, which is not a file")


def is_reproduction(config: Config, root: Path) -> bool:
    """Whether this run is on the dissertation's data. No other may write over its results."""
    stored = reference_settings(root)
    changed = [key for key in DATA_KEYS if config[key] != stored[key]]
    if changed and Path(config["output"]).resolve() == Path.cwd():
        raise InputError(
            f"this config changes {', '.join(changed)}, so it is not the reproduction. "
            "Give it a folder of its own, as with: output: runs/my-study"
        )
    return not changed


def reference_settings(root: Path) -> Config:
    return dict(json.loads((root / "data/reference" / SETTINGS_FILE).read_text(encoding="utf-8")))


def result_settings(config: Config) -> Config:
    """The keys that can change a number in the reproduction."""
    others = ("output", "source", "date_order", "forecast_seasons", "captions")
    return {key: value for key, value in config.items() if key not in others}


def commit(root: Path) -> str:
    """The commit of a checkout; an installed package has only its version."""
    if not ((root / ".git").exists() and shutil.which("git")):
        return ""
    describe = ["git", "-C", str(root), "describe", "--always", "--dirty", "--abbrev=12"]
    return subprocess.run(describe, capture_output=True, text=True).stdout.strip()


def choose_source(config: Config, root: Path, reproduction: bool) -> str:
    """Resolve `source` to "raw" or "reference"."""
    source = config["source"]
    if source == "auto":
        files = [] if config["match_files"] else [("matches", s) for s in config["seasons"]]
        if reproduction:
            files += [("matches", s) for s in HISTORY] + [
                ("rankings", s) for s in config["seasons"]
            ]
        missing = [file for file in files if not raw_file(*file).exists()]
        source = "raw" if not missing or sources.answers(*missing[0]) else "reference"
    if source == "reference":
        stored = reference_settings(root)
        if changed := [key for key in MEASUREMENT_KEYS if config[key] != stored[key]]:
            why = "source is reference" if config["source"] == source else "they cannot be fetched"
            raise InputError(
                f"the stored measurements were made with other values of {', '.join(changed)}, so "
                f"this run needs the raw files, but {why}. Set {sources.MIRROR_VARIABLE} to a "
                "folder or URL that has them, or restore those settings."
            )
    return str(source)


def ranking_files(config: Config, reproduction: bool) -> list[str]:
    """The official lists to use; none if ranks must come from the match files."""
    if config["ranking_files"] or config["match_files"]:
        return list(config["ranking_files"])
    if any(str(season) not in sources.pins()["rankings"]["sha256"] for season in config["seasons"]):
        return []
    files = {season: raw_file("rankings", season) for season in config["seasons"]}
    available = reproduction or all(
        path.exists() or sources.answers("rankings", season) for season, path in files.items()
    )
    return [str(path) for path in files.values()] if available else []


def raw_file(kind: str, season: int) -> Path:
    sources.checksum(kind, season)
    return sources.RAW_FOLDER / kind / f"{season}.csv"


def _load_yaml(path: Path) -> Any:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return yaml.load(path.read_text(encoding="utf-8"), loader)
