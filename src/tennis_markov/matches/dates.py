"""Dates in any spelling. Day and month are told apart by the whole file, or not at all."""

import re
from datetime import date, datetime, timedelta

import numpy as np
import pandas as pd
from dateutil import parser

from tennis_markov.core.arrays import Days
from tennis_markov.core.limits import check_choice
from tennis_markov.errors import InputError
from tennis_markov.matches.cells import Cells, optional_text

ORDERS = ("day-first", "month-first")
_COMPACT = re.compile(r"(\d\d)[,. ]?(\d{3})[,. ]?(\d{3})(?:[.,]0+)?")
_SPREADSHEET_SERIAL = re.compile(r"([2-6]\d{4})(?:[.,]\d+)?")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_CLOCK = re.compile(r"(\d{1,2})[:h](\d\d)(?::\d\d)?")
# Three numbers, perhaps after a weekday and a time.
_YEAR_LAST = re.compile(
    rf"(?:\D*{_CLOCK.pattern})?\D*(?P<first>\d\d?)(?P<mark>[-/. ]) ?(?P<second>\d\d?)[-/. ] ?"
    r"(?P<year>\d\d+)(?!:)"
)
_YEARS = range(1850, 2200)
_CLEAR_MAJORITY = 10
_ADVICE = "Write dates as YYYY-MM-DD, or give the date order (day-first or month-first)."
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
                return (first, None) if int(found["first"]) > 12 else (None, second)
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


def minute(cell: str) -> int:
    """The time of day that a cell gives, or 0."""
    return 60 * int(found[1]) + int(found[2]) if (found := _CLOCK.search(cell)) else 0


def _usual_order(texts: list[str]) -> str | None:
    """Between dots the day comes first, unless something says otherwise."""
    dotted = all((found := _YEAR_LAST.match(text)) and found["mark"] == "." for text in texts)
    return ORDERS[0] if dotted else None


def _closer_with_year_first(texts: list[str], days: Days) -> bool:
    """Whether dates such as 24-05-04 would lie closer together than `days` if read year first."""
    parts = (x.group("first", "second", "year") for x in map(_YEAR_LAST.match, texts) if x)
    other = pd.to_datetime(list(map("-".join, parts)), format="%y-%m-%d", errors="coerce")
    return bool(not other.hasnans and other.max() - other.min() < np.ptp(days[~np.isnat(days)]))


def read_day(value: str | date, order: str | None = None) -> pd.Timestamp:
    """One date that a user gave."""
    try:
        both = readings(str(value))
    except ValueError:
        both = None, None
    order = order or (_usual_order([str(value)]) if all(both) else None)
    days = {day for name, day in zip(ORDERS, both, strict=True) if day and order in (None, name)}
    if len(days) != 1:
        problem = "is ambiguous" if days else "is not a date"
        raise InputError(f"{value} {problem}: write it as YYYY-MM-DD")
    return pd.Timestamp(days.pop())


def read_dates(cells: Cells, column: str, order: str | None) -> Days:
    check_choice("date_order", order, (*ORDERS, None))
    codes, pairs = cells.distinct(column, readings)
    both = np.array([[str(day or "NaT") for day in pair] for pair in pairs], "datetime64[D]")
    dates = both[codes, 0]
    unsure = np.array([first != second for first, second in pairs])[codes]
    for file in np.unique(cells.file[unsure]):
        rows = np.flatnonzero(unsure & (cells.file == file))
        options = both[codes[rows]]
        against = np.isnat(options).sum(axis=0)
        texts = [cells.coded(column)[1][code] for code in np.unique(codes[rows]).tolist()]
        if not (order or against.any() or _usual_order(texts)):
            cells.fail(
                rows[0],
                column,
                f"the date is ambiguous: it could be {options[0, 0]} or {options[0, 1]}. {_ADVICE}",
            )
        used = ORDERS.index(order) if order else int(against.argmin())
        problem = f"this date is not {ORDERS[used]}, as the file's others are"
        for row in rows[np.isnat(options[:, used])].tolist():
            # More than a stray slip means mixed orders, which leaves every date in doubt.
            mixed = against[used] * _CLEAR_MAJORITY > against[1 - used]
            (cells.fail if mixed else cells.reject)(row, column, problem)
        dates[rows] = options[:, used]
        if not order and _closer_with_year_first(texts, dates[rows]):
            cells.fail(rows[0], column, f"the year could come first or last. {_ADVICE}")
    return dates
