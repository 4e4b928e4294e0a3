"""Is this rebuild the one that the project claims? Compare it with data/reference/."""

import json
import logging
import shutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from tennis_markov.errors import InputError
from tennis_markov.jobs.settings import SETTINGS_FILE, Config
from tennis_markov.tabular.results import read_csv

# Other processors and maths libraries may differ in the last few of the ten stored digits.
_RELATIVE, _ABSOLUTE = 1e-7, 1e-9
_NAMING_CELLS, _LISTED = 4, 200
_log = logging.getLogger(__name__)


def verify(
    result_files: list[Path], reference: str, results: str, copied: list[str], settings: Config
) -> None:
    stored = json.loads(Path(reference, SETTINGS_FILE).read_text(encoding="utf-8"))
    found = [
        f"config key {key} is {value!r}, but the reference was made with {stored.get(key)!r}"
        for key, value in settings.items()
        if stored.get(key) != value
    ]
    checked = {
        name: path for name, path in _named(result_files, results).items() if name not in copied
    }
    for name, path in checked.items():
        found += [f"{name}: {x}" for x in differences(path, Path(reference, name))]
    if found:
        raise InputError(
            "\n".join([f"{len(found)} differences from {reference}:", *found[:_LISTED]])
        )
    skipped = f" {len(copied)} copied measurements were not verified." if copied else ""
    _log.warning("Verified: %d tables agree with %s.%s", len(checked), reference, skipped)


def differences(result: Path, reference: Path) -> Iterator[str]:
    if not reference.exists():
        yield "not in the reference"
        return
    new, old = read_csv(result, as_text=True), read_csv(reference, as_text=True)
    if list(new) != list(old) or len(new) != len(old):
        yield f"{len(new)} rows of {list(new)}, but the reference has {len(old)} of {list(old)}"
        return
    ours, theirs = (
        table.apply(pd.to_numeric, errors="coerce").to_numpy(float) for table in (new, old)
    )
    new, old = new.fillna(""), old.fillna("")
    same = (new == old).to_numpy() | np.isclose(ours, theirs, _RELATIVE, _ABSOLUTE)
    for row, column in np.argwhere(~same):
        words = [
            x for x, number in zip(old.iloc[row], theirs[row], strict=True) if np.isnan(number)
        ]
        naming = ", ".join(filter(None, words[:_NAMING_CELLS])) or old.iat[row, 0]
        yield (
            f"line {row + 2} ({naming}), {new.columns[column]} is {new.iat[row, column]}, "
            f"but the reference has {old.iat[row, column]}"
        )


def refresh(
    result_files: list[Path], reference: str, results: str, copied: list[str], settings: Config
) -> None:
    if copied:
        raise InputError("copied measurements cannot refresh the reference: use source=raw")
    files = _named(result_files, results)
    for folder in {Path(name).parts[0] for name in files}:
        for name, stale in _named(list(Path(reference, folder).rglob("*.csv")), reference).items():
            if name not in files:
                stale.unlink()
    store(result_files, reference, results)
    Path(reference, SETTINGS_FILE).write_text(
        json.dumps(settings, indent=2) + "\n", encoding="utf-8"
    )


def store(result_files: list[Path], reference: str, results: str) -> None:
    for name, path in _named(result_files, results).items():
        Path(reference, name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, Path(reference, name))
    _log.warning("Stored %d tables in %s.", len(result_files), reference)


def _named(files: list[Path], folder: str) -> dict[str, Path]:
    return {path.relative_to(folder).as_posix(): path for path in files}
