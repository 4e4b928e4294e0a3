"""The dynamic model's ratings, and the odds that they give through the Markov chain."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from tennis_markov.core.arrays import Floats
from tennis_markov.forecast import form
from tennis_markov.forecast.predictors import PREDICTORS
from tennis_markov.scoring.formats import Format
from tennis_markov.scoring.probabilities import before_the_toss

# The cause that each part of the filter's skill counts towards.
CAUSE_OF_PART = ("level", "form", "surface", "surface", "surface")
CAUSES = tuple(dict.fromkeys([*CAUSE_OF_PART, *(x.cause for x in PREDICTORS)]))


class Skills(NamedTuple):
    """An entry for each player, with the league that he was rated in."""

    strength: Floats
    variance: Floats
    style: Floats
    level: Floats
    shrink: Floats
    doubt: Floats
    slope: Floats
    spread: Floats
    long_spread: Floats
    serve_shift: Floats
    # His strength split among `CAUSES`; no columns if nobody will ask why.
    causes: Floats


def joined(parts: Iterable[Skills]) -> Skills:
    return Skills._make(map(np.concatenate, zip(*parts, strict=True)))


def chain_log_odds(a: Skills, b: Skills, format: Format) -> Floats:
    """A's log odds before the league's slope. A lead counts for less when it is in doubt."""
    doubt = np.sqrt(1 + a.doubt**2 * a.variance + b.doubt**2 * b.variance)
    lead = (a.shrink + b.shrink) / 2 * (a.strength - b.strength) / doubt / 100
    return form.log_odds(before_the_toss(*form.serve_chances(mean_serve(a, b), lead), format))


def chance(a: Skills, b: Skills, format: Format) -> Floats:
    return form.logistic((a.slope + b.slope) / 2 * chain_log_odds(a, b, format))


def mean_serve(a: Skills, b: Skills) -> Floats:
    return np.clip((a.level + b.level + a.style + b.style) / 200, 0.25, 0.85)


def why(a: Skills, b: Skills, format: Format) -> dict[str, float]:
    """For one pair: A's log odds, shared among the causes as his lead in strength is."""
    gaps = (a.causes - b.causes)[0]
    # Between equals, the odds per point of lead are those of a tiny lead.
    lead = max(abs(gaps.sum()), 1e-6)
    ahead = a._replace(strength=b.strength + lead)
    per_point = form.log_odds(chance(ahead, b, format)).item() / lead
    return dict(zip(CAUSES, per_point * gaps, strict=True))
