"""Which source files a job depends on. Snakemake cannot see imports, so rules list these."""

import re
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# Parsing every module properly would double the time of a run that has nothing to do.
_IMPORT = re.compile(r"^ *from tennis_markov((?:\.\w+)*) import (\([^)]*\)|.*)", re.MULTILINE)
_DATA = re.compile(r'Path\(__file__\)\.with_name\("(.+?)"\)')


def source_files(module: str) -> list[Path]:
    """The file of `module`, named within the package, and then of all that it imports."""
    found = [module]
    for name in found:
        found.extend(other for other in _imports(name) if other not in found)
    files = [_file(module), *map(_file, sorted(found[1:]))]
    return files + [data for file in files for data in _data_beside(file)]


def module_of(path: str) -> str:
    return ".".join(Path(path).resolve().relative_to(_PACKAGE.resolve()).with_suffix("").parts)


@cache
def _file(module: str) -> Path:
    return _PACKAGE / f"{module.replace('.', '/')}.py"


@cache
def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8")


@cache
def _data_beside(file: Path) -> list[Path]:
    return [file.with_name(name) for name in _DATA.findall(_text(file))]


@cache
def _imports(module: str) -> tuple[str, ...]:
    modules = []
    for parent, names in _IMPORT.findall(_text(_file(module))):
        if parent and _file(parent[1:]).is_file():
            modules.append(parent[1:])
        else:
            modules += [f"{parent}.{name}"[1:] for name in re.findall(r"(\w+)(?: as \w+)?", names)]
    return tuple(dict.fromkeys(modules))
