import hashlib
import inspect
from pathlib import Path

import pytest
import yaml
from project_copy import ROOT

from tennis_markov.jobs import folders, settings, supply
from tennis_markov.jobs.dependencies import import_graph, source_files
from tennis_markov.jobs.pool import NOT_ARGUMENTS
from tennis_markov.jobs.worker import Job, perform, resolve
from tools.rules import load_rules

DEFAULTS = yaml.safe_load((ROOT / "config/config.yaml").read_text("utf-8"))
# Each may import only from those before it.
LAYERS = [
    *("errors", "cache", "core", "style", "tabular", "download", "scoring", "matches", "points"),
    *("players", "draws", "forecast", "ranking", "jobs", "study", "review", "commands"),
]


def test_every_rule_fits_its_function_and_is_documented():
    rules = load_rules()
    assert [rule.name for rule in rules if not rule.docstring] == []
    jobs = [rule for rule in rules if rule.params.get("function")]
    assert len(jobs) > 120
    for rule in jobs:
        names = {*rule.input.keys(), *rule.params.keys()} - set(NOT_ARGUMENTS)
        inspect.signature(resolve(rule.params["function"])).bind(**dict.fromkeys(names))


def test_imports_point_one_way():
    graph = import_graph()
    rooms = {name.split(".")[1] for name in graph.modules if "." in name}
    assert rooms == {*LAYERS, "cli", "__main__"}
    for height, layer in enumerate(LAYERS):
        used = graph.find_upstream_modules(f"tennis_markov.{layer}", as_package=True)
        assert {name.split(".")[1] for name in used if "." in name} <= set(LAYERS[:height]), layer


def test_a_job_depends_on_data_beside_its_modules():
    assert {"fitted.json", "kalman.py"} <= {path.name for path in source_files("forecast.backtest")}


def test_only_seeds_and_sizes_leave_the_question_alone():
    others = set(DEFAULTS) - set(settings.QUESTION_KEYS)
    sizes = {"scale", "trials", "repeats", "tournaments", "tournament_sets", "needle_drops"}
    sizes |= {key for key in others if key.endswith(("_batches", "_matches", "_samples", "seed"))}
    assert others - sizes == {"output", "source", "forecast_seasons", *settings.READING_KEYS}
    changed = settings.changed_questions(DEFAULTS | {"seed": 1, "tiers": 4}, ROOT)
    assert folders.output_folder(".", changed) == Path("runs/tiers-4")
    assert folders.output_folder("mine", changed) == Path("mine")
    assert folders.output_folder(".", {}) == Path()


def test_a_season_with_no_pinned_list_takes_ranks_from_its_matches(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(supply.DECISION_VARIABLE, "")
    (tmp_path / "data/raw/rankings").mkdir(parents=True)
    (tmp_path / "data/raw/rankings/2025.csv").touch()
    config = DEFAULTS | {"seasons": [2025, 2026], "source": "raw"}
    assert supply.decide(config, ROOT, {"seasons": []}, main_process=True).listed_seasons == [2025]


def test_digests_follow_content(tmp_path):
    (file := tmp_path / "a.csv").write_bytes(b"winner,loser")
    assert folders.digests([file]) == [hashlib.sha256(b"winner,loser").hexdigest()]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("full", ["output", "log"])
def test_a_full_disk_is_a_message(tmp_path, full):
    paths = {"output": str(tmp_path / "t.csv"), "log": str(tmp_path / "log")} | {full: "/dev/full"}
    job = Job("study.chapter_5.examples:ballots", {}, {}, [paths["output"]], paths["log"])
    assert perform(job).error.endswith("No space left on device")
