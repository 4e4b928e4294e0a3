"""The account of all that was done to a table's rows and cells, by file and line."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import nan
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Flags, Floats, Integers
from tennis_markov.errors import InputError
from tennis_markov.tabular.cells import text
from tennis_markov.tabular.columns import categorical, coded, take, where
from tennis_markov.tabular.sheet import ACTIONS, BLANKED, DROPPED, UNREADABLE, Note, Sheet

COLUMNS = ["file", "line", "column", "cell", "action", "reason"]
_KINDS_MENTIONED, _LONGEST_MENTION = 6, 60
_logger = logging.getLogger(__name__)


class _Entries(NamedTuple):
    rows: Integers
    column: str
    action: str
    reason: str
    # One for each row, or for all.
    details: Sequence[str] | str

    def chosen(self, places: Integers) -> _Entries:
        if isinstance(self.details, str):
            return self._replace(rows=self.rows[places])
        return self._replace(
            rows=self.rows[places], details=np.asarray(self.details, object)[places].tolist()
        )


class Log:
    """A row is known by its label in the table's index, which no stage changes."""

    def __init__(self, sheets: Sequence[Sheet], written: pd.DataFrame) -> None:
        self.sheets, self._written = sheets, written
        self._entries: list[_Entries] = []
        # For each column, the texts that the user told us to take as they stand.
        self.vouched: dict[str, set[str]] = {}
        self._swapped, self._opposites = np.zeros(len(written), bool), dict[str, str]()

    def has(self, table: pd.DataFrame, *columns: str) -> Flags:
        """Whether each row's file has any of these columns."""
        by_file = [any(x in sheet.header.found for x in columns) for sheet in self.sheets]
        return np.array(by_file)[table["file"].to_numpy()]

    def stands(self, table: pd.DataFrame, column: str) -> Flags:
        """Whether the user has vouched for each row's text."""
        if not (texts := self.vouched.get(column)):
            return np.zeros(len(table), bool)
        return where(table[column], lambda cell: text(cell).casefold() in texts)

    def add(
        self,
        rows: Iterable[int],
        column: str,
        action: str,
        reason: str,
        details: Sequence[str] | str = "",
    ) -> None:
        if len(labels := np.asarray(rows, np.int64)):
            self._entries.append(_Entries(labels, column, action, reason, details))

    def drop(
        self,
        table: pd.DataFrame,
        rows: Flags,
        column: str,
        reason: str,
        details: Sequence[str] | str = "",
    ) -> pd.DataFrame:
        """The table without these rows. No stage loses a row in any other way."""
        if not rows.any():
            return table
        self.add(table.index[rows], column, DROPPED, reason, details)
        return take(table, np.flatnonzero(~rows))

    def swap(self, rows: Iterable[int], opposites: Mapping[str, str]) -> None:
        """From now on these rows have each column's cell in its opposite."""
        self._swapped[np.asarray(rows, np.int64)], self._opposites = True, dict(opposites)

    def files(self, rows: Iterable[int]) -> Integers:
        return np.asarray(self._written["file"])[np.asarray(rows, np.int64)]

    def places(self, rows: Iterable[int]) -> list[str]:
        where = self._written[["file", "line"]].take(np.asarray(rows, np.int64))
        return [
            f"{self.sheets[file].name}, line {line}" for file, line in where.to_numpy().tolist()
        ]

    def refusal(self, row: int, column: str, problem: str) -> InputError:
        (entry,) = self._of_rows(_Entries(np.array([row]), column, "", problem, "")).itertuples()
        return InputError(_in_words(entry, self.sheets))

    def numbers(self, table: pd.DataFrame, column: str, read: Callable[[str], float]) -> Floats:
        """The column's values. A cell that cannot be read is blanked."""
        rows, values = self.values(table, column, read, nan)
        return np.array(values, float)[rows]

    def labels(
        self, table: pd.DataFrame, column: str, read: Callable[[str], str]
    ) -> pd.Categorical:
        """As `numbers`."""
        return categorical(*self.values(table, column, read, ""))

    def values[Value](
        self, table: pd.DataFrame, column: str, read: Callable[[str], Value], blank: Value
    ) -> tuple[Integers, list[Value]]:
        rows, values, faults = read_each(table[column], read, blank)
        if faults:
            faulty = np.isin(rows, list(faults))
            details = [faults[code] for code in rows[faulty].tolist()]
            self.add(table.index[faulty], column, BLANKED, UNREADABLE, details)
        return rows, values

    def drop_unreadable(
        self, table: pd.DataFrame, column: str, read: Callable[[str], object]
    ) -> pd.DataFrame:
        """Without the rows whose cell cannot be read."""
        rows, _, faults = read_each(table[column], read, None)
        if not faults:
            return table
        faulty = np.isin(rows, list(faults))
        details = [faults[code] for code in rows[faulty].tolist()]
        return self.drop(table, faulty, column, UNREADABLE, details)

    def entries(self, files: Iterable[int] | None = None) -> pd.DataFrame:
        """`COLUMNS`, in the order of the files and their lines, with `file` as a number.

        `kind` is the reason without its details.
        """
        return self._listed(files, lambda entries: entries)

    def _listed(
        self, files: Iterable[int] | None, shorten: Callable[[_Entries], _Entries]
    ) -> pd.DataFrame:
        """`stands_for` counts the entries behind each row, where `shorten` left some out."""
        wanted = range(len(self.sheets)) if files is None else list(files)
        notes = [(file, *note) for file in wanted for note in self.sheets[file].notes]
        parts = [pd.DataFrame(notes, columns=["file", *Note._fields]).assign(stands_for=1)]
        for entries in self._entries:
            own = entries.chosen(np.flatnonzero(np.isin(self.files(entries.rows), wanted)))
            if len(own.rows):
                shown = self._of_rows(shorten(own))
                parts.append(shown.assign(stands_for=len(own.rows) // len(shown)))
        table = pd.concat([x for x in parts if len(x)] or parts[:1], ignore_index=True)
        table["kind"] = table["reason"]
        table["reason"] = [
            f"{reason}: {detail}" if detail else reason
            for reason, detail in zip(table["kind"].tolist(), table["detail"].tolist(), strict=True)
        ]
        return table[[*COLUMNS, "kind", "stands_for"]].sort_values(
            ["file", "line"], kind="stable", ignore_index=True
        )

    def counts(self, action: str) -> Iterable[tuple[str, Integers]]:
        """Each reason for an action, with its number of entries in each file."""
        file, size = self._written["file"].to_numpy(), len(self.sheets)
        files: dict[str, list[Integers]] = {}
        for number, sheet in enumerate(self.sheets):
            for note in sheet.notes:
                if note.action == action:
                    files.setdefault(note.reason, []).append(np.array([number]))
        for entries in self._entries:
            if entries.action == action:
                files.setdefault(entries.reason, []).append(file[entries.rows])
        return (
            (x, np.bincount(np.concatenate(found), minlength=size)) for x, found in files.items()
        )

    def refuse_if_misunderstood(self) -> None:
        """A file of which half the rows are unreadable has not been understood."""
        unreadable = dict(self.counts(DROPPED)).get(UNREADABLE, np.zeros(len(self.sheets), int))
        for file, (sheet, lost) in enumerate(zip(self.sheets, unreadable, strict=True)):
            rows = len(sheet.lines) + sum(note.action == DROPPED for note in sheet.notes)
            if lost and 2 * lost >= rows:
                entries = self.entries([file])
                faults = entries[(entries["action"] == DROPPED) & (entries["kind"] == UNREADABLE)]
                share = f" ({lost:,} of its {rows:,} rows are unreadable)" if lost > 1 else ""
                raise InputError(_in_words(next(faults.itertuples()), self.sheets) + share)

    def mention(
        self, files: Iterable[int] | None = None, advice: str = "", actions: Sequence[str] = ACTIONS
    ) -> None:
        """Tell the first entry of each of the gravest kinds."""
        if files is not None and not (files := list(files)):
            return
        # Labels follow the files and their lines, so the least is the first.
        entries = self._listed(files, lambda x: x.chosen(x.rows.argmin(0, keepdims=True)))
        entries = entries[entries["action"].isin(actions)]
        kinds = [x for _, x in entries.groupby(["action", "kind"], sort=False)]
        kinds.sort(key=lambda kind: ACTIONS.index(kind["action"].iloc[0]))
        for kind in kinds[:_KINDS_MENTIONED]:
            first, more = next(kind.itertuples()), kind["stands_for"].sum() - 1
            level = logging.WARNING if first.action in ACTIONS[:4] else logging.INFO
            others = f" (and {more:,} more like it)" if more else ""
            _logger.log(
                level, "%s: %s%s", first.action.title(), _in_words(first, self.sheets), others
            )
        in_all = entries["stands_for"].sum()
        if advice and in_all > min(len(kinds), _KINDS_MENTIONED):
            _logger.info("There are %s entries in all: %s", f"{in_all:,}", advice)

    def _of_rows(self, entries: _Entries) -> pd.DataFrame:
        rows, column = entries.rows, entries.column
        other, swapped = self._opposites.get(column, column), self._swapped[rows]
        file = self._written["file"].to_numpy()[rows]
        table = pd.DataFrame({"file": file, "line": self._written["line"].to_numpy()[rows]})
        headers, cells = (
            np.where(swapped, look_up(other), look_up(column))
            for look_up in (
                lambda name: np.array([x.header.name_of(name) for x in self.sheets], object)[file],
                lambda name: np.asarray(self._written[name].array[rows], object),
            )
        )
        return table.assign(
            column=headers,
            cell=cells,
            action=entries.action,
            reason=entries.reason,
            detail=entries.details,
        )


def read_each[Value](
    column: pd.Series, read: Callable[[str], Value], blank: Value
) -> tuple[Integers, list[Value], dict[int, str]]:
    """Which distinct text each row has; their values; and what is wrong with any, by its number."""
    rows, texts = coded(column)
    values, faults = [], {}
    for cell in texts:
        try:
            values.append(read(cell))
        except ValueError as error:
            faults[len(values)] = f"it {error}"
            values.append(blank)
    return rows, values, faults


def _in_words(entry: Any, sheets: Sequence[Sheet]) -> str:
    """For a row of `Log.entries`."""
    place, cell = (
        f"{sheets[entry.file].name}, line {entry.line}",
        repr(entry.cell[:_LONGEST_MENTION]),
    )
    problem = entry.reason.removeprefix(f"{UNREADABLE}: ")
    if not entry.column:
        return f"{place}: {problem}"
    if problem.startswith("it "):
        return f"{place}, column {entry.column}: {cell} {problem.removeprefix('it ')}"
    if entry.cell in ("", entry.column):
        return f"{place}, column {entry.column}: {problem}"
    return f"{place}, column {entry.column}: {cell}: {problem}"
