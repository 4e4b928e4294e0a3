"""Do the quick tests notice a random sample of small faults? cosmic-ray supplies the faults."""

import ast
import difflib
import inspect
import multiprocessing
import os
import random
import resource
import shutil
import signal
import sys
import threading
import time
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import CodeType, FrameType
from typing import Any, NamedTuple

import pytest
from cosmic_ray import plugins
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from numba.core import config as numba_config

ROOT = Path(__file__).parents[1]
PACKAGES = (
    "scoring",
    "matches",
    "points",
    "players",
    "draws",
    "ranking",
    "forecast",
    "study",
    "review",
)
_NOT_COPIED = (
    ".git",
    ".venv",
    ".snakemake",
    ".*_cache",
    "raw",
    "results",
    "figures",
    "runs",
    "logs",
)
# The second compares text, so it would kill a mutated default without running it.
_LEFT_OUT = (
    "--ignore=tests/test_real_data.py",
    "--deselect=tests/test_docs.py::test_the_generated_pages_are_current",
)
# Each run is a fork of this process, so these load once rather than once per mutant.
_SLOW_IMPORTS = (
    "pandas",
    "scipy.stats",
    "matplotlib.figure",
    "networkx",
    "choix",
    "hypothesis",
    "snakemake.api",
)
_FORK = multiprocessing.get_context("fork")
# A mutant may ask for any amount of memory.
_MOST_BYTES = 3 * 2**30


class Stage(NamedTuple):
    marker: str
    jit: bool
    # What a test may take beyond five times its usual time. A mutated kernel must be compiled.
    spare_seconds: int


STAGES = (Stage("not compiled", False, 8), Stage("compiled", True, 45))


class Mutant(NamedTuple):
    path: Path
    line: int
    operator: str
    occurrence: int

    def source(self) -> str:
        operator = plugins.get_operator(self.operator)()
        return mutate_code((ROOT / self.path).read_text("utf-8"), operator, self.occurrence)

    def diff(self) -> str:
        before, after = (ROOT / self.path).read_text("utf-8"), self.source()
        lines = difflib.unified_diff(before.splitlines(), after.splitlines(), n=0, lineterm="")
        return "\n".join(list(lines)[3:])


class Test(NamedTuple):
    name: str
    seconds: float
    # By source file, the lines of each function that the test calls.
    reaches: dict[Path, list[range]]


def all_mutants(packages: Sequence[str]) -> Iterator[Mutant]:
    kinds = {name: plugins.get_operator(name) for name in sorted(plugins.operator_names())}
    operators = {name: kind() for name, kind in kinds.items() if not kind.arguments()}
    for package in packages:
        for path in sorted(ROOT.glob(f"src/tennis_markov/{package}/**/*.py")):
            source = path.read_text("utf-8")
            nodes, inert = list(ast_nodes(get_ast(source))), list(_annotations(source))
            for name, operator in operators.items():
                starts = (start for node in nodes for start, _ in operator.mutation_positions(node))
                for occurrence, start in enumerate(starts):
                    if not any(first <= start < last for first, last in inert):
                        yield Mutant(path.relative_to(ROOT), start[0], name, occurrence)


def _annotations(source: str) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    """Where each begins and ends. Docstrings need no skipping: no operator alters a string."""
    for node in ast.walk(ast.parse(source)):
        if hint := getattr(node, "annotation", None) or getattr(node, "returns", None):
            yield (hint.lineno, hint.col_offset), (hint.end_lineno, hint.end_col_offset)


class Survey:
    """A pytest plugin that notes how long each test takes, and which functions it calls."""

    def __init__(self, project: Path) -> None:
        self.project, self.tests = project, list[Test]()
        self._called = set[CodeType]()
        self._by_fixture = defaultdict[str, set[CodeType]](set)

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(self, fixturedef: pytest.FixtureDef) -> Generator[None, Any, Any]:
        """A shared fixture runs once, but its calls count for every test that uses it."""
        by_test, self._called = self._called, self._by_fixture[fixturedef.argname]
        try:
            return (yield)
        finally:
            self._called = by_test

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Function) -> Generator[None, Any, Any]:
        _forget_cached_results()
        self._called, source, began = set(), str(self.project / "src"), time.monotonic()

        def note(frame: FrameType, *_: object) -> None:
            if frame.f_code.co_filename.startswith(source):
                self._called.add(frame.f_code)

        sys.settrace(note)
        threading.settrace(note)
        result = yield
        sys.settrace(None)
        called = self._called.union(*(self._by_fixture[name] for name in item.fixturenames))
        reaches: dict[Path, list[range]] = {}
        # Modules and class bodies run only for whichever test imports them first.
        for code in (x for x in called if x.co_flags & inspect.CO_OPTIMIZED):
            last = max(line or 0 for *_, line in code.co_lines())
            path = Path(code.co_filename).relative_to(self.project)
            reaches.setdefault(path, []).append(range(code.co_firstlineno, last + 1))
        self.tests.append(Test(item.nodeid, time.monotonic() - began, reaches))
        return result


def _forget_cached_results() -> None:
    """Or only the first test to need a cached function would be seen to call it."""
    for name, module in list(sys.modules.items()):
        if name.startswith(tuple(f"tennis_markov.{package}." for package in PACKAGES)):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()


