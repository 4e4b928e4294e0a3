import io
import logging
import os
import socket
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import settings
from made_up import tour
from project_copy import Project

import tennis_markov as tm
from tennis_markov.cli import main
from tennis_markov.study.new_data.fixed_skills import simulated_tour

MIRROR = "TENNIS_MARKOV_MIRROR"
# Read once, before any test points the variable somewhere else.
REAL_DATA = Path(os.environ.get(MIRROR) or Path(__file__).parents[1] / "data/raw").resolve()

settings.register_profile("quick", max_examples=60, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--require-data", action="store_true", help="fail tests that would be skipped")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One process runs all the tests that share a slow fixture, so that it is made once."""
    for item in items:
        if {"offline", "raw"} & set(item.fixturenames):
            item.add_marker(pytest.mark.xdist_group("built"))


@pytest.fixture(scope="session", autouse=True)
def no_public_host(tmp_path_factory):
    """No test downloads from the internet, or writes to the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(MIRROR, str(tmp_path_factory.mktemp("empty_mirror")))
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def offline(tmp_path_factory):
    """Everything, built on two cores with no data, while the mirror accepts and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as silent:
        mirror = f"http://127.0.0.1:{silent.getsockname()[1]}"
        project = Project(tmp_path_factory.mktemp("offline"), mirror)
        project.first_output = project.run("--cores", 2)
    project.environment[MIRROR] = os.environ[MIRROR]
    return project


@pytest.fixture(scope="session")
def need(request):
    def existing(path, advice=f"set {MIRROR} to a folder that has it"):
        if not path.exists():
            stop = pytest.fail if request.config.getoption("--require-data") else pytest.skip
            stop(f"needs the real data file {path.name}: {advice}")
        return path

    return existing


@pytest.fixture(scope="session")
def real_seasons(need):
    return lambda years: [need(REAL_DATA / f"matches/{year}.csv") for year in years]


@pytest.fixture(scope="session")
def real_mirror(need, real_seasons):
    """A mirror with every season and the five ranking lists that the shipped configs use."""
    real_seasons(range(1968, 2025))
    for year in (2007, 2008, 2009, 2022, 2023):
        need(REAL_DATA / f"rankings/{year}.csv")
    return REAL_DATA


@pytest.fixture(scope="session")
def sackmann(need):
    folder = Path(os.environ.get("TENNIS_MARKOV_SACKMANN", "no-such-folder")).resolve()
    need(folder / "atp_matches_2007.csv", "set TENNIS_MARKOV_SACKMANN to a folder that has it")
    return folder


@pytest.fixture(scope="session")
def every_match(real_seasons):
    return tm.read_matches(real_seasons(range(1968, 2025)))


@pytest.fixture(scope="session")
def tour_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("tour") / "tour.csv"
    tour().to_csv(path, index=False)
    return path


@pytest.fixture(scope="session")
def matches(tour_file):
    return tm.read_matches(tour_file)


@pytest.fixture
def read(tmp_path):
    """Read matches from text, a table or bytes."""

    def reader(content, **options):
        path = tmp_path / "matches.csv"
        content = content.to_csv(index=False) if hasattr(content, "to_csv") else content
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return tm.read_matches(path, **options)

    return reader


@pytest.fixture(autouse=True)
def plain_logging():
    """Commands and jobs give the package's logger handlers of their own."""
    log = logging.getLogger("tennis_markov")
    log.handlers, log.propagate = [], True
    log.setLevel(logging.INFO)


@pytest.fixture
def command(capsys):
    """Run a command. Gives its CSV as a table, or its text; `command.messages` has the rest."""

    def run(*arguments, status=0):
        assert main(list(map(str, arguments))) == status
        printed = capsys.readouterr()
        run.messages = printed.err
        if status:
            return printed.err
        return pd.read_csv(io.StringIO(printed.out)) if "--csv" in arguments else printed.out

    return run


@pytest.fixture(scope="session")
def fixed_tour():
    return simulated_tour(4)
