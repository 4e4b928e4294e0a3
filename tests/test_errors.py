import inspect

import numpy as np
import pytest

import tennis_markov as tm
from tools.manual import public

WINS = [[0.5, 0.7], [0.3, 0.5]]


def good_calls(matches):
    fits, model, chances = tm.fit_players(matches), tm.forecaster(matches), {"p_a": 0.6, "p_b": 0.6}
    calls = dict.fromkeys(["match_probability", "set_probability", "set_scores"], chances)
    calls |= dict.fromkeys(["tiebreak_probability", "point_importance"], chances)
    calls |= dict.fromkeys(["total_games", "game_margin", "any_tiebreak"], chances)
    calls |= dict.fromkeys(["fit_field", "fit_players", "rank", "forecaster"], {"matches": matches})  # noqa: RUF024
    return calls | {
        "game_probability": {"p": 0.6},
        "simulate_games": {"p": 0.6, "n": 10},
        "simulate_matches": chances | {"n": 10},
        "simulate_head_to_head": {"a": fits.iloc[0], "b": fits.iloc[1], "n": 10},
        "win_matrix": {"fits": fits[:2]},
        "draw_odds": {"wins": WINS},
        "simulate_draws": {"wins": WINS, "n": 10},
        "backtest": {"matches": matches[:20], "first_season": 2021},
        "read_matches": {"paths": matches[:20]},
        "check_matches": {"paths": matches[:20]},
        "season_files": {"seasons": []},
        "read_seasons": {"seasons": []},
        "score_forecasts": {"forecasts": tm.backtest(matches[:20], 2021)},
        "make_draw": {"entrants": ["A", "B"]},
        "Format": {},
        "Effect": {"kind": "hot-hand"},
        "match": {"self": model, "a": "Abara", "b": "Fenn"},
        "draw": {"self": model, "names": ["Abara", "Fenn"]},
        "event": {"self": model, "name": "Largo"},
        "ratings": {"self": model},
        "fixtures": {
            "self": model,
            "table": matches[:2].rename(columns={"winner": "a", "loser": "b"}),
        },
        "history": {"self": model},
        "Forecaster.win_matrix": {"self": model, "names": ["Abara", "Fenn"]},
        "format_of": {"self": model, "event": "Largo"},
    }


@pytest.mark.compiled
def test_an_argument_of_the_wrong_type_is_an_input_error(matches):
    calls, escaped = good_calls(matches), []
    for name, function in public():
        if "Args:" not in function.__doc__:
            continue
        good = calls.get(name) or calls[name.partition(".")[2]]
        for argument in set(inspect.signature(function).parameters) - {"self", "options"}:
            for wrong in (object(), 1.5j, [object()], "?", None, {"a": 1}, np.array([1, 2])):
                try:
                    if name == "Forecaster.history":
                        function(good["self"], wrong)
                    else:
                        function(**good | {argument: wrong})
                except tm.InputError:
                    pass
                except Exception as error:
                    escaped.append((name, argument, wrong, error))
    assert not escaped, "\n".join(map(str, escaped))


def test_the_message_names_the_argument(matches):
    with pytest.raises(tm.InputError, match="first_season must be int, not '2022'"):
        tm.backtest(matches, "2022")
    with pytest.raises(tm.InputError, match=r"effect must be Effect \| None, not 'hot-hand'"):
        tm.match_probability(0.6, 0.6, effect="hot-hand")
    with pytest.raises(tm.InputError, match="no_ad must be True or False"):
        tm.game_probability(0.6, no_ad="no")
    with pytest.raises(tm.InputError, match="k must be a number"):
        tm.rank(matches, "elo", k="32")


def test_a_draw_past_the_limit_is_refused():
    with pytest.raises(tm.InputError, match="1,024"):
        tm.draw_odds(WINS, [0, 1, *[None] * 2046])
    with pytest.raises(tm.InputError, match="1,024"):
        tm.simulate_draws(np.full((1025, 1025), 0.5))
