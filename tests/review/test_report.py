"""The report as a reader meets it: in a browser, on paper, and sent alone."""

import os
import re
import shlex
import shutil
from pathlib import Path
from unicodedata import normalize

import pandas as pd
import pytest
import yaml
from made_up import NAMES, tour
from playwright.sync_api import expect, sync_playwright
from project_copy import ROOT, Project
from pypdf import PdfReader

from tennis_markov.review.report.differences import differences
from tennis_markov.review.report.findings import template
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


def test_a_findings_numbers_come_from_the_tables():
    shares = pd.DataFrame({"side": ["serve", "return"], "estimate": [0.64, -0.36], "high": 0.7})
    text = (
        "{{ row('shares', side='serve') | pm('+.0f', 100) }}, "
        "{{ rows('shares').estimate | span('.0%') }}"
    )
    assert template(text, {"shares": shares}).render() == "+64 ± 6, −36% to 64%"


def test_a_table_that_fails_as_a_whole_is_listed_even_if_no_cell_does():
    row = {"item": "Table 1", "verdict": "differs", "explanation": "probable", "note": "Why."}
    card = [row | {"kind": kind} for kind in ("result", "repeat", "result")]
    tests = pd.DataFrame({"item": ["Table 1", "Table 2", "Table 3"], "adjusted_p": 0.01})
    tests = tests.assign(verdict=["fails", "fails", "passes"], chi_square=30.0, degrees=6)
    found = differences(card, {"joint_tests": tests})
    assert [(x.place, x.explanation, len(x.rows)) for x in found] == [
        ("Table 1", "probable", 2),
        ("Table 2", "unexplained", 0),
    ]
    assert {x.whole for x in found} == {"as a whole (χ² 30.0 on 6, p = 0.01)"}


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
    page.locator("#findings a[href='#rank_history']").click()
    expect(page.locator("#rank_history .data")).to_be_in_viewport()


@workflow
def test_how_a_figure_was_made(offline, visit):
    page = visit(offline.folder, "#fig_4_8")
    recipe = page.locator("#fig_4_8 .recipe")
    recipe.locator("summary").click()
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
    place = page.evaluate("scrollY")
    page.mouse.wheel(0, 8000)
    expect(page.locator("dialog img")).to_be_in_viewport(ratio=1)
    assert page.locator("dialog img").bounding_box()["height"] > 700
    pdf = downloaded(page.locator("dialog a"))
    assert pdf == (offline.folder / "figures/fig_4_8.pdf").read_bytes()
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_be_hidden()
    assert page.evaluate("scrollY") == place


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
    page.select_option("#verdict", "exact")
    shown = page.locator("[data-verdict]:visible")
    assert shown.count() == page.locator("[data-verdict=exact]").count() > 0
    assert (
        page.locator("[data-notes]:visible").count() == page.locator("[data-notes*=exact]").count()
    )
    page.select_option("#verdict", "differs")
    expect(page.locator("#table_2_1")).to_be_hidden()
    page.evaluate("location.hash = 'table_2_1'")
    expect(page.locator("#table_2_1")).to_be_in_viewport()
    page.fill("#search", "Table 6.4")
    assert page.locator("section:visible").evaluate_all("x => x.map(y => y.id)") == ["table_6_4"]


@workflow
@pytest.mark.parametrize("width", [683, 390])
def test_a_narrow_window_keeps_verdicts_and_causes_in_view(offline, visit, width):
    page = visit(offline.folder, "#table_6_4", width=width)
    page.locator("nav").get_by_role("link", name="Provenance").click()
    expect(page.locator("#provenance")).to_be_in_viewport()
    page.evaluate("document.querySelectorAll('details').forEach(x => x.open = true)")
    assert page.evaluate(TOO_WIDE, ".verdict, .note, img, p, dd, .wordy td, article td") == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width


