"""A worker process: reads jobs from standard input, a line each, until its parent is gone."""

import gc
import io
import json
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple

from tennis_markov.errors import ConvergenceError, InputError, describe
lazy from tennis_markov.jobs import files

_log = logging.getLogger("tennis_markov")
_MOST_NOTES = 3


class Job(NamedTuple):
    function: str
    inputs: dict[str, str | list[str]]
    params: dict[str, object]
    outputs: list[str]
    log: str


class Answer(NamedTuple):
    notes: list[str]
    error: str


class _Notes(logging.Handler):
    """Collects the warnings that the user should see without opening the log."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if not record.exc_info:
            self.messages.append(record.getMessage())


def resolve(function: str) -> Callable[..., object]:
    module, _, name = function.partition(":")
    found: Callable[..., object] = getattr(import_module(f"tennis_markov.{module}"), name)
    return found


def perform(job: Job) -> Answer:
    notes, record = _Notes(), io.StringIO()
    _log.handlers = [notes, logging.StreamHandler(record)]
    error, started = "", time.perf_counter()
    try:
        Path(job.log).write_text(f"{job.function} with {job.params}\n", encoding="utf-8")
        inputs = {name: files.load(name, paths) for name, paths in job.inputs.items()}
        files.store(resolve(job.function)(**inputs, **job.params), job.outputs)
        _log.info("Finished in %.2f s", time.perf_counter() - started)
    except Exception as failure:
        _log.exception("Failed")
        error = _in_words(failure, job)
    # On a full disk, the job's own error says more than the log's would.
    with suppress(OSError), Path(job.log).open("a", encoding="utf-8") as log_file:
        log_file.write(record.getvalue())
    shown = notes.messages
    if len(shown) > _MOST_NOTES:
        shown = [f"{shown[-1]} ({len(shown) - 1} more notes are in {job.log})"]
    return Answer(shown, error)


def _in_words(failure: Exception, job: Job) -> str:
    if isinstance(failure, OSError):
        return describe(failure)
    expected = isinstance(failure, InputError | ConvergenceError)
    return str(failure) if expected else f"{failure!r}. The traceback is in {job.log}"


def serve() -> None:
    # Python's own handler cannot interrupt compiled code.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _log.setLevel(logging.INFO)
    # Figures make many small objects, and collecting them often costs a tenth of a rebuild.
    gc.set_threshold(100_000)
    # Whatever a job prints must not reach the channel that carries answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    jobs: SimpleQueue[str] = SimpleQueue()

    def listen() -> None:
        for line in sys.stdin:
            jobs.put(line)
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        print(json.dumps(perform(Job(*json.loads(jobs.get())))), file=answers, flush=True)


if __name__ == "__main__":
    serve()
