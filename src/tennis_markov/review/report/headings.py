"""Columns and settings, in words."""

import re

_WORDS = {
    "n": "observations",
    "p": "serve chance",
    "sd": "SD",
    "atp_rank": "official rank",
    "accepted_at": "accepted at level",
    "atp-points": "ATP points",
    "bradley-terry": "Bradley-Terry",
    "bradley-terry-games": "Bradley-Terry on games",
    "pagerank": "PageRank",
    "batch_sd": "simulated SD of batches",
    "beta_binomial_fits_better": "beta-binomial fits better",
    "beta_binomial_gain": "beta-binomial gain",
    "adjusted_p": "adjusted p-value",
    "calibrated_p": "calibrated p-value",
    "chi_square": "chi-square",
    "degrees": "degrees of freedom",
    "exact_batch_sd": "exact SD of batches",
    "expected": "exact expectation",
    "expected_sd": "exact SD",
    "expected_tournament_rank": "exact tournament rank",
    "field_return": "field's return mean",
    "from_p": "from serve chance",
    "to_p": "to serve chance",
    "high": "interval to",
    "low": "interval from",
    "iid_hold": "hold, independent points",
    "p_value": "p-value",
    "raw": "own estimate",
    "raw_error": "its standard error",
    "true_sd": "model's own SD",
    "uneven_iid": "uneven match, independent points",
    "uneven_if_both": "uneven match, both affected",
    "largest_change_if_both": "largest change, both affected",
    "value_error": "SD per match",
}
_SIMULATED_RANKS = {
    "tournament_rank": "simulated tournament rank",
    "matrix_rank": "simulated matrix rank",
}
_TITLES = {"wins": "simulated titles per 1,000", "expected": "exact titles per 1,000"}
# Where a name means something else in one table.
_IN_TABLE = {
    "table_2_1": {"n": "step", "x": "number", "ax_plus_b": "before the modulus"},
    "table_2_2": {"n": "step", "x": "number", "a_inverse_plus_b": "before the modulus"},
    "table_2_3": {"n": "step", "x": "number"},
    "table_4_3": {"mean": "simulated chance", "exact": "exact chance"},
    "table_4_4": _TITLES,
    "table_4_5": _TITLES,
    "table_6_2": {"points": "simulated points", "sd": "simulated SD"},
    "table_a_1": {"window": "season, or year to the event"},
    "joint_tests": {"with_recovered_data": "chi-square with recovered data"},
    "table_6_4": {"value": "simulated value", "exact": "exact value"},
    "table_6_5": _SIMULATED_RANKS,
    "rank_history": _SIMULATED_RANKS,
    "semifinal_odds": {"semifinal": "semifinal simulated", "title": "title simulated"},
    "four_player_matrix": {"rating": "simulated rating", "exact": "exact rating"},
    "game_distributions": {"mean": "simulated hold", "exact": "exact hold"},
    "top_four_matrix": {"share": "simulated share", "exact": "exact share"},
}
_PATTERNS = {
    r"^expected_sd_(\d+)$": r"exact SD, \1 won",
    r"^sd_(\d+)$": r"simulated SD, \1 won",
    r"^m(\d)$": r"method \1",
    r"_low$": " from",
    r"_high$": " to",
    r"(?<![^_])sd(?![^_])": "SD",
}
_NAME = re.compile(r"[a-z\d]+([_-][a-z\d]+)*")


def words(name: str, table: str = "") -> str:
    """Anything but an identifier, such as a player's name, stays as it is."""
    if known := (_WORDS | _IN_TABLE.get(table, {})).get(name):
        return known
    if not _NAME.fullmatch(name):
        return name
    for pattern, replacement in _PATTERNS.items():
        name = re.sub(pattern, replacement, name)
    return re.sub("[_-]", " ", name)


def heading(name: str, table: str = "") -> str:
    text = words(name, table)
    return text if text.startswith("p-") else text[:1].upper() + text[1:]