@workflow
def test_differs_gives_a_compact_list_with_whole_tables(offline, visit):
    page = visit(offline.folder)
    page.select_option("#verdict", "differs")
    listed = page.locator(".differences li:visible")
    assert page.evaluate("document.documentElement.scrollHeight") < 3000
    expect(listed.filter(has_text="as a whole")).to_have_text(
        [re.compile(x) for x in ("Table 4.3", "Table 6.4")]
    )
    expect(listed.filter(has_text="A's new rating")).to_contain_text("A slip in rounding")
    expect(page.locator(".note:visible:not(.differences *), [data-notes]:visible")).to_have_count(0)
    page.select_option("#verdict", "unexplained")
    assert set(listed.locator(".verdict").all_text_contents()) == {"unexplained"}


@workflow
@pytest.mark.parametrize(
    ("box", "value", "link"),
    [
        ("#verdict", "differs", ".differences a[href='#table_6_4']"),
        ("#search", "Table 6", "#table_6_4 .notice a"),
    ],
)
def test_back_and_a_reload_return_to_the_filter_and_the_place(offline, visit, box, value, link):
    page = visit(offline.folder)
    (page.select_option if box == "#verdict" else page.fill)(box, value)
    page.locator(link).scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    page.click(link)
    expect(page.locator(":target h3")).to_be_in_viewport()
    for step in (page.go_back, page.reload):
        step()
        expect(page.locator(box)).to_have_value(value)
        expect(page.locator(link)).to_be_in_viewport()
        assert page.evaluate("scrollY") == place
    page.go_forward()
    expect(page.locator(":target h3")).to_be_in_viewport()


@workflow
@pytest.mark.parametrize(
    ("typed", "name"),
    [("Fig. 3.16", "fig_3_16"), ("figure 3.1", "fig_3_1"), ("table_a_1", "table_a_1")],
)
def test_enter_goes_to_what_was_searched_for(offline, visit, typed, name):
    page = visit(offline.folder)
    page.fill("#search", typed)
    page.keyboard.press("Enter")
    expect(page.locator(":target")).to_have_id(name)
    expect(page.locator(":target h3")).to_be_in_viewport()


@workflow
def test_a_jump_to_a_table_shows_its_printed_values(offline, visit):
    page = visit(offline.folder)
    for name in ("table_2_3", "table_4_4", "table_6_2", "table_6_4", "table_a_1"):
        page.evaluate(f"location.hash = '{name}'")
        expect(page.locator(f"#{name} [data-name=Printed]").first).to_be_in_viewport()
        expect(page.locator(f"#{name} .recipe li").first).to_be_hidden()


@workflow
def test_a_claim_links_to_its_test_on_new_data_and_back(offline, visit):
    page = visit(offline.folder, "#fig_4_7")
    page.get_by_role("link", name="is a lasting trait").click()
    expect(page.locator(":target .verdict")).to_have_text("fails")
    page.locator(":target").get_by_role("link", name="the claim as printed").click()
    expect(page.locator(":target")).to_contain_text("consistency helps the stronger server")
    expect(page.locator("#new_data + section")).to_have_id("conclusions")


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
            assert "".join(next(figures).split()) in normalize("NFKC", text)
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
    assert page.locator(".head").count() == page.locator(".head > p:not(.aside)").count()
    expect(page.locator("#table_4_4 .head")).to_contain_text(
        "per 1,000 simulated tournaments at each chosen event of 2021"
    )
    expect(page.locator("#fig_a_2 h3")).to_contain_text("Year to Brio 2022")
    assert page.locator(".checksums dt").all_text_contents() == ["tour.csv"]
    (folder / "results/tables/table_4_4.csv").unlink()
    project.run(*shlex.split(page.locator("#table_4_4 .command").inner_text())[1:])
    assert (folder / "results/tables/table_4_4.csv").exists()
    assert not project.planned("--configfile", "runs/club/results/settings.yaml") - {
        "all",
        "html_report",
        "latex_table",
    }
    page.fill("#search", "Table 6.4")
    expect(page.locator("section:visible")).to_have_count(1)


@workflow
def test_snakemake_report(offline):
    offline.run("--report", "report.html")
    page = (offline.folder / "report.html").read_text("utf-8")
    assert "Chapter 3: The Markov chain model" in page and "Both lift the curve" in page
