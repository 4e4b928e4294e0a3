import numpy as np
import pytest
from scipy import stats

from tennis_markov.study.new_data.estimates import correlation_of, mean_of, slope_of


def test_a_mean_has_students_interval():
    x = np.random.default_rng(0).normal(size=12)
    assert mean_of(x) == pytest.approx(
        (12, x.mean(), *stats.ttest_1samp(x, 0).confidence_interval())
    )


def test_copies_within_a_cluster_add_no_certainty():
    x = np.random.default_rng(1).normal(size=12)
    assert mean_of(np.tile(x, 5), list("abcdefghijkl") * 5)[1:] == pytest.approx(mean_of(x)[1:])


def test_a_slope_holds_its_control_fixed_and_covers_the_truth():
    generator, covered = np.random.default_rng(2), []
    for _ in range(300):
        control, own, noise = generator.normal(size=(3, 150))
        x = control + own
        found = slope_of(3 + 0.5 * x + 2 * control + noise, x, control, np.arange(150))
        covered.append(found.low < 0.5 < found.high)
    assert 0.91 < np.mean(covered) < 0.98


def test_a_correlation_has_the_usual_error():
    x, y = np.random.default_rng(3).multivariate_normal([1, 5], [[1, 1.2], [1.2, 4]], 20_000).T
    found = correlation_of(x, y, np.arange(len(x)))
    assert found.estimate == pytest.approx(stats.pearsonr(x, y).statistic)
    assert found.high - found.estimate == pytest.approx(1.96 * 0.64 / len(x) ** 0.5, rel=0.03)
