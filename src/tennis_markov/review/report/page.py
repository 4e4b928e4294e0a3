"""One self-contained page with every figure and table, and for the reproduction its verdicts."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import yaml
from jinja2 import DictLoader, Environment, StrictUndefined
from markupsafe import Markup, escape

from tennis_markov.review.catalogue import CHAPTERS, label, read_captions
from tennis_markov.review.provenance import provenance
from tennis_markov.review.report import attachments
from tennis_markov.review.report.cells import cells, named, p_value
from tennis_markov.review.report.comparisons import belongs, block, comparisons, in_the_text
from tennis_markov.review.report.findings import opening
from tennis_markov.review.report.headings import heading
from tennis_markov.review.report.recipes import Recipe
from tennis_markov.review.totals import VERDICTS
from tennis_markov.tabular.results import read_csv

Item = dict[str, Any]
_SETTINGS = "settings.yaml"
_PATH_KEYS = ("output", "match_files", "ranking_files")


def report(
    attached_files: list[Path],
    text_files: list[Path],
    recipes: dict[str, Recipe],
    titles: dict[str, str],
    results: str,
    config: dict[str, Any],
    changed: list[str],
    commit: str,
    scorecard_files: Sequence[Path] = (),
    table_files: Sequence[Path] = (),
    published_files: Sequence[Path] = (),
) -> str:
    """`changed` names the keys that make this a study, which has no scorecard."""
    texts = {path.name: path for path in text_files}
    config = config | {key: _without_folders(config[key]) for key in _PATH_KEYS}
    defaults = yaml.safe_load(texts["config.yaml"].read_text("utf-8"))
    own = {key: x for key, x in config.items() if key != "source" and x != defaults[key]}

    def address(path: Path | str) -> str:
        return Path(os.path.relpath(path, results)).as_posix()

    # Captions state the reproduction's seasons and findings, which a study does not share.
    captions = read_captions(texts["captions.toml"])
    latex = {path.stem: str(path) for path in attached_files if path.suffix == ".tex"}
    items = {
        name: _item(name, recipes[name], latex.get(name))
        | {"title": titles[name], "caption": "" if changed else captions[name]["caption"]}
        for name in _in_order(list(recipes), list(captions))
    }
    review = None
    if scorecard_files:
        review = _review(items, scorecard_files[0], table_files, published_files, texts)
    files = {address(x): x.read_bytes() for x in attached_files if x.suffix != ".png"}
    files |= {address(x): x.read_bytes() for x in scorecard_files}
    files[_SETTINGS] = yaml.safe_dump(own, allow_unicode=True).encode()

    environment = Environment(
        loader=DictLoader({name: path.read_text("utf-8") for name, path in texts.items()}),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    environment.filters |= {
        "address": address,
        "heading": heading,
        "p_value": p_value,
        "prose": _prose(items),
        "source_name": attachments.source_name,
    }
    functions = (step["function"] for recipe in recipes.values() for step in recipe["steps"])
    # Only the reproduction's seasons are sure to have pinned files.
    facts = provenance((config | {"seasons": []}) if changed else config, commit)
    return environment.get_template("report.html.j2").render(
        facts | {"config": config},
        items=items,
        chapters={
            key: title
            for key, title in CHAPTERS.items()
            if any(item["chapter"] == key for item in items.values())
        },
        review=review,
        verdicts=VERDICTS,
        changed=changed,
        settings_file=_SETTINGS if own else "",
        listings=attachments.listings(functions),
        files={name: attachments.pack(content) for name, content in files.items()},
    )


def _in_order(names: list[str], listed: list[str]) -> list[str]:
    """A study with more seasons has figures that the captions do not list."""
    return [x for x in listed if x in names] + [x for x in names if x not in listed]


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


def _review(
    items: dict[str, Item],
    scorecard: Path,
    table_files: Sequence[Path],
    published_files: Sequence[Path],
    texts: dict[str, Path],
) -> dict[str, Any]:
    """Gives each item its comparisons, and returns the rest of what the scorecard adds."""
    tables = {path.stem: read_csv(path) for path in table_files}
    card = read_csv(scorecard, as_text=True).fillna("")
    rows = comparisons(card, list(published_files), tables)
    for name, item in items.items():
        item["compared"] = block([row for row in rows if belongs(row, name)])
    return opening(list(rows), tables, texts["findings.toml"]) | {
        "scorecard": scorecard,
        "everything": block(rows),
        "in_text": in_the_text(rows, items),
        "joint": {row["item"]: row for row in tables["joint_tests"].to_dict("records")},
        "recovered": {row["item"]: row for row in tables["recovered_data"].to_dict("records")},
    }


def _prose(items: dict[str, Item]) -> Callable[[str], Markup]:
    """In running text, a rule's name becomes a link to its item, and a column's name words."""

    def replace(found: re.Match[str]) -> str:
        if item := items.get(found[0]):
            link = Markup('<a href="#{}">{}</a>')
            return link.format(item["name"], item["label"] or item["title"])
        return escape(named(found[0]))

    name = re.compile(r"(?<![\w/])[a-z]+(?:_[a-z\d]+)+\b(?![/.]\w)")
    return lambda text: Markup(name.sub(replace, str(escape(text))))


def _without_folders(value: str | list[str]) -> str | list[str]:
    """The page is for sending to others, who should not learn this machine's folders."""
    if isinstance(value, list):
        return [str(_without_folders(path)) for path in value]
    return Path(value).name if Path(value).is_absolute() else value
