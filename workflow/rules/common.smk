# Paths, and the few helpers that every rule uses.

import os
import re
import sys
from functools import cache

from snakemake.exceptions import WorkflowError

from tennis_markov.errors import InputError
from tennis_markov.jobs import settings
from tennis_markov.jobs.dependencies import source_files
from tennis_markov.jobs.pool import run_job, stop_workers_on_interrupt
from tennis_markov.review.catalogue import CAPTIONS_FILE, CHAPTERS, chapter_of, label, read_captions
from tennis_markov.study.labels import pooled_label, window_labels

try:
    settings.validate(config, ROOT)
    REPRODUCTION = settings.is_reproduction(config, ROOT)
    SOURCE = settings.choose_source(config, ROOT, REPRODUCTION)
    RANKING_FILES = settings.ranking_files(config, REPRODUCTION)
except InputError as error:
    sys.exit(f"Error: {error}")
stop_workers_on_interrupt()

CAPTIONS = read_captions(ROOT / CAPTIONS_FILE)
# Snakemake shows a caption template nothing but the job and the config.
config["captions"] = CAPTIONS if REPRODUCTION else {}

OUT = "" if config["output"] == "." else f"{Path(config['output'])}/"
RESULTS = f"{OUT}results"
SCORECARD, REPORT = f"{RESULTS}/scorecard.csv", f"{RESULTS}/report.html"
FIRST_SEASON, LAST_SEASON = config["seasons"][0], config["seasons"][-1]
# Each player keeps the colour of his place in this list.
PALETTE = config["players"] + config["ranked_players"]
# Filled in as rules are declared: each chapter's products, and the files that are measurements.
PRODUCTS = {chapter: [] for chapter in CHAPTERS}
MEASURED = []


def slugs(names):
    """Names as they appear in file names, and back."""
    found = {re.sub(r"\W+", "_", name.lower()).strip("_"): name for name in names}
    if len(found) < len(names):
        sys.exit(f"Error: these names are too alike to name files: {', '.join(names)}")
    return found


EVENTS = slugs(config["events"])
WINDOWS = slugs(window_labels(config["seasons"], config["events"]))


def table(name):
    return f"{RESULTS}/tables/{name}.csv"


def measurement(name):
    return f"{RESULTS}/measurements/{name}.csv"


def experiment(name):
    return f"{RESULTS}/experiments/{name}.csv"


def log_file(name):
    return f"{OUT}logs/{name}.log"


def new_table(name):
    return _product(name, [table(name)])


def new_figure(name):
    return _product(name, [f"{OUT}figures/{name}.png", f"{OUT}figures/{name}.pdf"])


def _product(name, paths):
    """Enter outputs under their chapter's target, and in `snakemake --report`."""
    chapter = chapter_of(name, CAPTIONS)
    PRODUCTS[chapter] += paths
    caption = str(ROOT / "workflow/report/caption.rst") if REPRODUCTION else None
    shown = report(paths[0], caption, category=CHAPTERS[chapter], labels={"item": label(name)})
    return [shown, *paths[1:]]


def products(chapter=None):
    """An input function, because later files may still add to a chapter."""
    return lambda _: [path for key in PRODUCTS if chapter in (None, key) for path in PRODUCTS[key]]


@cache
def code(module):
    """The source of a rule's module and of all that it imports, so that an edit reruns the rule."""
    files = source_files(module) + source_files("jobs.files")[:1] + source_files("tables")[:1]
    return [shipped(file) for file in dict.fromkeys(files)]


@cache
def shipped(path):
    """A file of the project: relative if it is under this folder, so that the folder can move."""
    return str(ROOT / path).removeprefix(os.getcwd() + os.sep)


def keys(*names):
    """Only the config keys that a rule names can rerun it."""
    return {name: config[name] for name in names}


def sizes(*names):
    return {name: max(2, round(config[name] * config["scale"])) for name in names}


def measured(path, **inputs):
    """The inputs of a measurement; without raw data, its stored copy stands in for them."""
    stored = path.removeprefix(f"{RESULTS}/")
    MEASURED.append(stored)
    return inputs if SOURCE == "raw" else {"reference": shipped(f"data/reference/{stored}")}


def announce_source():
    if SOURCE == "reference":
        why = "as asked" if config["source"] == "reference" else "as the raw files are out of reach"
        print(
            f"Using the reference measurements in data/reference/, {why}. "
            "They are not recomputed; everything after them is.",
            file=sys.stderr,
        )
    if not RANKING_FILES:
        print("No ranking list: official ranks are those in the match files.", file=sys.stderr)


def announce_results():
    announce_source()
    if REPRODUCTION and "scorecard" in {job.rule.name for job in workflow.dag.jobs}:
        from tennis_markov.review.totals import closing_lines

        print(closing_lines(Path(SCORECARD)), file=sys.stderr)
    print(f"Figures are in {OUT}figures/ and tables in {RESULTS}/tables/.", file=sys.stderr)
