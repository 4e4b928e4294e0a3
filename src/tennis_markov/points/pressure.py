"""A test of pressure that no change of form between games can bias.

From a level score, a server who has one chance for the whole game is as likely to lose a point and
then win one as the reverse. From 30-30 or deuce, losing first means facing break point. So a
weakness on break point makes lose-then-win rarer there than it is from 0-0 and 15-15.
That assumes that the second point, which is served to the ad court, differs alike at all of them.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Integers
from tennis_markov.points import kernel
from tennis_markov.points.effects import with_interval
from tennis_markov.points.sequences import Sequences, by_state, rules

AD_COURT, BREAK_POINT = "ad court, from level scores", "break point, from level scores"
BOTH = "break point and court together"
_NOT_LEVEL, _EARLY, _LATE = range(3)


def level_score_effects(parts: Sequence[Sequences]) -> pd.DataFrame:
    """In points per hundred to the server, as `effects_table` gives the other effects."""
    pairs = np.sum([_split_pairs(part) for part in parts], axis=0)[[_EARLY, _LATE]]
    p = np.concatenate([part.won for part in parts]).mean()
    lose_first, win_first = np.where(pairs > 0, pairs, np.nan).T
    early, late = np.log(lose_first / win_first)
    early_variance, late_variance = 1 / lose_first + 1 / win_first
    # Adding d to both second points moves the log odds by d / p(1 - p). Adding it only to the one
    # after a loss moves them by d / p.
    in_the_ad_court, on_break_point = 100 * p * (1 - p), 100 * p
    table = pd.DataFrame(
        {
            "effect": [AD_COURT, BREAK_POINT, BOTH],
            "estimate": [
                in_the_ad_court * early,
                on_break_point * (late - early),
                on_break_point * late,
            ],
            "standard_error": [
                in_the_ad_court * np.sqrt(early_variance),
                on_break_point * np.sqrt(early_variance + late_variance),
                on_break_point * np.sqrt(late_variance),
            ],
            "bias_removed": 0.0,
        }
    )
    return with_interval(table)


def _split_pairs(matches: Sequences) -> Integers:
    """Pairs of points that were shared, by the kind of score and by whether the first was won."""
    own, other = by_state(matches.format, "points").T
    kinds = np.where(own < 2, _EARLY, _LATE)
    decides = np.array([matches.format.game.is_over(x + 1, x) for x in own.tolist()])
    kinds[(own != other) | decides | (rules(matches.format).situation == kernel.TIEBREAK)] = (
        _NOT_LEVEL
    )
    first = np.flatnonzero(matches.won[:-1] != matches.won[1:])
    cells = 2 * kinds[matches.walk()[0][first]] + matches.won[first]
    return np.bincount(cells, minlength=6).reshape(3, 2)
