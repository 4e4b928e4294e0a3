"""Choose where a run writes, and never write over what is not its own."""

import hashlib
import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from snakemake.rules import Rule

from tennis_markov.errors import InputError
from tennis_markov.jobs import first_format
from tennis_markov.jobs.settings import Config

# One in each of our folders, so that any of them can be deleted.
_MARKER = ".tennis-markov.json"
_FORMAT = 2
_OURS = ("figures", "results", "logs")
_SHOWN = 3
_ADVICE = "Name another folder, as with: --config output=runs/my-study"


def output_folder(asked: str, changed: Config) -> Path:
    """The current folder is the reproduction's, so a study that names no other is given one."""
    if not changed or Path(asked).resolve() != Path.cwd().resolve():
        return Path(asked)
    if not any(isinstance(value, list) for value in changed.values()):
        return Path("runs", "_".join(f"{key}-{value}" for key, value in changed.items()))
    return Path("runs", f"study-{hashlib.sha256(json.dumps(changed).encode()).hexdigest()[:8]}")


def why_moved(folder: Path, changed: Config) -> str:
    return (
        f"This config changes {', '.join(changed)}, so it is not the reproduction, and gets a "
        f"folder of its own: {folder}. The key `output` names another."
    )


def check_ownership(folder: Path, reproduction: bool, rules: Iterable[Rule], root: Path) -> None:
    """Refuse a folder with the other kind of run, or others' files where results would go."""
    files = [x for name in _OURS for x in (folder / name).rglob("*") if x.is_file()]
    if markers := [x for x in files if x.name == _MARKER]:
        held = _marked_as_reproduction(markers, folder)
        others = [x for x in files if not any(x.is_relative_to(y.parent) for y in markers)]
    elif first_format.is_first_format(files, folder, root):
        held = first_format.holds_the_reproduction(files, folder, root)
        others = [x for x in files if not first_format.could_have_written(x, folder)]
    else:
        held, others = reproduction, files
    _refuse_to_replace(others, rules)
    has_results = any(path.suffix != ".md" and path.name != _MARKER for path in files)
    if held != reproduction and has_results:
        other = "the reproduction" if held else "a study"
        raise InputError(f"{folder} holds {other}, which this run would write over. {_ADVICE}")


def _marked_as_reproduction(markers: Sequence[Path], folder: Path) -> bool:
    for marker in markers:
        # A damaged marker leaves the others to say.
        with suppress(ValueError, LookupError, TypeError):
            return bool(json.loads(marker.read_bytes())["reproduction"])
    return (folder / "results/scorecard.csv").exists()


def claim(folder: Path, reproduction: bool) -> None:
    text = json.dumps({"format": _FORMAT, "reproduction": reproduction})
    for marker in (folder / name / _MARKER for name in _OURS):
        if not marker.exists() or marker.read_bytes() != text.encode():
            marker.parent.mkdir(parents=True, exist_ok=True)
            marker.write_text(text)


def digests(paths: Sequence[str]) -> list[str]:
    """Snakemake misses a file that an older one replaced, unless this is among the params."""

    def digest(path: str) -> str:
        with Path(path).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    return list(map(digest, paths))


def _refuse_to_replace(files: Iterable[Path], rules: Iterable[Rule]) -> None:
    written = (x for rule in rules if rule.name != "download" for x in (*rule.output, *rule.log))
    ours = re.compile("|".join(re.sub(r"\?P<\w+>", "?:", x.regex().pattern) for x in written))
    if taken := sorted(str(path) for path in files if ours.match(str(path))):
        more = f" and {len(taken) - _SHOWN} more" * (len(taken) > _SHOWN)
        raise InputError(
            f"this workflow did not make {', '.join(taken[:_SHOWN])}{more}, and would write "
            f"over them or take them for its own. {_ADVICE}"
        )
