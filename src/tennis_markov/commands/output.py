"""Show a command's answer as a table, as CSV, or as a picture."""

import io
import logging
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Literal

import pandas as pd
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from tennis_markov.core import limits
from tennis_markov.errors import InputError
from tennis_markov.tabular.results import write_csv
lazy from tennis_markov import style

_PICTURES = (".png", ".pdf", ".svg")


@dataclass
class Answer:
    title: str
    # Every row, for --csv.
    rows: pd.DataFrame
    # The tables for reading, under their headings, and a format for each column of numbers.
    shown: Mapping[str, pd.DataFrame]
    formats: Mapping[str, str]
    # The function of commands/plots.py that draws the answer, and what it draws.
    plot: tuple[str, pd.DataFrame] | None
    notes: list[str] = field(default_factory=list)
    # For a picture that shows something other than the tables.
    plot_title: str = ""


@dataclass
class Printout:
    """An answer that is a file for another command."""

    lines: list[str]
    rows: pd.DataFrame


def without_constant(table: pd.DataFrame, column: str, usual: str) -> pd.DataFrame:
    """A column that has its usual value throughout tells a reader nothing."""
    return table.drop(columns=column) if (table[column] == usual).all() else table


class _ToStderr(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Looked up each time, because the spinner redirects it.
        print(record.getMessage(), file=sys.stderr)


def present(run: Callable[[Namespace], Answer | Printout], options: Namespace) -> None:
    picture = Path(options.plot) if getattr(options, "plot", None) else None
    if picture and picture.suffix.lower() not in _PICTURES:
        raise InputError(f"--plot needs a file ending in {', '.join(_PICTURES)}, not {picture}")
    limits.check_count("--top", getattr(options, "top", 1), limits.MATCHES)
    log = logging.getLogger("tennis_markov")
    log.handlers, log.propagate = [_ToStderr()], False
    log.setLevel(logging.INFO)
    progress = Console(stderr=True)
    with (
        progress.status(f"Working on {options.command}") if progress.is_terminal else nullcontext()
    ):
        answer = run(options)
        if picture and isinstance(answer, Answer):
            _draw(answer, picture)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    if options.csv:
        write_csv(answer.rows, sys.stdout)
    elif isinstance(answer, Printout):
        print(*map(_printable, answer.lines), sep="\n")
    else:
        _show(answer)


def _show(answer: Answer) -> None:
    # Cut-off numbers are worse than long lines.
    console = Console(width=1000, markup=False, highlight=False, emoji=False)
    console.print(Text(answer.title, "bold"))
    for heading, table in answer.shown.items():
        console.print(f"\n{heading}" if heading else "")
        console.print(_table(table, answer.formats))
    if answer.notes:
        console.print("", *answer.notes, sep="\n")


def _table(rows: pd.DataFrame, formats: Mapping[str, str]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name, column in rows.items():
        side: Literal["right", "left"] = (
            "right" if pd.api.types.is_numeric_dtype(column) else "left"
        )
        table.add_column(Text(name.replace("_", " ")), justify=side)
    for row in rows.to_dict("records"):
        cells = ("" if pd.isna(x) else format(x, formats.get(name, "")) for name, x in row.items())
        table.add_row(*(Text(_printable(cell)) for cell in cells))
    return table


def _printable(text: str) -> str:
    """A name must not be able to move the terminal's cursor."""
    return "".join(filter(str.isprintable, re.sub(r"\s", " ", text)))


def _draw(answer: Answer, path: Path) -> None:
    assert answer.plot
    name, table = answer.plot
    figure = getattr(import_module("tennis_markov.commands.plots"), name)(table)
    figure.suptitle(answer.plot_title or answer.title, wrap=True)
    try:
        style.save(figure, [path])
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
