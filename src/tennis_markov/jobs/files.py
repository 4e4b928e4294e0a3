"""Load a job's inputs and store what it returns, so that analyses and plots never touch a path."""

from pathlib import Path
from typing import cast

import pandas as pd
lazy from matplotlib.figure import Figure

from tennis_markov.matches.schema import with_tally
from tennis_markov.tabular.results import read_csv, write_csv
lazy from tennis_markov.style import save


def load(name: str, paths: str | list[str]) -> pd.DataFrame | list[Path]:
    """Tables become one DataFrame. An input whose name ends in "files" stays a list of paths."""
    files = [Path(path) for path in ([paths] if isinstance(paths, str) else paths)]
    if name.endswith("files"):
        return files
    tables = [
        with_tally(pd.read_parquet(f)) if f.suffix == ".parquet" else read_csv(f) for f in files
    ]
    return tables[0] if len(tables) == 1 else pd.concat(tables, ignore_index=True)


def store(result: object, outputs: list[str]) -> None:
    """A figure goes to every output; a tuple is shared out among them in order."""
    paths = [Path(output) for output in outputs]
    if hasattr(result, "savefig"):
        save(cast("Figure", result), paths)
    elif result is not None:
        for part, path in zip(
            result if isinstance(result, tuple) else [result], paths, strict=True
        ):
            if isinstance(part, str):
                path.write_text(part, encoding="utf-8")
            elif path.suffix == ".parquet":
                cast(pd.DataFrame, part).to_parquet(path)
            else:
                write_csv(part, path)
