"""python -m benchmarks [SUITE...]"""

import argparse
import logging
import os
import platform
from importlib import import_module
from importlib.metadata import version

SUITES = ("engine", "seasons", "forecasts", "accuracy", "workflow", "commands", "scaling")

parser = argparse.ArgumentParser(description="Time tennis-markov beside peers and baselines.")
parser.add_argument("suites", nargs="*", help=f"any of {', '.join(SUITES)}; all by default")
chosen = parser.parse_args().suites or SUITES
if unknown := set(chosen) - set(SUITES):
    parser.error(f"no suite {unknown.pop()}")

# One thread for everyone, set before any library loads.
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"):
    os.environ[variable] = "1"
logging.getLogger("tennis_markov").setLevel(logging.ERROR)
packages = ", ".join(f"{name} {version(name)}" for name in ("numpy", "numba", "pandas"))
print(
    f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, {packages}"
)
for suite in chosen:
    print(f"\n## {suite}\n", flush=True)
    import_module(f"benchmarks.{suite}").run()
