"""tennis-markov check"""

from argparse import Namespace

from tennis_markov.commands.output import Answer
from tennis_markov.matches.reader import check_matches
from tennis_markov.tabular.sheet import ACTIONS, DROPPED

_LONGEST_CELL = 40


def run(options: Namespace) -> Answer:
    log = check_matches(
        options.files,
        corrections=options.corrections,
        encoding=options.encoding,
        date_order=options.date_order,
    )
    counts, matches = log["action"].value_counts(), log.attrs["matches"]
    dropped = counts.get(DROPPED, 0)
    title = f"Rows: {matches + dropped:,}. Matches: {matches:,}. Dropped: {dropped:,}."
    first = log.head(options.top)
    first = first.assign(cell=[cell[:_LONGEST_CELL] for cell in first["cell"]])
    shown = {
        file: entries.drop(columns="file") for file, entries in first.groupby("file", sort=False)
    }
    summary = ", ".join(f"{counts[action]:,} {action}" for action in ACTIONS if action in counts)
    notes = ["Everything was read as it stands."]
    if len(log):
        notes = [f"Entries: {summary}. To overrule one, see --corrections under --help."]
    if len(log) > len(first):
        notes.append(f"These are the first {len(first):,}: see --top or --csv.")
    return Answer(title, log, shown, {}, None, notes)
