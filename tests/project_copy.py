"""A copy of the project in which tests can run Snakemake and edit files."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[1]
PARTS = ("src", "workflow", "profiles", "config", "data/published", "data/reference")


class Project:
    def __init__(self, folder, mirror=None):
        self.folder = folder
        for part in PARTS:
            shutil.copytree(ROOT / part, folder / part)
        for name in ("Snakefile", "pyproject.toml", "README.md", "LICENSE"):
            shutil.copy(ROOT / name, folder)
        self.environment = os.environ | {"PYTHONPATH": str(folder / "src")}
        if mirror:
            self.environment["TENNIS_MARKOV_MIRROR"] = str(mirror)

    def start(self, *arguments, **options):
        return subprocess.Popen(
            [sys.executable, "-m", "snakemake", *map(str, arguments)],
            cwd=self.folder,
            env=self.environment,
            stdout=options.pop("stdout", subprocess.PIPE),
            stderr=subprocess.STDOUT,
            text=True,
            **options,
        )

    def run(self, *arguments, fails=False):
        process = self.start(*arguments)
        output = process.communicate(timeout=1500)[0]
        assert bool(process.returncode) == fails, output[-4000:]
        return output

    def planned(self, *arguments):
        """The rules that a run would execute."""
        return set(re.findall(r"^(?:local)?rule (\w+):", self.run("--dry-run", *arguments), re.M))

    @contextmanager
    def edited(self, name, old, new):
        path = self.folder / name
        text, stamp = path.read_text(encoding="utf-8"), path.stat()
        assert old in text
        path.write_text(text.replace(old, new, 1), encoding="utf-8")
        try:
            yield
        finally:
            path.write_text(text, encoding="utf-8")
            os.utime(path, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))

    def outputs(self):
        return outputs(self.folder)


def outputs(folder):
    files = [*folder.glob("figures/*.p??"), *folder.glob("results/*/**/*.csv")]
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def differing(ours, theirs):
    assert ours
    return [name for name in ours if ours[name] != theirs[name]]
