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

from snakemake.exceptions import WorkflowError
from snakemake.iocontainers import Namedlist

from tennis_markov.errors import describe
from tennis_markov.jobs.worker import Answer, Job

# Snakemake shares out the cores, and one thread keeps linear algebra the same to the last bit.
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
# These say what to run, or are there only so that a change reruns it.
NOT_ARGUMENTS = ("function", "code", "contents")
_workers: list[Worker] = []
idle: LifoQueue[Worker] = LifoQueue()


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

    def ask(self, job: Job) -> Answer:
        assert self.process.stdin and self.process.stdout
        with suppress(BrokenPipeError):
            print(json.dumps(job), file=self.process.stdin, flush=True)
        if answer := self.process.stdout.readline():
            idle.put(self)
            return Answer(*json.loads(answer))
        return Answer([], f"its worker was stopped (status {self.process.wait()})")


def run_job(input: Namedlist, output: Namedlist, params: Namedlist, log: Namedlist) -> None:
    """Call `params.function`, a "module:function", with the inputs and the other params by name.

    A measurement whose input is `reference` is copied from there instead.
    """
    if "reference" in input.keys():  # noqa: SIM118
        try:
            for stored, path in zip(input["reference"], output, strict=True):
                shutil.copyfile(stored, path)
            Path(log[0]).write_text(f"Copied from {input['reference']}, not recomputed.\n", "utf-8")
        except OSError as error:
            raise WorkflowError(describe(error)) from None
        return
    job = Job(
        function=params["function"],
        inputs={name: value for name, value in input.items() if name not in NOT_ARGUMENTS},
        params={name: value for name, value in params.items() if name not in NOT_ARGUMENTS},
        outputs=list(output),
        log=log[0],
    )
    try:
        worker = idle.get_nowait()
    except Empty:
        worker = Worker()
    answer = worker.ask(job)
    for note in answer.notes:
        print(note, file=sys.stderr)
    if answer.error:
        raise WorkflowError(f"{job.function}: {answer.error}")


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
