# Paths, and the few helpers that every rule uses.

import os
import re
import sys
from functools import cache

from snakemake.exceptions import WorkflowError
from snakemake.io import is_callable

from tennis_markov.jobs import console, folders, settings, supply
from tennis_markov.jobs.dependencies import source_files
from tennis_markov.jobs.folders import digests
from tennis_markov.jobs.pool import run_job, stop_workers_on_interrupt
from tennis_markov.download.pins import TOURS, pins
from tennis_markov.download.sources import RAW_FOLDER, raw_file
from tennis_markov.review.catalogue import CAPTIONS_FILE, CHAPTERS, chapter_of, label, read_captions
from tennis_markov.study.labels import pooled_label, window_labels

with console.plain_errors():
    settings.validate(config, ROOT)
    CHANGED = settings.changed_questions(config, ROOT)
    REPRODUCTION, DISSERTATION_DATA = not CHANGED, CHANGED.keys().isdisjoint(settings.DATA_KEYS)
    FOLDER = folders.output_folder(config["output"], CHANGED)
    if FOLDER != Path(config["output"]) and workflow.is_main_process:
        console.say(folders.why_moved(FOLDER, CHANGED))
    SUPPLY = supply.decide(config, ROOT, CHANGED, workflow.is_main_process)
workflow.register_envvars(supply.DECISION_VARIABLE)
stop_workers_on_interrupt()

CAPTIONS = read_captions(ROOT / CAPTIONS_FILE)

OUT = "" if FOLDER == Path() else f"{FOLDER}/"
RESULTS = f"{OUT}results"
SCORECARD, REPORT = f"{RESULTS}/scorecard.csv", f"{RESULTS}/report.html"
MATCHES, SAMPLE, LISTS, HISTORY = (
    f"{RESULTS}/matches/{name}.parquet" for name in ("study", "sample", "lists", "history")
)
COLLECTION = TOURS[config["tour"]].collection
# The collection behind each file that a measurement can read.
MADE_FROM = {MATCHES: COLLECTION, SAMPLE: COLLECTION, LISTS: "rankings", HISTORY: "matches"}
FIRST_SEASON, LAST_SEASON = config["seasons"][0], config["seasons"][-1]
# Each player keeps the colour of his place in this list.
PALETTE = config["players"] + config["ranked_players"]
# Filled in as rules are declared: each chapter's products, the measurements, and those copied.
PRODUCTS = {chapter: [] for chapter in CHAPTERS}
MEASURED, COPIED = [], []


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


def experiments():
    """Those that the rules so far read."""
    inputs = (path for rule in workflow.rules for path in rule.input if not is_callable(path))
    return [str(x) for x in inputs if x.startswith(f"{RESULTS}/experiments/") and "{" not in x]


def log_file(name):
    return f"{OUT}logs/{name}.log"


def new_table(name):
    return _product(name, [table(name)])


def new_figure(name):
    return _product(name, [f"{OUT}figures/{name}.png", f"{OUT}figures/{name}.pdf"])


def _product(name, paths):
    """Enter outputs under their chapter's target, and in `snakemake --report`."""
    with console.plain_errors():
        chapter = chapter_of(name, CAPTIONS)
    PRODUCTS[chapter] += paths
    caption = str(ROOT / "workflow/report/caption.rst")
    shown = report(paths[0], caption, category=CHAPTERS[chapter], labels={"item": label(name)})
    return [shown, *paths[1:]]


def products(chapter=None):
    """An input function, because later files may still add to a chapter."""
    return lambda _: [path for key in PRODUCTS if chapter in (None, key) for path in PRODUCTS[key]]


@cache
def shipped(path):
    """A file of the project: relative if it is under this folder, so that the folder can move."""
    return str(ROOT / path).removeprefix(f"{os.getcwd()}{os.sep}")


def keys(*names):
    """Only the config keys that a rule names can rerun it."""
    return {name: config[name] for name in names}


