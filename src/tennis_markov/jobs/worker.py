"""A worker process: reads jobs from standard input, a line each, until its parent is gone."""

import gc
import json
import logging
import os
import signal
import sys
import threading
import time
from importlib import import_module
from queue import SimpleQueue
from typing import Any

from tennis_markov.errors import InputError

_log = logging.getLogger("tennis_markov")


class _Notes(logging.Handler):
    """Collects the warnings that the user should see without opening the log."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if not record.exc_info:
            self.messages.append(record.getMessage())


def perform(job: dict[str, Any]) -> dict[str, Any]:
    from tennis_markov.jobs import files

    notes, log_file = _Notes(), logging.FileHandler(job["log"], "w", encoding="utf-8")
    _log.handlers = [notes, log_file]
    _log.info("%s.%s with %s", job["module"], job["function"], job["params"])
    error, started = None, time.perf_counter()
    try:
        function = getattr(import_module(f"tennis_markov.{job['module']}"), job["function"])
        inputs = {name: files.load(name, paths) for name, paths in job["inputs"].items()}
        files.store(function(**inputs, **job["params"]), job["outputs"])
        _log.info("Finished in %.2f s", time.perf_counter() - started)
    except Exception as failure:
        _log.exception("Failed")
        expected = isinstance(failure, InputError)
        error = str(failure) if expected else f"{failure!r}. The traceback is in {job['log']}"
    log_file.close()
    return {"notes": notes.messages, "error": error}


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
        print(json.dumps(perform(json.loads(jobs.get()))), file=answers, flush=True)


if __name__ == "__main__":
    serve()
