"""Dates in any spelling. Day and month are told apart by the whole file, or not at all."""

import re
from datetime import date, datetime, timedelta
from typing import Any

import numpy as np
from dateutil import parser

from tennis_markov.errors import InputError
from tennis_markov.matches.cells import Cells, optional_text

ORDERS = ("day-first", "month-first")
_COMPACT = re.compile(r"(\d\d)[,. ]?(\d{3})[,. ]?(\d{3})(?:[.,]0+)?")
_SPREADSHEET_SERIAL = re.compile(r"([2-6]\d{4})(?:[.,]\d+)?")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_YEAR_LAST = re.compile(r"\d{1,2}([-/. ]) ?\d{1,2}[-/. ] ?\d{2}")
_YEARS = range(1850, 2200)
# Parsing against two defaults shows whether a text gives its own year, month and day.
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 3))


def readings(cell: str) -> tuple[date | None, date | None]:
    """The date if days come first, and if months do; None where that reading is impossible."""
    cell = optional_text(cell)
    if not cell:
        return None, None
    try:
        if found := _COMPACT.fullmatch(cell):
            first = second = date.fromisoformat("".join(found.groups()))
        elif found := _SPREADSHEET_SERIAL.fullmatch(cell):
            first = second = _SPREADSHEET_EPOCH + timedelta(int(found[1]))
        elif found := _YEAR_LAST.match(cell):
            first, second = _parse(cell, day_first=True), _parse(cell, day_first=False)
            if first.day > 12:
                return (first, None) if int(cell[: found.start(1)]) > 12 else (None, second)
            # Nobody puts the month first between dots.
            second = first if found[1] == "." else second
        else:
            first = second = _parse(cell, day_first=False)
    except (ValueError, OverflowError):
        raise ValueError("is not a date") from None
    if first.year not in _YEARS:
        raise ValueError("is not a date")
    return first, second


def _parse(cell: str, day_first: bool) -> date:
    one, other = (
        parser.parse(cell, default=default, dayfirst=day_first, ignoretz=True).date()
        for default in _DEFAULTS
    )
    if one != other:
        raise ValueError(cell)
    # A two-digit year is never far in the future.
    if str(one.year) not in cell and one.year > date.today().year + 1:
        return one.replace(year=one.year - 100)
    return one


def read_dates(cells: Cells, column: str, order: str | None) -> Any:
    if order not in (None, *ORDERS):
        raise InputError(f"the date order must be {' or '.join(ORDERS)}, not {order!r}")
    codes, pairs = cells.distinct(column, readings)
    both = np.array([[str(day or "NaT") for day in pair] for pair in pairs], "datetime64[D]")
    dates = both[codes, 0]
    unsure = np.array([first != second for first, second in pairs])[codes]
    for file in np.unique(cells.file[unsure]):
        rows = np.flatnonzero(unsure & (cells.file == file))
        options = both[codes[rows]]
        allowed = ~np.isnat(options)
        possible = [i for i in (0, 1) if allowed[:, i].all() and order in (None, ORDERS[i])]
        if len(possible) == 2:
            cells.fail(
                rows[0],
                column,
                f"the date is ambiguous: it could be {options[0, 0]} or {options[0, 1]}. "
                "Write dates as YYYY-MM-DD, or give the date order (day-first or month-first).",
            )
        if not possible:
            used = ORDERS.index(order) if order else int(allowed[:, 1].sum() > allowed[:, 0].sum())
            row = rows[np.argmin(allowed[:, used])]
            cells.fail(row, column, f"this date is not {ORDERS[used]}, as the file's others are")
        dates[rows] = options[:, possible[0]]
    return dates
