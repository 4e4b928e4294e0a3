"""Run commands in a copy of the project, and watch their memory."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
SNAKEMAKE = [sys.executable, "-m", "snakemake", "--cores", "2"]


def copy_project(folder: Path) -> Path:
    for part in ("src", "workflow", "profiles", "config", "data/published", "data/reference"):
        shutil.copytree(ROOT / part, folder / part)
    shutil.copy(ROOT / "Snakefile", folder)
    return folder


def call(command: list[str], folder: Path, **variables: str) -> float:
    """Return the peak memory, in MB, of the largest process that the command ran."""
    environment = os.environ | {"PYTHONPATH": str(folder / "src")} | variables
    # A small parent of its own, because a child starts with its parent's peak.
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=2, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    done = subprocess.run(
        [sys.executable, "-S", "-c", measure, *command],
        cwd=folder,
        env=environment,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise SystemExit(done.stderr[-3000:])
    return int(done.stdout) / (1e6 if sys.platform == "darwin" else 1e3)
