"""What changes when the choices that the dissertation leaves unstated are made the other way."""

import pandas as pd

from tennis_markov.matches.select.samples import dissertation_sample
from tennis_markov.players.fits import fit_observations, observations
from tennis_markov.players.head_to_head import STEPS
from tennis_markov.players.parameters import PARAMETERS
from tennis_markov.scoring.formats import Format
from tennis_markov.study.leaders import leaders
from tennis_markov.study.measure import groups
from tennis_markov.study.measure.fits import chi_square_tests
from tennis_markov.study.measure.outcomes import Model

_CLASSES = (6, 8, 10, 12, 16)
_ORDERS = 16_384


def sensitivity(
    matches: pd.DataFrame,
    top_players: pd.DataFrame,
    seasons: list[int],
    events: list[str],
    players: list[str],
    retirements: bool,
    round_robin: bool,
    field_classes: int,
    sample_classes: int,
    top: int,
    best_of: int,
    final_set: str,
) -> pd.DataFrame:
    first, last = seasons[0], seasons[-1]
    brackets, featured = groups.brackets(matches, first, events), groups.featured(matches, players)
    best = leaders(top_players, top)

    def results(retired: bool, groups_too: bool, by_points: bool) -> dict[str, float]:
        sample = dissertation_sample(matches, retired, groups_too)
        early, late = (observations(groups.season(sample, year)) for year in (first, last))
        model = Model(Format(best_of, final_set), STEPS, by_points)
        # Someone with no matches gets the field's fit.
        fits = fit_observations(early, {"": "field"} | featured, by_points).to_dict("records")
        values = {f"{fit['player']} {name}": fit[name] for fit in fits for name in PARAMETERS}
        for (name, event), chance in model.title_odds(early, brackets, featured).items():
            values[f"{name} chance of the {first} {event}"] = chance
        for method, ranks in model.ranks(late, list(best["player_id"]), _ORDERS).items():
            for name, rank in zip(best["player"][:4], ranks, strict=False):
                values[f"{name} {method} rank in {last}"] = rank
        return values

    def p_values(field: int, others: int) -> dict[str, float]:
        sample = dissertation_sample(matches, retirements, round_robin)
        tests = chi_square_tests(sample, first, events, players, field, others)
        return {f"{t.sample} {t.side} chi-square p": t.p_value for t in tests.itertuples()}

    baseline = results(retirements, round_robin, False) | p_values(field_classes, sample_classes)
    other_way = {True: "left out", False: "kept"}
    variants: dict[tuple[str, str | int], dict[str, float]] = {
        ("retirements", other_way[retirements]): results(not retirements, round_robin, False),
        ("round-robin events", other_way[round_robin]): results(
            retirements, not round_robin, False
        ),
        ("weighting", "by points"): results(retirements, round_robin, True),
        **{("chi-square classes", k): p_values(k, k) for k in _CLASSES},
    }
    return pd.DataFrame(
        [
            (*variant, quantity, baseline[quantity], value, round(value - baseline[quantity], 12))
            for variant, values in variants.items()
            for quantity, value in values.items()
        ],
        columns=["choice", "setting", "quantity", "baseline", "value", "change"],
    )
