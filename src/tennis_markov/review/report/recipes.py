"""How each figure and table is made, read from the workflow's own rules."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypedDict

from snakemake.io import apply_wildcards, is_callable
from snakemake.rules import Rule

# Params that are no choice of the study's.
_PLUMBING = ("function", "contents", "palette", "pinned", "copied")


class Step(TypedDict):
    function: str
    settings: dict[str, Any]
    copied: bool


class Recipe(TypedDict):
    chapter: str
    outputs: list[str]
    data: list[str]
    # Its own rule first, then all that it rests on.
    steps: list[Step]


def recipes(
    rules: Iterable[Rule], products: Mapping[str, list[str]], results: str
) -> dict[str, Recipe]:
    """By the name of each product. Only tables in the folder `results` count as its data."""
    outputs = {str(path): (rule, path) for rule in rules for path in rule.output}
    patterns = [(rule, path.regex()) for rule, path in outputs.values() if path.contains_wildcard()]

    @cache
    def maker(path: str) -> tuple[Rule, list[str]]:
        wildcards: dict[str, str] = {}
        if path in outputs:
            rule = outputs[path][0]
        else:
            rule, wildcards = next((r, m.groupdict()) for r, x in patterns if (m := x.match(path)))
        inputs = (str(apply_wildcards(x, wildcards)) for x in rule.input if not is_callable(x))
        return rule, [x for x in inputs if x.startswith(f"{results}/")]

    @cache
    def chain(path: str) -> list[Rule]:
        rule, inputs = maker(path)
        found = [rule, *(earlier for x in inputs for earlier in chain(x))]
        # Keeping the last mention puts a rule after all those that use it.
        return list(dict.fromkeys(found[::-1]))[::-1]

    found: dict[str, Recipe] = {}
    for chapter, paths in products.items():
        for path in paths:
            _, inputs = maker(path)
            recipe = Recipe(
                chapter=chapter,
                outputs=[],
                data=[x for x in inputs if x.endswith(".csv")],
                steps=list(map(_step, chain(path))),
            )
            found.setdefault(Path(path).stem, recipe)["outputs"].append(path)
    return found


def _step(rule: Rule) -> Step:
    return Step(
        function=rule.params["function"],
        settings={
            name: value
            for name, value in rule.params.items()
            if name not in _PLUMBING
            and isinstance(value, str | int | float)
            and not any(f"{{{wildcard}}}" == value for wildcard in rule.wildcard_names)
        },
        copied=bool(rule.input.get("reference")),
    )
