"""An invented tour in the layout of the real files. Earlier names are stronger players."""

from datetime import date
from itertools import product

import numpy as np
import pandas as pd

FIRST = ("Zoë", "Ana-Lía", "Björn", "Cy")
LAST = ("Abara", "Brühl", "Caplan", "de Wit", "Ekwall", "Fenn")
NAMES = [f"{first} {last}{'ao'[i % 2] * i}" for last, (i, first) in product(LAST, enumerate(FIRST))]
EVENTS = ("Aria", "Brio", "Coda", "Dolce", "Etude", "Forte", "Grave", "Largo")
SKILL = np.linspace(0.06, -0.06, len(NAMES))


def tour(seasons=(2021, 2022), seed=1):
    generator, rows = np.random.default_rng(seed), []
    for season, (week, event) in product(seasons, enumerate(EVENTS)):
        start = date.fromisocalendar(season, 3 + 6 * week, 1)
        alive = [*range(4), *generator.choice(range(4, len(NAMES)), 12, replace=False)]
        alive = list(generator.permutation(alive))
        for round_name in ("R16", "QF", "SF", "F"):
            winners = []
            for pair in zip(alive[::2], alive[1::2], strict=True):
                points = generator.integers(55, 95, 2)
                edge = SKILL[pair[0]] - SKILL[pair[1]]
                won = generator.binomial(points, [0.62 + edge, 0.62 - edge])
                order = np.argsort(-won / points)
                row = {
                    "tourney_id": f"{season}-{week}",
                    "tourney_name": f"{event} Open",
                    "surface": ("Hard", "Clay")[week % 2],
                    "tourney_level": "250",
                    "tourney_date": f"{start:%Y%m%d}",
                    "round": round_name,
                    "best_of": 3,
                    "score": f"6-{generator.integers(5)} 6-{generator.integers(5)}",
                }
                for side, i in zip(("winner", "loser"), order, strict=True):
                    first_won = 2 * won[i] // 3
                    row |= {
                        f"{side}_id": f"P{pair[i]:02}",
                        f"{side}_name": NAMES[pair[i]],
                        f"{side}_rank": pair[i] + 1,
                        f"{side}_age": 20.5 + pair[i] % 9 + season - seasons[0],
                        f"{side[0]}_svpt": points[i],
                        f"{side[0]}_1stIn": first_won + (points[i] - won[i]) // 2,
                        f"{side[0]}_1stWon": first_won,
                        f"{side[0]}_2ndWon": won[i] - first_won,
                    }
                rows.append(row)
                winners.append(pair[order[0]])
            alive = winners
    return pd.DataFrame(rows)


def league(spread, players=60, results=2000, per_week=40, seed=0):
    """Winners only, from skills with this deviation in log odds. `truth` is the winner's chance."""
    generator = np.random.default_rng(seed)
    skill = generator.normal(0, spread, players)
    a = generator.integers(players, size=results)
    b = (a + generator.integers(1, players, results)) % players
    chance = 1 / (1 + np.exp(skill[b] - skill[a]))
    won = generator.random(results) < chance
    return pd.DataFrame(
        {
            "date": pd.Timestamp("2021-01-04")
            + pd.to_timedelta(np.arange(results) // per_week * 7, "D"),
            "winner": [f"Member {i}" for i in np.where(won, a, b)],
            "loser": [f"Member {i}" for i in np.where(won, b, a)],
            "truth": np.where(won, chance, 1 - chance),
        }
    )


def cleaning_table(matches):
    return pd.DataFrame(
        list(matches.attrs["cleaning"]), columns=["file", "action", "reason", "rows"]
    )
