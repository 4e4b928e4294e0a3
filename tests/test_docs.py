import doctest
import re
from importlib import import_module
from pathlib import Path

import pytest

import tennis_markov as tm
from tennis_markov.jobs.dependencies import source_files
from tennis_markov.review.catalogue import CAPTIONS_FILE, read_captions

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
LAYERS = {"scoring": 0, "matches": 0, "players": 1, "draws": 2, "forecast": 2, "ranking": 3}


@pytest.mark.parametrize("page", ["README.md", "docs/api.md"])
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / page).read_text("utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    result = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert result.attempted and not result.failed


def test_the_reference_covers_every_public_name():
    page = (ROOT / "docs/api.md").read_text("utf-8")
    assert [name for name in tm.__all__ if not getattr(tm, name) or f"tm.{name}" not in page] == []


def test_the_index_covers_every_figure_and_table():
    page = (ROOT / "docs/figures.md").read_text("utf-8")
    assert [name for name in read_captions(ROOT / CAPTIONS_FILE) if f"`{name}`" not in page] == []


def test_the_methods_page_names_real_functions():
    names = re.findall(r"`([a-z_0-9.]+):(\w+)`", (ROOT / "docs/methods.md").read_text("utf-8"))
    assert len(names) > 20
    assert [x for x in names if not hasattr(import_module(f"tennis_markov.{x[0]}"), x[1])] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_imports_point_one_way():
    package = Path(tm.__file__).parent
    for layer, height in LAYERS.items():
        for file in (package / layer).glob("[!_]*.py"):
            used = {path.parent.name for path in source_files(f"{layer}.{file.stem}")}
            assert all(LAYERS.get(name, 9) <= height for name in used - {"tennis_markov"}), file
