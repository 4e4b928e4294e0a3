"""Exact values behind chapter 3's statements in words."""

import numpy as np
import pandas as pd
from numpy.polynomial import Polynomial

from tennis_markov.scoring.effects import KINDS, Effect
from tennis_markov.scoring.formats import BEST_OF_FIVE, BEST_OF_THREE
from tennis_markov.scoring.probabilities import game_probability, match_probability, set_probability
from tennis_markov.study.chapter_3.importance import SAMPRAS_SERVE

_SERVER, _STRONGER = 0.6, 0.65
_TOUR_RANGE = np.linspace(0.6, 0.75, 16)


def scoring_examples() -> pd.DataFrame:
    grid = np.linspace(0.02, 0.98, 49)
    a, b = grid[:, None], grid
    first, second = (set_probability(a, b, score="0-0", server=server) for server in "ab")
    band = np.array([0.6, 0.75])
    middle, slope = np.linspace(0.3, 0.7, 41), round((game_probability(0.500001) - 0.5) * 1e6, 4)
    values = {
        "hold at 0.6": game_probability(_SERVER),
        "set at 0.6 against Sampras": set_probability(_SERVER, SAMPRAS_SERVE),
        "match at 0.6 against Sampras": match_probability(_SERVER, SAMPRAS_SERVE, BEST_OF_FIVE),
        "best of three at 0.6 against Sampras": match_probability(
            _SERVER, SAMPRAS_SERVE, BEST_OF_THREE
        ),
        "largest gain from serving first": np.abs(first - second).max().round(12),
        "rise in games from 0.6 to 0.75": np.ptp(game_probability(band)),
        "rise in sets from 0.6 to 0.75": np.ptp(set_probability(band, SAMPRAS_SERVE)),
        "rise in matches from 0.6 to 0.75": np.ptp(
            match_probability(band, SAMPRAS_SERVE, BEST_OF_FIVE)
        ),
        "largest gap from the tangent between 0.3 and 0.7": np.abs(
            game_probability(middle) - 0.5 - slope * (middle - 0.5)
        ).max(),
        "largest gap from the best line between 0.3 and 0.7": np.abs(
            game_probability(middle) - Polynomial.fit(middle, game_probability(middle), 1)(middle)
        ).max(),
    }
    return pd.DataFrame({"quantity": list(values), "value": list(values.values())})


def effect_sizes(amplitude: float) -> pd.DataFrame:
    """A 60% server's hold, an even match where only he has the effect, and an uneven one."""
    effects = {kind: (kind, False) for kind in KINDS}
    effects |= {f"random {kind}": (kind, True) for kind in ("hot-hand", "back-to-the-wall")}
    rows = []
    for name, (kind, random) in effects.items():
        one, both = (Effect(kind, amplitude, players, random) for players in ("a", "both"))
        hold = game_probability(_SERVER, effect=one)
        cases = ((_SERVER, one), (_STRONGER, None), (_STRONGER, both))
        wins = [match_probability(p, _SERVER, BEST_OF_FIVE, effect=e) for p, e in cases]
        # Over every server for a hold, and over every pair of tour servers for a match.
        every, a, b = np.linspace(0, 1, 101), _TOUR_RANGE[:, None], _TOUR_RANGE
        any_hold = game_probability(every, effect=one) - game_probability(every)
        any_match = match_probability(a, b, BEST_OF_FIVE, effect=both) - match_probability(
            a, b, BEST_OF_FIVE
        )
        largest = (np.abs(change).max().round(12) for change in (any_hold, any_match))
        rows.append((name, game_probability(_SERVER), hold, *wins, *largest))
    columns = ["effect", "iid_hold", "hold", "even_match", "uneven_iid", "uneven_if_both"]
    return pd.DataFrame(rows, columns=[*columns, "largest_hold_change", "largest_change_if_both"])
