import random

import pandas as pd
import pytest

import tennis_markov as tm
from tennis_markov.matches.parse.scorelines import read_scoreline

SPELLINGS = {
    "7-6(5) 6-4": [
        *("7-6 (7-5) 6-4", "7-6 (5), 6-4", "76(5) 64", "7/6(5) 6/4", "7:6 (7:5); 6:4", "7–6⁵ 6–4"),
        *("7(7)-6(5) 6-4", "7 - 6 (5) 6 - 4", "7-6[7-5] 6-4", "7-6(5),6-4", "7-6(5) 6 4"),
    ],
    "6-4 3-6 [10-7]": [
        *("6-4 3-6 10-7", "6-4, 3-6, 1-0(7)", "6-4 3-6 (10-7)", "64 36 107", "6-4 3-6 1-0 (10-7)"),
        "6/4 3/6 [10/7]",
    ],
    "6-4 6-7(3) [12-10]": ["6-4 6-7(3) 1-0(10)", "6-4 6-7 (3-7) [12-10]"],
    "6-4 6-7 [10-8]": ["6-4 6-7 (10-8)"],
}


@pytest.mark.parametrize(("plain", "typed"), [(k, x) for k, xs in SPELLINGS.items() for x in xs])
def test_files_and_live_scores_share_their_spellings(plain, typed):
    assert read_scoreline(typed) == read_scoreline(plain)
    assert read_scoreline(typed).text == plain
    assert tm.match_probability(0.6, 0.6, tm.Format(3, "match-tiebreak"), score=typed) == 1


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("6/4, 3/3, 30/40", "6-4 3-3 30-40"),
        ("64 43 (30-15)", "6-4 4-3 30-15"),
        ("6-7 (5-7) 6-6 (3-2)", "6-7 6-6 3-2"),
        ("1-0 30 all", "1-0 30-30"),
        ("2:2 love-15", "2-2 0-15"),
        ("2-2 adv-40", "2-2 A-40"),
    ],
)
def test_live_scores_as_typed(typed, plain):
    assert tm.match_probability(0.65, 0.6, score=typed) == tm.match_probability(
        0.65, 0.6, score=plain
    )


@pytest.mark.parametrize(
    ("score", "outcome", "games"),
    [
        ("7-6(5) 3-6 [10-7]", "completed", (11, 12)),
        ("0-6 3-6", "completed", (12, 3)),
        ("6-4 3-6 10-8", "completed", (19, 18)),
        ("0-6 RET", "retired", (0, 6)),
        ("6-1 2-0 ret'd", "retired", (8, 1)),
        ("6-1 Def.", "retired", (6, 1)),
        ("RET", "retired", (0, 0)),
        *((x, "walkover", (0, 0)) for x in ("Walkover", "w.o.", "Default", "0-0 RET", "scratched")),
        ("0-6 0-6 W/O", "retired", (0, 12)),
        ("6-0 6-0 W/O", "walkover", (0, 0)),
        ("4-2 2-4 7-5", "completed", (7, 6)),
        ("6-4 6-3 (2-0)", "completed", (12, 7)),
        ("6-5(3) 9-8", "completed", (15, 13)),
        ("6-4 4-2", "unknown", (10, 6)),
        *((x, "unknown", (0, 0)) for x in ("", "UNK", "6-4 9-2", "21-15 21-18", "6-4 6-3 6-2 6-1")),
    ],
)
def test_outcomes(score, outcome, games):
    row = {"event": "Wimbledon", "winner": "A", "loser": "B", "score": score}
    match = tm.read_matches(pd.DataFrame([row])).fillna({"winner_score": 0, "loser_score": 0})
    assert tuple(match.loc[0, ["outcome", "winner_score", "loser_score"]]) == (outcome, *games)


@pytest.mark.parametrize(
    "score",
    [
        "4-4 Played and unfinished",
        "postponed",
        "6-4 4-6 draw",
        "04-Jun",
        "2024-06-04",
        "6-4-2010",
        "6-3 4-4 XYZ",
    ],
)
def test_a_score_that_may_be_no_win_stands_only_in_a_knockout(score):
    table = pd.DataFrame({"round": ["RR", "F"], "winner": "A", "loser": "B", "score": score})
    log = tm.check_matches(table)
    assert list(log["cell"]) == [score] * 2 and log.at[0, "action"] == "dropped"
    assert log.at[1, "action"] == ("blanked" if read_scoreline(score).fault else "dropped")


