"""Check the workflow's config."""

import json
import shutil
import subprocess
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import jsonschema
import yaml

from tennis_markov.errors import InputError

# As Snakemake hands it over, from YAML.
Config = dict[str, Any]
DATA_KEYS = (
    "tour",
    "seasons",
    "events",
    "players",
    "ranked_players",
    "match_files",
    "ranking_files",
)
_METHOD_KEYS = (
    "retirements",
    "round_robin",
    "field_classes",
    "sample_classes",
    "top",
    "seeded",
    "best_of",
    "final_set",
)
READING_KEYS = ("date_order", "corrections", "encoding")
MEASUREMENT_KEYS = (*DATA_KEYS, *_METHOD_KEYS, "bootstrap_samples", "bootstrap_seed")
# Seeds and sample sizes change only the noise.
QUESTION_KEYS = (*DATA_KEYS, *_METHOD_KEYS, "batch_size", "amplitude", "tiers")
# Table 5.1 covers these seasons, and chapter 3 uses one event in them.
HISTORY = range(1998, 2006)
SETTINGS_FILE = "settings.json"


def validate(config: Config, root: Path) -> None:
    schema = yaml.safe_load((root / "workflow/schemas/config.schema.yaml").read_bytes())
    # A config/config.yaml may have been kept from before these keys existed.
    for key, value in {"tour": "atp", "corrections": None, "encoding": None}.items():
        config.setdefault(key, value)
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
    if config["corrections"] and not config["match_files"]:
        raise InputError("config key corrections: it is for your own files, so give match_files")
    for path in filter(
        None, [*config["match_files"], *config["ranking_files"], config["corrections"]]
    ):
        if "{" in path:
            raise InputError(f"Snakemake takes the braces in {path} for a wildcard: rename it")
        if not Path(path).is_file():
            raise InputError(f"the config names {path}, which is not a file")


def changed_questions(config: Config, root: Path) -> Config:
    """The settings that make this run ask something other than the dissertation did."""
    stored = reference_settings(root)
    return {key: config[key] for key in QUESTION_KEYS if config[key] != stored[key]}


def reference_settings(root: Path) -> Config:
    return dict(json.loads((root / "data/reference" / SETTINGS_FILE).read_text(encoding="utf-8")))


def result_settings(config: Config) -> Config:
    """The keys that can change a number in the reproduction."""
    others = ("output", "source", "forecast_seasons", "captions", *READING_KEYS)
    return {key: value for key, value in config.items() if key not in others}


def commit(root: Path) -> str:
    """The commit of a checkout; an installed package has only its version."""
    if not ((root / ".git").exists() and shutil.which("git")):
        return ""
    describe = ["git", "-C", str(root), "describe", "--always", "--dirty", "--abbrev=12"]
    return subprocess.run(describe, capture_output=True, text=True).stdout.strip()