class Trial:
    """A pytest plugin that runs these tests in this order. An alarm ends a run that hangs."""

    def __init__(self, tests: list[Test], stage: Stage) -> None:
        self.limits = {test.name: stage.spare_seconds + int(5 * test.seconds) for test in tests}

    def pytest_collection(self) -> None:
        signal.alarm(30)

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        by_name = {item.nodeid: item for item in items}
        items[:] = [by_name[name] for name in self.limits if name in by_name]

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        signal.alarm(self.limits[nodeid])


def run_pytest(project: Path, stage: Stage, plugin: object, *arguments: str) -> int:
    """Only for a forked process, whose folder, environment and imports it changes."""
    os.chdir(project)
    sys.path.insert(0, str(project / "src"))
    os.environ["PYTHONPATH"] = str(project / "src")
    os.environ["TENNIS_MARKOV_MIRROR"] = str(project / "empty")
    os.environ["NUMBA_DISABLE_JIT"] = str(int(not stage.jit))
    numba_config.reload_config()
    options = ["-q", "--assert=plain", "-m", f"not workflow and {stage.marker}"]
    return pytest.main([*options, *_LEFT_OUT, *arguments], [plugin])


def survey(project: Path, stage: Stage) -> list[Test]:
    """For a forked process. The tests must pass unmutated, or every mutant would seem killed."""
    plugin = Survey(project)
    if run_pytest(project, stage, plugin, "-rf", "--disable-warnings"):
        raise SystemExit("The tests fail with no mutant. Does one need the marker `compiled`?")
    return plugin.tests


def package_of(path: Path) -> str:
    return path.relative_to("src/tennis_markov").parts[0]


def relevant(tests: list[Test], path: Path, line: int) -> list[Test]:
    """The tests that can notice a change to this line: its package's first, then the quickest."""

    def own(test: Test) -> bool:
        return test.name.startswith(f"tests/{package_of(path)}/")

    callers = [x for x in tests if any(line in lines for lines in x.reaches.get(path, ()))]
    # A constant or a compiled function has no callers to be seen.
    chosen = callers or [x for x in tests if own(x) or path in x.reaches]
    return sorted(chosen, key=lambda test: (not own(test), test.seconds))


def passes(project: Path, stage: Stage, tests: list[Test]) -> bool:
    def run() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
        for stream in (sys.stdout, sys.stderr):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        files = {test.name.partition("::")[0] for test in tests}
        os._exit(run_pytest(project, stage, Trial(tests, stage), "-x", "--tb=no", *sorted(files)))

    if not tests:
        return True
    process = _FORK.Process(target=run)
    process.start()
    process.join()
    return process.exitcode == 0


@contextmanager
def replaced(path: Path, source: str) -> Iterator[None]:
    """The whole folder is put back, so that Numba's cache in it stays warm."""
    with TemporaryDirectory() as saved:
        shutil.copytree(path.parent, saved, dirs_exist_ok=True)
        path.write_text(source, "utf-8")
        yield
        shutil.rmtree(path.parent)
        shutil.copytree(saved, path.parent)


def prepare(project: Path) -> dict[Stage, list[Test]]:
    """Copy the project, and find each stage's tests."""
    shutil.copytree(ROOT, project, ignore=shutil.ignore_patterns(*_NOT_COPIED), dirs_exist_ok=True)
    (project / "empty").mkdir()
    for name in _SLOW_IMPORTS:
        import_module(name)
    tests = {}
    for stage in STAGES:
        with ProcessPoolExecutor(1, _FORK) as fork:
            tests[stage] = fork.submit(survey, project, stage).result()
    return tests


def survives(project: Path, tests: dict[Stage, list[Test]], mutant: Mutant) -> bool:
    with replaced(project / mutant.path, mutant.source()):
        return all(passes(project, x, relevant(tests[x], mutant.path, mutant.line)) for x in STAGES)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=120, help="how many mutants to sample")
    parser.add_argument("--packages", nargs="+", choices=PACKAGES, default=PACKAGES)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", type=int, nargs="+", help="rerun these numbers of the sample")
    options, began = parser.parse_args(), time.monotonic()
    population = list(all_mutants(options.packages))
    if not 0 < options.size <= len(population):
        parser.error(f"--size must be from 1 to {len(population)}")
    sample = dict(enumerate(random.Random(options.seed).sample(population, options.size), start=1))
    numbers = options.only or list(sample)
    if not set(numbers) <= set(sample):
        parser.error(f"--only takes numbers from 1 to {options.size}")
    killed = 0
    with TemporaryDirectory() as folder:
        project = Path(folder).resolve()
        tests = prepare(project)
        for number in numbers:
            mutant = sample[number]
            if survives(project, tests, mutant):
                print(f"\nSurvivor {number}: {mutant.path}:{mutant.line}", flush=True)
                print(mutant.diff(), flush=True)
            else:
                killed += 1
    print(
        f"\nKilled {killed} of {len(numbers)} ({killed / len(numbers):.0%}), sampled with seed "
        f"{options.seed} from {len(population):,} mutants, in {time.monotonic() - began:.0f} s."
    )


if __name__ == "__main__":
    main()
