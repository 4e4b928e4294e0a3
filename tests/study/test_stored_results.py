"""`verify` in seconds, for every result that needs no match file."""

import pytest
from stored_jobs import STORED, stored_jobs

from tennis_markov.jobs import files
from tennis_markov.review.verify import differences
from tennis_markov.study.new_data import events, fixed_skills, model_checks, prediction

pytestmark = pytest.mark.compiled


def differing(result, names, folder):
    paths = [folder / f"{number}.csv" for number in range(len(names))]
    files.store(result, paths)
    pairs = zip(paths, names, strict=True)
    return [line for path, name in pairs for line in differences(path, STORED[name])]


@pytest.mark.parametrize("name", sorted(stored_jobs().keys() & STORED))
def test_a_result_is_the_stored_one(name, tmp_path):
    job = stored_jobs()[name]
    assert differing(job.run(), job.outputs, tmp_path) == []


@pytest.fixture(scope="module")
def null_tour():
    return fixed_skills.simulated_tour()


@pytest.mark.parametrize(
    ("measure", "names"),
    [
        (prediction.rankings, ["rankings", "trend_tests"]),
        (model_checks.model_checks, ["checks"]),
        (events.event_tests, ["event_tests"]),
    ],
)
def test_a_null_is_the_stored_one(null_tour, measure, names, tmp_path):
    stored = [f"results/measurements/simulated_{name}.csv" for name in names]
    assert differing(measure(null_tour, "simulated"), stored, tmp_path) == []
