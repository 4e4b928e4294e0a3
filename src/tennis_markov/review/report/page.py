"""One self-contained page with every figure and table, and for the reproduction its verdicts."""

import os
import shlex
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import yaml
from jinja2 import DictLoader, Environment, StrictUndefined

from tennis_markov.review.catalogue import CHAPTERS, Captions, label
from tennis_markov.review.provenance import provenance
from tennis_markov.review.report import attachments
from tennis_markov.review.report.cells import cells, p_value
from tennis_markov.review.report.headings import heading
from tennis_markov.review.report.links import Item, prose
from tennis_markov.review.report.recipes import Recipe
from tennis_markov.review.report.verdicts import verdicts_for
from tennis_markov.review.totals import VERDICTS

_SETTINGS = "settings.yaml"


def report(
    attached_files: list[Path],
    settings_files: list[Path],
    text_files: list[Path],
    recipes: dict[str, Recipe],
    texts: Captions,
    results: str,
    config: dict[str, Any],
    changed: list[str],
    commit: str,
    collections: dict[str, list[str]],
    own_files: dict[str, str],
    command: str,
    scorecard_files: Sequence[Path] = (),
    table_files: Sequence[Path] = (),
    published_files: Sequence[Path] = (),
) -> str:
    """`changed` names the keys that make this a study, which has no scorecard."""

    def address(path: Path | str) -> str:
        return Path(os.path.relpath(path, results)).as_posix()

    templates = {path.name: path.read_text("utf-8") for path in text_files}
    latex = {path.stem: str(path) for path in attached_files if path.suffix == ".tex"}
    # Packing the pictures is most of the work, and nothing else is left to run by then.
    with ThreadPoolExecutor() as pool:
        made = pool.map(lambda x: _item(x, recipes[x], latex.get(x)) | texts[x], texts)
        items = dict(zip(texts, made, strict=True))
    review = None
    if scorecard_files:
        review = verdicts_for(
            items, scorecard_files[0], table_files, published_files, templates["findings.md.j2"]
        )
    files = {address(x): x.read_bytes() for x in attached_files if x.suffix != ".png"}
    files |= {address(x): x.read_bytes() for x in scorecard_files}
    facts = provenance(config, commit, collections, own_files)
    own = {key: facts["config"][key] for key in yaml.safe_load(settings_files[0].read_bytes())}
    files[_SETTINGS] = yaml.safe_dump(own, allow_unicode=True).encode()
    settings = shlex.quote(Path(os.path.relpath(settings_files[0])).as_posix())

    environment = Environment(
        loader=DictLoader(templates), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    environment.filters |= {
        "address": address,
        "heading": heading,
        "p_value": p_value,
        "prose": prose(items),
        "source_name": attachments.source_name,
    }
    functions = (step["function"] for recipe in recipes.values() for step in recipe["steps"])
    return environment.get_template("report.html.j2").render(
        facts,
        items=items,
        chapters={
            key: title
            for key, title in CHAPTERS.items()
            if any(item["chapter"] == key for item in items.values())
        },
        review=review,
        verdicts=VERDICTS,
        changed=changed,
        command=f"{command} --cores 1",
        options=f" --configfile {settings}" if own else "",
        settings_file=_SETTINGS,
        listings=attachments.listings(functions),
        files={name: attachments.pack(content) for name, content in files.items()},
    )


def _item(name: str, recipe: Recipe, latex: str | None) -> Item:
    path = Path(recipe["outputs"][0])
    is_figure = path.suffix == ".png"
    return {
        **recipe,
        "name": name,
        "label": label(name) if label(name) != name else "",
        "picture": attachments.picture(path) if is_figure else None,
        "table": None if is_figure else cells(path),
        "downloads": [x for x in (*recipe["outputs"], latex) if x and not x.endswith(".png")],
        "compared": None,
    }
