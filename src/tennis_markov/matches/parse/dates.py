"""Dates and times in any spelling. The whole file tells day from month, or nothing does."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache

import numpy as np
import pandas as pd
from dateutil import parser

from tennis_markov.core.arrays import Days
from tennis_markov.core.limits import check_choice
from tennis_markov.errors import InputError
from tennis_markov.matches.parse.layouts import DATE_COLUMNS
from tennis_markov.tabular.cells import optional_text
from tennis_markov.tabular.columns import coded, either, mapped, where
from tennis_markov.tabular.log import Log, read_each
from tennis_markov.tabular.sheet import DOUBT, IGNORED, UNREADABLE, Note

ORDERS = ("day-first", "month-first", "year-first")
_DAY_FIRST, _MONTH_FIRST, _YEAR_FIRST = range(3)
_COMPACT = re.compile(r"(\d\d)[,. ]?(\d{3})[,. ]?(\d{3})(?:[.,]0+)?")
_SPREADSHEET_SERIAL = re.compile(r"([2-6]\d{4})([.,]\d+)?")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_CLOCK = re.compile(
    r"(?<![\d+:-])(?P<hour>\d\d?)(?:[:h](?P<minute>\d\d)(?::\d\d)?|(?=\s*[ap]\.?m\b))"
    r"\s*(?:(?P<half>[ap])\.?m\b\.?)?",
    re.IGNORECASE,
)
# Three numbers that do not start with a whole year, perhaps after a weekday.
_NUMBERS = re.compile(r"\D*(\d\d?)([-/. ]) ?(\d\d?)[-/. ] ?(\d{4}|\d\d)(?!\d)")
_WHOLE_YEAR = re.compile(r"(?<![\d+:.])(?:19|20)\d\d(?!\d)")
_SHARE_OF_A_DAY = re.compile(r"0[.,]\d+")
_YEARS = range(1850, 2200)
_CLEAR_MAJORITY = 10
_ADVICE = f"Write dates as YYYY-MM-DD, or give --date-order {' or '.join(ORDERS)}"
# Parsing against two defaults shows whether a text gives its own year, month and day.
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 3))
_LONGEST_CELL = 100
Readings = tuple[date | None, ...]
_NO_DATE: Readings = (None, None, None)


def read_dates_and_times(table: pd.DataFrame, log: Log, order: str | None) -> pd.DataFrame:
    """Add `day`, the most exact date; and `start` and `own_day`, where headers tell them."""
    time = pd.Series(log.labels(table, "time", time_of_day))
    for column in DATE_COLUMNS[:2]:
        time = pd.Series(
            either(where(time, bool), time, pd.Series(mapped(table[column], _time_in)))
        )
    table = table.assign(time=time.array)
    for column in DATE_COLUMNS:
        table = read_dates(table, log, column, order)
    own, plain, start = (table[column].to_numpy() for column in DATE_COLUMNS)
    has_own, has_start = log.has(table, "match_date"), log.has(table, "event_date")
    # A plain `date` beside one of the other two is whichever that one is not.
    start = np.where(has_own & ~has_start, plain, start)
    own = np.where(has_start & ~has_own, plain, own)
    day = _first_known(own, start, plain)
    table = table.assign(day=day, start=start, own_day=np.where(np.isnat(start), start, own))
    for column in DATE_COLUMNS:
        missing = table["day"].isna().to_numpy() & log.has(table, column)
        table = log.drop(table, missing, column, UNREADABLE, "the date is missing")
    for sheet in log.sheets:
        if sheet.header.found.keys().isdisjoint(DATE_COLUMNS):
            sheet.notes[:] = map(_without_dates, sheet.notes)
    return table.drop(columns=list(DATE_COLUMNS))


def read_dates(table: pd.DataFrame, log: Log, column: str, order: str | None) -> pd.DataFrame:
    """The table with this column as dates, less the rows whose cell is none."""
    check_choice("date_order", order, (*ORDERS, None))
    table = log.drop_unreadable(table, column, readings)
    rows, options, _ = read_each(table[column], readings, _NO_DATE)
    by_order = np.array(options, "datetime64[D]")
    unsure = np.array([day != month or year not in (None, day) for day, month, year in options])[
        rows
    ]
    chosen, file = np.zeros(len(table), int), table["file"].to_numpy()
    for number in np.unique(file[unsure]):
        own = unsure & (file == number)
        given = ORDERS.index(order) if order else None
        chosen[own] = (
            _file_order(table[column][own], by_order[rows[own]], log) if given is None else given
        )
    dates = by_order[rows, chosen]
    table = table.assign(**{column: dates.astype("datetime64[s]")})
    slips = unsure & np.isnat(dates)
    details = [f"it is not {ORDERS[x]}, as the file's others are" for x in chosen[slips]]
    return log.drop(table, slips, column, UNREADABLE, details)


def read_day(value: str | date, order: str | None = None) -> pd.Timestamp:
    """One date that a user gave."""
    check_choice("date_order", order, (*ORDERS, None))
    options = _NO_DATE
    with suppress(ValueError):
        options = readings(str(value))
    if order or (all(options[:2]) and _marks([str(value)]) == {"."}):
        options = (options[ORDERS.index(order or "day-first")],)
    days = set(filter(None, options))
    if len(days) != 1:
        raise InputError(
            f"{value} is {'ambiguous' if days else 'not a date'}: write it as YYYY-MM-DD"
        )
    return pd.Timestamp(days.pop())


@lru_cache(maxsize=1 << 16)
def readings(cell: str) -> Readings:
    """The date in each of the `ORDERS`; None where that reading is impossible."""
    if not (cell := optional_text(cell)[:_LONGEST_CELL]):
        return _NO_DATE
    options = _NO_DATE
    with suppress(ValueError, OverflowError):
        if found := _COMPACT.fullmatch(cell):
            options = (date.fromisoformat("".join(found.groups())),) * 3
        elif found := _SPREADSHEET_SERIAL.fullmatch(cell):
            options = (_SPREADSHEET_EPOCH + timedelta(int(found[1])),) * 3
        elif found := _NUMBERS.match(_CLOCK.sub("", cell)):
            a, b, c = found.group(1, 3, 4)
            options = _date(c, b, a), _date(c, a, b), _date(a, b, c) if len(a) == len(c) else None
        else:
            usual, by_year = _in_words(cell), _in_words(cell, year_first=True)
            # Only a year of two digits can be taken for the day.
            options = usual, usual, usual if by_year.year == usual.year else by_year
    if not any(day and day.year in _YEARS for day in options):
        raise ValueError("is not a date")
    return options


def time_of_day(cell: str) -> str:
    """As HH:MM."""
    cell = optional_text(cell)
    if _SHARE_OF_A_DAY.fullmatch(cell):
        return _clock(*divmod(round(float(cell.replace(",", ".")) * 24 * 60), 60))
    cell = re.sub(r"^(\d\d?)\.(?=\d\d\b)", r"\1:", cell)
    time = _time_in(cell)
    # In "6:30-8pm", the half of the day is not the first time's own.
    other_half = re.search(r"(?i)p\.?m\b", cell) and time < "12:00"
    if (cell and not _CLOCK.search(cell)) or time > "24:00" or time[3:] > "59" or other_half:
        raise ValueError("is not a time of day")
    return time


def _time_in(cell: str) -> str:
    """Midnight is what a spreadsheet adds to a date that has no time."""
    hour = minute = 0
    if (found := _SPREADSHEET_SERIAL.fullmatch(cell)) and found[2]:
        hour, minute = divmod(round(float(found[2].replace(",", ".")) * 24 * 60), 60)
    elif found := _CLOCK.search(cell):
        hour, minute = int(found["hour"]), int(found["minute"] or 0)
        if found["half"]:
            hour = hour % 12 + (12 if found["half"] in "pP" else 0)
    return _clock(hour, minute)


def _clock(hour: int, minute: int) -> str:
    return f"{hour:02}:{minute:02}" if hour or minute else ""


def _file_order(column: pd.Series, options: Days, log: Log) -> int:
    """The order that a file's dates allow. `options` has a row for each, by order."""
    against = np.isnat(options).sum(axis=0)
    rows, texts = coded(column)
    marks = _marks([texts[code] for code in np.unique(rows).tolist()])
    first, name = column.index[0], str(column.name)
    order = _MONTH_FIRST if against[_MONTH_FIRST] < against[_DAY_FIRST] else _DAY_FIRST
    if not against[_YEAR_FIRST]:
        if against[order]:
            return _YEAR_FIRST
        days, years = (
            len(np.unique(options[:, x].astype("datetime64[Y]"))) for x in (_YEAR_FIRST, order)
        )
        # Only with hyphens is the year often put first. Nor do files have more years than days.
        if "-" in marks or years > days:
            raise log.refusal(first, name, f"the year could come first or last. {_ADVICE}")
        log.add([first], name, DOUBT, "the year was taken to come last; --date-order settles it")
    # Between dots the day comes first, unless something says otherwise.
    differ = np.flatnonzero(options[:, _DAY_FIRST] != options[:, _MONTH_FIRST])
    if differ.size and not against[:2].any() and marks != {"."}:
        both = " or ".join(map(str, options[differ[0], :2]))
        raise log.refusal(
            column.index[differ[0]], name, f"the date is ambiguous: it could be {both}. {_ADVICE}"
        )
    # More than a stray slip means mixed orders, which leaves every date in doubt.
    if against[order] * _CLEAR_MAJORITY > against[1 - order]:
        slip = column.index[np.isnat(options[:, order])][0]
        raise log.refusal(slip, name, f"this date is not {ORDERS[order]}, as others are. {_ADVICE}")
    return order


