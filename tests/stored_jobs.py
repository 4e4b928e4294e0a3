"""The study's jobs that need only stored results, to run in this process without Snakemake."""

from functools import cache
from types import SimpleNamespace
from typing import NamedTuple

from project_copy import ROOT

from tennis_markov.jobs import files
from tennis_markov.jobs.pool import NOT_ARGUMENTS
from tennis_markov.jobs.worker import resolve
from tools.rules import load_rules

REFERENCE = ROOT / "data/reference"
STORED = {f"results/{x.relative_to(REFERENCE).as_posix()}": x for x in REFERENCE.rglob("*.csv")}


class Job(NamedTuple):
    function: str
    inputs: dict
    params: dict
    outputs: list

    def tables(self):
        return {k: files.load(k, [STORED[x] for x in paths]) for k, paths in self.inputs.items()}

    def run(self):
        return resolve(self.function)(**self.tables(), **self.params)


@cache
def stored_jobs():
    """By the name of their first output."""
    jobs = {}
    for rule in load_rules():
        if not rule.params.get("function", "").startswith("study"):
            continue
        first = rule.output[0]
        for path in STORED if rule.wildcard_names else [str(first)]:
            if found := first.match(path):
                job = _job(rule, found.groupdict())
                if all(x in STORED for paths in job.inputs.values() for x in paths):
                    jobs[path] = job
    return jobs


def _job(rule, wildcards):
    def answered(value):
        return value(SimpleNamespace(**wildcards)) if callable(value) else value

    def paths(given):
        listed = given if isinstance(given, list) else [given]
        return [str(x).format(**wildcards) for x in listed]

    inputs = {k: paths(answered(x)) for k, x in rule.input.items() if k not in NOT_ARGUMENTS}
    params = {k: answered(x) for k, x in rule.params.items() if k not in NOT_ARGUMENTS}
    return Job(rule.params["function"], inputs, params, paths(list(rule.output)))
