"""Read one cell. A reader raises ValueError, with words that can follow the cell, if it cannot."""

import re
from math import isfinite, nan

_MISSING = {"", "-", "–", "—", ".", "?", "na", "n/a", "#n/a", "nan", "null", "none", "nr", "\\n"}
# Pasted text brings these: soft hyphens, zero-width spaces and marks of direction.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_SAVED_AS_DECIMAL = re.compile(r"^(\d+)[.,]0+$")


def text(cell: str) -> str:
    return " ".join((cell if cell.isascii() else _INVISIBLE.sub("", cell)).split())


def optional_text(cell: str) -> str:
    cell = text(cell)
    return "" if cell.lower() in _MISSING else cell


def identifier(cell: str) -> str:
    return without_decimals(optional_text(cell).upper())


def without_decimals(cell: str) -> str:
    """One gap in a column of whole numbers makes pandas write 2 as 2.0."""
    return cell if cell.isalnum() else _SAVED_AS_DECIMAL.sub(r"\1", cell)


def number(cell: str) -> float:
    try:
        value = float(cell.replace(",", ".").replace("−", "-"))
    except ValueError:
        value = nan
    if isfinite(value):
        return value
    if optional_text(cell):
        raise ValueError("is not a number")
    return nan


def count(cell: str) -> float:
    value = number(cell)
    if isfinite(value) and not (value.is_integer() and abs(value) < 1e9):
        raise ValueError("is not a whole number")
    return value
