"""The report as a reader meets it: in a browser, on paper, and sent alone."""

import os
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest
import yaml
from made_up import NAMES, tour
from playwright.sync_api import expect, sync_playwright
from project_copy import ROOT, Project
from pypdf import PdfReader

from tennis_markov.review.report.findings import opening
from tennis_markov.review.report.latex import latex
from tennis_markov.review.totals import headlines
from tennis_markov.tabular.results import read_csv

workflow = pytest.mark.workflow
CHROMIUM = Path(os.environ.get("CHROMIUM", "/usr/bin/chromium"))
# A4 less the margins, in CSS pixels.
PAPER = 687
TOO_WIDE = """selector => [...document.querySelectorAll(selector)]
    .filter(x => x.getBoundingClientRect().right > document.documentElement.clientWidth + 1)
    .map(x => x.closest("section")?.id ?? x.tagName)"""
BROKEN_LINKS = """[...document.querySelectorAll("a[href]")].map(x => x.getAttribute("href"))
    .filter(function (x) { return x[0] == "#" ? !document.getElementById(x.slice(1)) : !this[x] },
            JSON.parse(document.getElementById("files").textContent))"""


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM.exists():
        pytest.skip(f"needs a browser at {CHROMIUM}: install chromium, or set CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, tmp_path):
    """Open a copy of a report with nothing beside it. It may ask for nothing, and raise nothing."""
    faults, pages = [], []

    def open_page(folder, anchor="", width=1280, **options):
        copy = Path(shutil.copy(folder / "results/report.html", tmp_path))
        page = browser.new_page(viewport={"width": width, "height": 800}, offline=True, **options)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("requestfailed", lambda request: faults.append(request.url))
        page.goto(copy.as_uri() + anchor)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


def downloaded(link):
    with link.page.expect_download() as download:
        link.click()
    return download.value.path().read_bytes()


def test_headlines_count_only_the_dissertations_distinct_results():
    rows = [
        ("result", "chapter_4", "data", "close"),
        ("result", "chapter_4", "data", "differs"),
        ("result", "chapter_2", "worked example", "exact"),
        ("repeat", "chapter_4", "data", "exact"),
        ("result", "new_data", "data", "differs"),
        ("claim", "chapter_3", "", "exact"),
        ("claim", "new_data", "", "differs"),
    ]
    card = pd.DataFrame(rows, columns=["kind", "chapter", "basis", "verdict"])
    assert headlines(card.to_dict("records")) == [
        "3 distinct printed results: 1 exact, 1 close, 1 differs.",
        "By kind: 2 statistics of real data (1 agree, 1 differ), 1 worked examples (1 agree).",
        "Apart from these, 1 claims in words: 1 hold.",
    ]


def test_a_findings_numbers_come_from_the_tables(tmp_path):
    (path := tmp_path / "findings.toml").write_text(
        """[[other]]\ntext = "{{ cell('shares', 'share', side='serve') | as('.0%') }}" """
    )
    tables = {"shares": pd.DataFrame({"side": ["serve", "return"], "share": [0.64, 0.36]})}
    assert opening([], tables, path)["findings"] == {"other": [{"text": "64%"}]}


def test_latex_escapes_text(tmp_path):
    table = pd.DataFrame({"player": ["[A] & B_1", r"\input{x}"], "50% won": [0.25, None]})
    table.to_csv(path := tmp_path / "table_4_2.csv", index=False)
    text = latex([path], "Fits & 100%")
    for part in (r"{}[A] \& B\_1 & 0.25 \\", r"50\% won", r"\caption{Fits \& 100\%", "Table 4.2"):
        assert part in text
    assert r"\input" not in text and "nan" not in text


@workflow
def test_every_numbered_table_is_also_latex(offline):
    results = offline.folder / "results"
    tables = {path.stem for path in results.glob("tables/table_*.csv")}
    assert tables and {path.stem for path in results.glob("latex/*.tex")} == tables


@workflow
def test_the_file_is_small_and_names_no_folder(offline):
    content = (offline.folder / "results/report.html").read_bytes()
    assert len(content) < 10_000_000
    assert os.fsencode(offline.folder) not in content and os.fsencode(ROOT) not in content


@workflow
def test_one_screen_answers_whether_it_holds(offline, visit):
    page = visit(offline.folder)
    card = read_csv(offline.folder / "results/scorecard.csv", as_text=True).fillna("")
    for line in headlines(card.to_dict("records")):
        expect(page.locator("#totals")).to_contain_text(line)
    expect(page.locator("header")).to_be_in_viewport(ratio=1)
    # Every row of the scorecard is somewhere.
    assert page.locator("[data-verdict]").count() >= len(card)
    assert not [x for x in page.locator("th, h3").all_text_contents() if "_" in x]


@workflow
def test_links_lead_somewhere_and_open_folds(offline, visit):
    page = visit(offline.folder, "#table_6_4")
    expect(page.locator("#table_6_4 h3")).to_be_in_viewport()
    assert page.evaluate(BROKEN_LINKS) == []
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(x => x.id)")
    assert len(ids) == len(set(ids))
    expect(page.locator("#rank_history .data")).to_be_hidden()
    page.get_by_role("link", name="The two rankings are one").click()
    expect(page.locator("#rank_history .data")).to_be_in_viewport()


@workflow
def test_how_a_figure_was_made(offline, visit):
    page = visit(offline.folder, "#fig_4_8")
    recipe = page.locator("#fig_4_8 .recipe")
    for words in (
        "snakemake --cores 1 fig_4_8",
        "seed 2012",
        "batch size 300",
        "match batches 100",
    ):
        assert words in recipe.inner_text()
    name = "tables/table_4_3.csv"
    table = downloaded(recipe.get_by_role("link", name=name))
    assert table == (offline.folder / "results" / name).read_bytes()
    recipe.locator("li a").first.click()
    expect(page.locator(":target")).to_be_in_viewport()
    expect(page.locator(":target")).to_contain_text("def head_to_head(")


@workflow
def test_a_figure_enlarges_and_gives_its_pdf(offline, visit):
    page = visit(offline.folder)
    page.locator("#fig_4_8 img").click()
    assert page.locator("dialog img").evaluate("x => x.width > 0 && x.width == x.naturalWidth")
    pdf = downloaded(page.locator("dialog a"))
    assert pdf == (offline.folder / "figures/fig_4_8.pdf").read_bytes()
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_be_hidden()


@workflow
def test_printed_simulated_and_exact_values_are_labelled(offline, visit):
    page = visit(offline.folder)
    ours = read_csv(offline.folder / "results/tables/table_6_4.csv").iloc[0]
    row = page.locator("#table_6_4 [data-verdict]", has_text=ours["player"])
    for name, column in (("Simulated here", "value"), ("Exact", "exact")):
        shown = row.locator(f'[data-name="{name}"]').inner_text()
        assert float(shown) == pytest.approx(ours[column], abs=1e-5)
    expect(page.locator("#table_6_4 .notice")).to_contain_text("fails")
    expect(page.locator("#fig_4_8 [data-name=Printed]").first).to_be_visible()


@workflow
def test_the_filters(offline, visit):
    page = visit(offline.folder)
    page.select_option("#verdict", "differs")
    shown = page.locator("[data-verdict]:visible")
    assert shown.count() == page.locator("[data-verdict=differs]").count() > 0
    expect(page.locator("#table_2_1")).to_be_hidden()
    page.evaluate("location.hash = 'table_2_1'")
    expect(page.locator("#table_2_1")).to_be_in_viewport()
    page.fill("#search", "Table 6.4")
    assert page.locator("section:visible").evaluate_all("x => x.map(y => y.id)") == ["table_6_4"]


@workflow
def test_a_narrow_window_keeps_verdicts_and_causes_in_view(offline, visit):
    page = visit(offline.folder, width=683)
    page.evaluate("document.querySelectorAll('details').forEach(x => x.open = true)")
    assert page.evaluate(TOO_WIDE, ".verdict, .note, img, p, dd") == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 683


@workflow
def test_a_dark_theme_gives_a_dark_page(offline, visit):
    style = visit(offline.folder, color_scheme="dark").locator("body")
    colours = style.evaluate(
        "x => [getComputedStyle(x).backgroundColor, getComputedStyle(x).color]"
    )
    paper, ink = ([int(x) for x in re.findall(r"\d+", colour)] for colour in colours)
    assert max(paper) < 60 and min(ink) > 200


@workflow
def test_print_has_everything_and_each_figure_with_its_heading(offline, visit, tmp_path):
    page = visit(offline.folder, width=PAPER)
    page.pdf(path=tmp_path / "report.pdf", prefer_css_page_size=True)
    sheets = PdfReader(tmp_path / "report.pdf").pages
    texts = ["".join(sheet.extract_text().split()) for sheet in sheets]
    figures = iter(page.locator("section:has(img) h3").all_text_contents())
    for sheet, text in zip(sheets, texts, strict=True):
        for _ in re.findall(rb"/\w+ Do\b", sheet.get_contents().get_data()):
            assert "".join(next(figures).split()) in text.replace("ﬁ", "fi").replace("ﬀ", "ff")
    assert next(figures, None) is None
    last_folded_row = page.locator("#keener_football .data tr").last.text_content()
    assert "".join(last_folded_row.split()) in "".join(texts)

    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.evaluate(TOO_WIDE, "table") == []


@workflow
def test_without_raw_data_it_says_what_was_not_recomputed(offline, visit):
    page = visit(offline.folder)
    page.locator("header .notice a").click()
    expect(page.locator("#not_recomputed + p")).to_contain_text("Table 4.2")
    expect(page.locator("#table_4_2 .copied")).to_contain_text("Not recomputed")
    expect(page.locator("#fig_4_8 .copied")).to_contain_text("stored measurements")
    expect(page.locator("#table_2_1 .copied")).to_have_count(0)


@workflow
def test_a_study_gets_the_report_without_comparisons(visit, tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("study"))
    odd, file = "<b>Zoë</b> & Co", project.folder / "tour.csv"
    tour().replace(NAMES[0], odd).to_csv(file, index=False)
    players, folder = [odd, *NAMES[1:4]], project.folder / "runs/club"
    config = {"output": str(folder), "seasons": [2021, 2022], "match_files": [str(file)], "top": 8}
    config |= {"events": ["Brio", "Etude"], "players": players, "ranked_players": players}
    (project.folder / "club.yaml").write_text(
        yaml.safe_dump(config | {"scale": 0.02, "best_of": 3})
    )
    project.run("--cores", 2, "--configfile", "club.yaml")

    page = visit(folder)
    expect(page.locator("#table_4_2 td").first).to_have_text(odd)
    expect(page.locator("#fig_6_2 h3")).to_contain_text(odd)
    expect(page.locator("b, [data-verdict], #verdict, #bars")).to_have_count(0)
    assert page.evaluate(BROKEN_LINKS) == []
    assert str(project.folder) not in page.content()
    assert not re.search("200[789]|Federer", "".join(page.locator(".head").all_text_contents()))
    settings = yaml.safe_load(downloaded(page.get_by_role("link", name="settings.yaml")))
    assert settings["seasons"] == config["seasons"]
    page.fill("#search", "Table 6.4")
    expect(page.locator("section:visible")).to_have_count(1)


@workflow
def test_snakemake_report(offline):
    offline.run("--report", "report.html")
    page = (offline.folder / "report.html").read_text("utf-8")
    assert "Chapter 3: The Markov chain model" in page and "Both lift the curve" in page
