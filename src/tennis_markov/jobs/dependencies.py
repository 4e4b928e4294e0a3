"""Which source files a job depends on. Snakemake cannot see imports, so rules list these."""

from functools import cache
from pathlib import Path

import grimp

_NAME = "tennis_markov"
_SOURCE = Path(__file__).parents[2]
# Every job's tables pass through these.
_ALWAYS = {f"{_NAME}.jobs.files", f"{_NAME}.tabular.results"}


@cache
def import_graph() -> grimp.ImportGraph:
    return grimp.build_graph(_NAME, cache_dir=None)


@cache
def source_files(module: str) -> list[Path]:
    """The files of `module`, named within the package, and of all that it imports."""
    name = f"{_NAME}.{module}"
    used = import_graph().find_upstream_modules(name) | {name} | _ALWAYS
    return [path for other in sorted(used) for path in _files(other)]


@cache
def _files(module: str) -> list[Path]:
    """A module's data lie beside it, under its own name."""
    stem = _SOURCE.joinpath(*module.split("."))
    candidates = (stem.with_suffix(".py"), stem.with_suffix(".json"), stem / "__init__.py")
    return [path for path in candidates if path.is_file()]
