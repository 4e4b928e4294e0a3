"""Recognise a folder that 0.1.0 built, which has no marker to say whose it is."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tennis_markov.jobs.settings import DATA_KEYS, Config, reference_settings

_LOG_OPENING = re.compile(
    r"(?:study|review)\.[\w.]+ with (?P<params>\{.*)|Copied from .*data/reference/"
)
_LONGEST_OPENING = 10_000
# All that format 1 wrote. Any other file in such a folder is the user's.
_WRITTEN = re.compile(
    r"""logs/.* | figures/(fig_\w_\d+ | fig_season_rankings | calibration)\.\w+
    | results/(report\.html | scorecard\.csv | experiments/(?!measured_curves).*
        | forecast/(calibration|scores|seasons|slams|ideas)\.csv | forecast/fitted\.json
        | matches/(all|history|lists|sample|study)\.parquet
        | measurements/(draws|(field|player)_histograms|top_players|us_open_servers)\.csv
        | tables/(table_\w_\d | binomial_noise | bootstrap_(fits|ranks|titles) | buffon_needle
            | chi_square | cleaning | consistency | convergence_exponents | effect_sizes
            | (elo|head_to_head)_example | (four_player|top_four)_matrix | game_distributions
            | generator_periods | important_points | majority_cycle | rank_history
            | ranking_matrices | records | round_counts | sampras_rounds | scoring_examples
            | season_rankings | seeding_tiers | semifinal_odds | sensitivity)\.csv)""",
    re.VERBOSE,
)


def is_first_format(files: Sequence[Path], folder: Path, root: Path) -> bool:
    return any(_logged_params(x) is not None or _is_stored_table(x, folder, root) for x in files)


def could_have_written(path: Path, folder: Path) -> bool:
    return bool(_WRITTEN.fullmatch(path.relative_to(folder).as_posix()))


def holds_the_reproduction(files: Sequence[Path], folder: Path, root: Path) -> bool:
    """Each job's log opens with its params, which show whose matches it was about."""
    if (folder / "results/scorecard.csv").exists():
        return True
    jobs = [params for params in map(_logged_params, files) if params is not None]
    if not jobs:
        # A study had to name a folder of its own.
        return folder.resolve() == Path.cwd().resolve()
    stored = reference_settings(root)
    usual = {key: stored[key] for key in DATA_KEYS} | {"pinned": True}
    # One job reads the earlier seasons that chapters 3 and 5 quote.
    jobs = [params for params in jobs if not params.get("games")]
    return all(params.get(key, value) == value for params in jobs for key, value in usual.items())


def _logged_params(path: Path) -> Config | None:
    """None if this is not a job's log."""
    if path.suffix != ".log":
        return None
    with path.open(encoding="utf-8", errors="replace") as file:
        found = _LOG_OPENING.match(file.readline(_LONGEST_OPENING))
    if not found:
        return None
    with suppress(SyntaxError, ValueError):
        return dict(ast.literal_eval(found["params"] or "{}"))
    return {}


def _is_stored_table(path: Path, folder: Path, root: Path) -> bool:
    stored = root / "data/reference/tables" / path.name
    return (
        path.parent == folder / "results/tables"
        and stored.exists()
        and stored.read_bytes() == path.read_bytes()
    )
