import numpy as np
import pytest

from tennis_markov.review.recovery.counts import Target, search
from tennis_markov.review.recovery.searches import status


def printed(shares, rows):
    return Target(
        rows, round(shares[rows].mean(), 6), round(shares[rows].std(ddof=1), 6), 5e-7, 5e-7
    )


@pytest.mark.parametrize("slips", [{}, {3: 20}, {3: 20, 11: -2}])
def test_the_search_finds_the_counts_that_were_changed(slips):
    generator = np.random.default_rng(0)
    points = generator.integers(50, 110, 30).astype(float)
    won = generator.binomial(points.astype(int), 0.65).astype(float)
    authors = points + [slips.get(row, 0) for row in range(30)]
    targets = [
        printed(won / authors, rows) for rows in (np.arange(30) < 20, np.arange(30) % 2 == 1)
    ]
    best = search(won, points, targets).found[0]
    assert dict(zip(best.row, best.points - points[best.row], strict=True)) == slips


def test_a_fit_that_no_two_counts_explain_has_no_solution():
    won, points = np.full(20, 60.0), np.full(20, 100.0)
    result = search(won, points, [Target(np.ones(20, bool), 0.8, 0.01, 5e-7, 5e-7)])
    assert (result.found, result.tried > 10**6) == ([], True)


@pytest.mark.parametrize(
    ("before", "after", "label"),
    [(9, 1, "explained"), (9, 2, "probable"), (9, 9, "unexplained"), (1, 1, "unexplained")],
)
def test_a_search_is_judged_by_the_numbers_that_it_did_not_use(before, after, label):
    assert status(before, after, slack=1) == label


def test_every_single_change_and_every_pair_in_two_rows_is_counted():
    won, points = np.array([10.0, 20]), np.array([30.0, 50])
    # Points won from 0 to those served, and points served from those won to 250, less the present.
    first, second = 30 + (250 - 10), 50 + (250 - 20)
    impossible = Target(np.ones(2, bool), 2.0, 0.1, 5e-7, 5e-7)
    assert search(won, points, [impossible]).tried == first + second + first * second