def sizes(*names):
    return {name: max(2, round(config[name] * config["scale"])) for name in names}


def raw_files(collection, names, group=None):
    def files(_):
        if names and (group or collection) in SUPPLY.missing:
            raise WorkflowError("this target needs the raw match files, which this run lacks")
        return [str(raw_file(collection, name)) for name in names]

    return files


def downloadable():
    """Files that are here are plain inputs, which no --forceall can delete."""
    present = "|".join(re.escape(f"{x.parent.name}/{x.stem}") for x in RAW_FOLDER.glob("*/*.csv"))
    return rf"(?!(?:{present})[.])(?:{'|'.join(pins())})/\w+"


def extra_files(name, only=None):
    collection, names = supply.EXTRAS[name]
    files = raw_files(collection, only or names, name)
    MADE_FROM[files] = name
    return files


def if_within_reach(collection, names, paths):
    """A mirror without this collection still builds the rest."""

    def reached(_):
        if supply.within_reach(collection, names):
            return paths
        logger.warning(
            f"The forecast test goes on without the {collection} files, which are out of reach."
        )
        return []

    return reached


def every_tier(seasons):
    def files(wildcards):
        lower = raw_files("challengers", seasons)(wildcards)
        tour = raw_files("matches", seasons)(wildcards)
        return tour + if_within_reach("challengers", seasons, lower)(wildcards)

    return files


def both_tours(name):
    return [measurement(f"{tour}_{name}") for tour in TOURS]


def every_season(tour):
    return f"{RESULTS}/matches/every_{tour}_season.parquet"


def measurements(tour, *names):
    return [measurement(f"{tour}_{name}") for name in names]


def with_the_null(name):
    return [*both_tours(name), measurement(f"simulated_{name}")]


def measured(paths, **inputs):
    """The inputs of a measurement; without its raw data, stored copies stand in for them."""
    stored = [x.removeprefix(f"{RESULTS}/") for x in ([paths] if isinstance(paths, str) else paths)]
    MEASURED.extend(stored)
    if not any(x in inputs.values() and name in SUPPLY.missing for x, name in MADE_FROM.items()):
        return inputs
    COPIED.extend(stored)
    return {"reference": [shipped(f"data/reference/{name}") for name in stored]}


def literal(value):
    """Snakemake reads `{...}` in text as a wildcard, unless a function returns that text."""
    return lambda _: value


def finish_rules():
    """Make each function's code an input, so that an edit reruns it. Then check the folder."""
    for each in workflow.rules:
        function = each.params.get("function")
        # Params hold the user's names, so a rule that wants a wildcard asks with a function.
        for name, value in each.params.items():
            if isinstance(value, str | list) and "{" in str(value):
                setattr(each.params, name, literal(value))
        # No edit should download a file again, or copy a measurement again.
        if function and each.name != "download" and not each.input.get("reference"):
            each.input_modifier = workflow.modifier.path_modifier
            each.set_input(code=list(map(shipped, source_files(function.partition(":")[0]))))
    if workflow.is_main_process:
        with console.plain_errors():
            folders.check_ownership(FOLDER, REPRODUCTION, workflow.rules, ROOT)


def announce_start():
    with console.plain_errors():
        folders.claim(FOLDER, REPRODUCTION)
    if not (workflow.output_settings.verbose or workflow.output_settings.log_handler_settings):
        console.print_a_line_per_job()
    console.say(*SUPPLY.notes)


def announce_results():
    console.say(*SUPPLY.notes)
    ran = {job.rule.name for job in workflow.dag.jobs}
    if "scorecard" in ran:
        from tennis_markov.review.totals import closing_lines

        console.say(closing_lines(Path(SCORECARD)))
    elif "html_report" in ran:
        console.say(f"Start with {REPORT}.")
    console.say(f"Figures are in {OUT}figures/ and tables in {RESULTS}/tables/.")