@pytest.mark.parametrize(
    ("score", "kind", "final_set", "tiebreaks"),
    [
        ("7-6(3) 6-7 7-5", "standard", "", 2),
        ("6-4 3-6 [10-8]", "standard", "match-tiebreak", 0),
        ("6-4 3-6 9-7", "standard", "advantage", 0),
        ("6-4 3-6 13-12(3)", "standard", "tiebreak-at-12", 1),
        ("5-3 5-4(2)", "short", "", 1),
        ("4-3(2) 4-1", "fast4", "", 1),
        ("4-3(5) 4-1 4-0", "next-gen", "", 1),
        ("8-7", "pro", "", 1),
        ("8-6", "pro", "", 0),
        ("35-7", "", "", 0),
    ],
)
def test_what_a_score_shows_of_its_format(score, kind, final_set, tiebreaks):
    line = read_scoreline(score)
    assert (line.set, line.final_set, line.tiebreaks, line.whole) == (
        kind,
        final_set,
        tiebreaks,
        True,
    )


def test_ten_eight_is_a_tiebreak_unless_long_sets_are_played(read):
    matches = read(
        "date,event,winner,loser,score\n2015-05-04,Club,A,B,6-4 3-6 10-8\n"
        "2015-07-04,Wimbledon,A,B,6-4 3-6 10-8\n"
    )
    assert list(matches["winner_score"]) == [10, 19]


def test_a_level_score_is_a_tie_except_in_a_knockout(read):
    matches = read("round,winner,loser,score\nRR,A,B,6-4 4-6\nF,C,D,6-4 4-6\nRR,E,F,6-4 2-3\n")
    assert list(matches["winner"]) == ["C", "E"]


def test_any_sport(read):
    matches = read(
        "winner,loser,winner_score,loser_score\nOwls,Rams,35,7\nRams,Owls,10,10\nRams,Bees,2.5,1.5\n"
    )
    assert matches[["winner_score", "loser_score"]].to_numpy().tolist() == [[35, 7], [2.5, 1.5]]
    assert list(tm.rank(matches, "keener-share", prior=0)["player"]) == ["Owls", "Rams", "Bees"]


@pytest.mark.parametrize("typed", ["7-65 6-4", "77-65 6-4", "7-6 (7-5 TB) 6-4", "def. 7-6(5) 6-4"])
def test_pasted_scores(typed):
    assert read_scoreline(typed) == read_scoreline("7-6(5) 6-4")


@pytest.mark.parametrize("score", ["63-7", "6-4 4-6 6-7 7-6 70-68"])
def test_large_counts_are_no_tiebreaks(score):
    assert read_scoreline(score).text == score


@pytest.mark.parametrize(
    ("column", "cells", "outcomes"),
    [
        ("status", ["Walkover (ill)", "Retired - injury"], ["walkover", "retired"]),
        ("status", ["Abandoned (rain)", "Interrupted", "Not completed", "Pending", "Live"], []),
        ("score", ["did not play", "not completed"], []),
        ("score", ["6-4 2-1 (r)", "6-4 2-1r", "6-4 2-1 ab."], ["retired"] * 3),
    ],
)
def test_endings_as_typed(read, column, cells, outcomes):
    matches = read(f"winner,loser,{column}\nA,B,\n" + "".join(f"A,C,{x}\n" for x in cells))
    assert list(matches["outcome"][1:]) == outcomes


@pytest.mark.parametrize("long_sets", [False, True])
def test_tidy_and_untidy_spellings_agree(long_sets):
    """Tidy scores are read in parts, and without their tiebreaks' points. Commas prevent both."""
    sets = "6-4 4-6 7-6(5) 6-7 0-0 3-1 1-0(9) 10-8 8-10 10-3 13-12(2) 7-65 70-68"
    generator = random.Random(0)
    for _ in range(3000):
        words = generator.choices(sets.split(), k=generator.randint(1, 5))
        score = " ".join(words + ["RET"] * generator.randint(0, 1))
        tidy, untidy = (
            read_scoreline(x, long_sets=long_sets)
            for x in (score, score.replace(" ", ",").replace("(", " ("))
        )
        assert tidy == untidy, score
