"""Whatever happens to a cached file, it may cost time and nothing else."""

import os
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import tennis_markov as tm
from tennis_markov.cache.files import cache_folder
from tennis_markov.cache.results import remembered_arrays, remembered_table
from tennis_markov.forecast import dynamic


def zeroed(data):
    start, stop = len(data) // 3, len(data) // 2
    return data[:start] + bytes(stop - start) + data[stop:]


DAMAGE = {
    "zeroed": zeroed,
    "truncated": lambda data: data[: len(data) // 2],
    "empty": lambda data: b"",
    "one bit": lambda data: data[:-200] + bytes([data[-200] ^ 1]) + data[-199:],
    "a pickle": lambda data: pickle.dumps(SystemExit(3)),
}
ODDS = "import tennis_markov as tm; assert tm.draw_odds([[0.5, 0.7], [0.3, 0.5]])[0, 1] == 0.7"


@pytest.fixture(autouse=True)
def own_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def damage(folder, how):
    files = [path for path in folder.rglob("*") if path.is_file()]
    assert files
    for path in files:
        path.write_bytes(DAMAGE[how](path.read_bytes()))


def test_a_result_is_computed_once_for_its_inputs():
    calls = []

    def compute():
        calls.append(1)
        return [np.array(len(calls))]

    inputs = [b"ab", b"c"], [b"ab", b"c"], [b"a", b"bc"]
    assert [remembered_arrays("test", x, compute)[0] for x in inputs] == [1, 1, 2]


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_table_is_read_again(matches, how):
    remembered_table("test", [], lambda: matches)
    pd.testing.assert_frame_equal(
        remembered_table("test", [], pytest.fail), matches, check_categorical=False
    )
    damage(cache_folder(), how)
    assert len(remembered_table("test", [], lambda: matches[:5])) == 5


@pytest.mark.parametrize("how", DAMAGE)
def test_damaged_ratings_change_no_forecast(matches, monkeypatch, how):
    monkeypatch.setattr(dynamic, "_REMEMBERED_FROM", 0)
    first, cached = (tm.forecaster(matches).ratings() for _ in range(2))
    damage(cache_folder(), how)
    for later in (cached, tm.forecaster(matches).ratings()):
        pd.testing.assert_frame_equal(later, first)


def test_the_cache_does_not_grow_for_ever():
    for number in range(40):
        remembered_arrays("many", [bytes([number])], list)
    assert len(list((cache_folder() / "results/many").iterdir())) == 16


def python(code, folder):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder)}
    return subprocess.run([sys.executable, "-c", code], env=environment).returncode


@pytest.mark.compiled
def test_a_damaged_kernel_is_compiled_again(tmp_path):
    hits = f"{ODDS}; exit(sum(tm.draws.odds._add_odds.stats.cache_hits.values()))"
    hits = f"import tennis_markov.draws.odds; {hits}"
    assert [python(hits, tmp_path), python(hits, tmp_path)] == [0, 1]
    for how in ("zeroed", "truncated"):
        damage(tmp_path, how)
        assert python(hits, tmp_path) == 0


@pytest.mark.compiled
@pytest.mark.parametrize("failing", ["caching._CacheLocator.ensure_cache_path", "files.store"])
def test_an_unwritable_compiler_cache_only_costs_time(tmp_path, failing):
    refuse = (
        "from numba.core import caching; from tennis_markov.cache import files\n"
        f"def refuse(*_): raise PermissionError\n{failing} = refuse\n"
    )
    assert python(refuse + ODDS, tmp_path) == 0
    assert not list(tmp_path.rglob("*.nbc"))
