"""An event's own rounds give the shape of its draw."""

from itertools import combinations

import pandas as pd
import pytest

import tennis_markov as tm


def event(groups, knockout):
    """Each group's players finish in the order given. Earlier matches give everyone a rating."""
    rows = [("RR", *pair) for group in groups.split() for pair in combinations(group, 2)]
    rows += [(name, *pair) for name, pair in (x.split(":") for x in knockout.split())]
    table = pd.DataFrame(rows, columns=["round", "winner", "loser"])
    days = pd.to_timedelta(table["round"].map({"RR": 0, "R16": 1, "QF": 2, "SF": 3, "F": 4}), "D")
    table = table.assign(event="Cup", date=pd.Timestamp("2024-06-03") + days, score="6-4 6-4")
    earlier = table.assign(event="Ladder", round="", date=table["date"] - pd.Timedelta(days=30))
    return pd.concat([earlier, table])


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("groups", "knockout", "rounds"),
    [
        ("ABC DEF GHI JKL", "SF:AG SF:JD F:JA", {"SF": 4, "F": 2}),
        ("ABC DEF", "F:DA", {"F": 2}),
        ("ABC DEF", "SF:AE SF:BD F:BA", {"SF": 4, "F": 2}),
        ("ABCDE", "SF:AD SF:CB F:CA", {"SF": 4, "F": 2}),
        ("ABCD EFGH", "QF:AH QF:FC QF:ED QF:BG SF:AF SF:EB F:EA", {"QF": 8, "SF": 4, "F": 2}),
        ("ABCD", "", {}),
    ],
)
def test_as_many_go_on_as_did(groups, knockout, rounds):
    matches = event(groups, knockout)
    before = tm.forecaster(matches).event("Cup").set_index("player").loc[:, :"title"]
    assert before.sum().to_dict() == pytest.approx(rounds | {"title": 1})
    after = tm.forecaster(matches, as_of="2024-06-10").event("Cup")
    assert (after.at[0, "player"], after.at[0, "title"]) == (knockout[-2:-1] or "A", 1)


@pytest.mark.compiled
def test_without_a_knockout_the_guess_is_said_and_can_be_overruled(caplog):
    model = tm.forecaster(event("ABC DEF GHI JKL", ""))
    assert "QF" in model.event("Cup") and "--advance" in caplog.text
    assert "QF" not in model.event("Cup", advance=1)
    assert "F" not in model.draw(["Group A", "A", "B", "C"], advance=1)
    with pytest.raises(tm.InputError, match="advance must be 1 or 2"):
        model.event("Cup", advance=4)


def test_group_winners_who_skip_a_round_are_refused():
    with pytest.raises(tm.InputError, match="2 groups and then 2 matches in QF"):
        tm.forecaster(event("ABC DEF", "QF:BF QF:EC SF:AE SF:DB F:AD")).event("Cup")


@pytest.mark.parametrize(
    ("knockout", "fault"),
    [
        ("SF:AB SF:CD F:AD", "A beat D in F, but C beat D in SF"),
        ("QF:AB QF:AE SF:AC F:AD", "A beat . in QF, but A beat . in QF"),
        ("QF:EF SF:AB SF:CD F:AC", "E beat F in QF, but has no match in SF"),
    ],
)
def test_the_match_at_fault_is_named(knockout, fault):
    matches = event("", knockout).assign(event_id=lambda x: x["event"])
    with pytest.raises(tm.InputError, match=fault):
        tm.forecaster(matches).event("Cup")


@pytest.mark.parametrize("missing", [False, True])
def test_a_group_that_lacks_a_match_is_said_to(caplog, missing):
    table = event("ABCD EFGH", "SF:AF SF:EB F:AE")
    if missing:
        table = table.query("not (event == 'Cup' and winner == 'C' and loser == 'D')")
    tm.forecaster(table).event("Cup")
    assert ("has 5 matches, but is forecast as 4 players" in caplog.text) == missing
