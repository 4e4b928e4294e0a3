"""tennis-markov make-draw"""

import logging
import re
import secrets
from argparse import Namespace
from pathlib import Path

import pandas as pd

from tennis_markov.commands.output import Printout
from tennis_markov.draws.seeding import make_draw, usual_seeds
from tennis_markov.draws.typed import Lines, entry_list, read_lines
from tennis_markov.errors import InputError
lazy from tennis_markov.commands.rank import ranking

_SEEDS_TO_CHOOSE_FROM = 10**9
# A place in the entry list would be taken for one in the draw.
_LIST_NUMBER = re.compile(r"^\d+[.)]\s+")
_log = logging.getLogger(__name__)


def run(options: Namespace) -> Printout:
    lines = read_lines(Path(options.entrants), options.encoding)
    if options.seed_by:
        lines = _best_first(lines, options)
    elif options.season or options.matches or options.as_of:
        raise InputError("to order the entrants by those matches, add --seed-by METHOD")
    else:
        entry_list(lines, None, options.entrants)
    names = [_LIST_NUMBER.sub("", text.strip(' \t,;|"')) for _, text in lines]
    seeded = usual_seeds(len(names)) if options.seeded is None else options.seeded
    seed = secrets.randbelow(_SEEDS_TO_CHOOSE_FROM) if options.seed is None else options.seed
    places = make_draw(range(len(names)), seeded, seed)

    recipe = f"The same entrants give this draw again with --seeded {seeded} --seed {seed}"
    _log.info("%s", recipe)
    seeds = {number: number + 1 for number in range(seeded)}
    rows = pd.DataFrame(
        {
            "position": range(1, len(places) + 1),
            "seed": pd.Series(places, dtype=object).map(seeds).astype("Int64"),
            "player": ["bye" if number is None else names[number] for number in places],
        }
    )
    comments = [recipe, *(f"Seed {place}: {names[number]}" for number, place in seeds.items())]
    return Printout([*(f"# {comment}" for comment in comments), *rows["player"]], rows)


def _best_first(lines: Lines, options: Namespace) -> Lines:
    """Equals keep the file's order, as do those without a rank, who come last."""
    method, *files = options.seed_by
    options.matches = [*(options.matches or ()), *files] or None
    evidence, table = ranking(options, method)
    entrants = entry_list(lines, evidence, options.entrants)
    ranks = table.set_index("player_id")["rank"].reindex([entrant.key for entrant in entrants])
    if unranked := [x.name for x, rank in zip(entrants, ranks, strict=True) if pd.isna(rank)]:
        _log.warning("Placed last, for too few matches to rank: %s", "; ".join(unranked))
    order = ranks.reset_index(drop=True).sort_values(kind="stable").index
    return [lines[number] for number in order]