def _marks(texts: list[str]) -> set[str]:
    """What stands between their numbers."""
    return {found[2] for text in texts if (found := _NUMBERS.match(_CLOCK.sub("", text)))}


def _date(year: str, month: str, day: str) -> date | None:
    try:
        return date(int(year) if len(year) == 4 else _whole_year(int(year)), int(month), int(day))
    except ValueError:
        return None


def _whole_year(digits: int) -> int:
    """A two-digit year is never far in the future."""
    return digits + (2000 if 2000 + digits <= date.today().year + 1 else 1900)


def _in_words(cell: str, year_first: bool = False) -> date:
    one, other = (
        parser.parse(cell, default=x, ignoretz=True, yearfirst=year_first).date() for x in _DEFAULTS
    )
    written = _WHOLE_YEAR.search(cell)
    if one != other or (written and int(written[0]) != one.year):
        raise ValueError(cell)
    return one if str(one.year) in cell else one.replace(year=_whole_year(one.year % 100))


def _first_known(*columns: Days) -> Days:
    known = columns[-1]
    for column in reversed(columns[:-1]):
        known = np.where(np.isnat(column), known, column)
    return known


def _without_dates(note: Note) -> Note:
    """A column that was passed over may have been the date."""
    if note.action != IGNORED or not note.column:
        return note
    return note._replace(detail="the rows have no dates, so their order is the order of play")
