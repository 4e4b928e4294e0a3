"""Hand each job to a warm worker process, because starting Python takes longer than most jobs.

Workers are made on demand and run one job at a time, so a crash fails only its own job.
"""

import atexit
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import Empty, LifoQueue
from typing import Any

from snakemake.exceptions import WorkflowError

from tennis_markov.jobs.dependencies import module_of

# Snakemake shares out the cores, and one thread keeps linear algebra the same to the last bit.
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
_workers: list["Worker"] = []
idle: "LifoQueue[Worker]" = LifoQueue()


class Worker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "tennis_markov.jobs.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ONE_THREAD,
            text=True,
        )
        _workers.append(self)

    def ask(self, job: dict[str, Any]) -> dict[str, Any]:
        assert self.process.stdin and self.process.stdout
        with suppress(BrokenPipeError):
            print(json.dumps(job), file=self.process.stdin, flush=True)
        if answer := self.process.stdout.readline():
            idle.put(self)
            return dict(json.loads(answer))
        return {"notes": [], "error": f"its worker was stopped (status {self.process.wait()})"}


def run_job(
    function: str, input: Any, output: Any, params: Any, log: Any, module: str = ""
) -> None:
    """Call `function` of the module `input.code[0]`, with the other inputs and the params by name.

    A measurement whose input is `reference` is copied from there instead. `module` is for a rule
    that no edit should rerun.
    """
    inputs = dict(input.items())
    if "reference" in inputs:
        shutil.copyfile(inputs["reference"], output[0])
        Path(log[0]).write_text(f"Copied from {inputs['reference']}, not recomputed.\n", "utf-8")
        return
    job = {
        "module": module or module_of(inputs.pop("code")[0]),
        "function": function,
        "inputs": inputs,
        "params": {name: value for name, value in params.items() if name != "source"},
        "outputs": list(output),
        "log": log[0],
    }
    try:
        worker = idle.get_nowait()
    except Empty:
        worker = Worker()
    answer = worker.ask(job)
    for note in answer["notes"]:
        print(note, file=sys.stderr)
    if answer["error"]:
        raise WorkflowError(f"{function}: {answer['error']}")


def stop_workers_on_interrupt() -> None:
    """Snakemake waits for running jobs after Ctrl-C, so end them even if only it was signalled."""

    def interrupt(*_: object) -> None:
        _stop_workers()
        raise KeyboardInterrupt

    in_main_thread = threading.current_thread() is threading.main_thread()
    if in_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)


@atexit.register
def _stop_workers() -> None:
    for worker in _workers:
        worker.process.kill()
