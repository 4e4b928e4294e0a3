"""Links, Back, downloads and printing, in a second browser."""

import os
import shutil
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import pytest
from firefox import eventually, launched
from pypdf import PdfReader

pytestmark = pytest.mark.workflow
FIREFOX = Path(os.environ.get("FIREFOX", "/usr/bin/firefox-esr"))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("firefox")


@pytest.fixture(scope="module")
def firefox(offline, folder):
    if not FIREFOX.exists():
        pytest.skip(f"needs a browser at {FIREFOX}: install firefox-esr, or set FIREFOX")
    shutil.copy(offline.folder / "results/report.html", folder)
    with launched(FIREFOX, folder) as browser:
        browser.page("setViewport", viewport={"width": 1280, "height": 800})
        yield browser


@pytest.fixture
def visit(firefox, folder):
    def open_page(anchor=""):
        for address in ("about:blank", (folder / "report.html").as_uri() + anchor):
            firefox.page("navigate", url=address, wait="complete")
        return firefox

    return open_page


def in_view(browser, selector):
    box = f"document.querySelector({selector!r}).getBoundingClientRect()"
    return browser.value(f"{box}.height > 0 && {box}.top >= 0 && {box}.top < innerHeight")


def test_a_link_opens_its_fold(visit):
    browser = visit("#rank_history")
    eventually(lambda: in_view(browser, "#rank_history .data"))


def test_back_and_a_reload_return_to_the_filter_and_the_place(visit):
    browser, link = visit(), ".differences a[href='#table_6_4']"
    browser.evaluate("verdict.value = 'differs'; dispatchEvent(new Event('input'))")
    browser.evaluate("scrollTo(0, 500)")
    where = "verdict.value + Math.round(scrollY)"
    assert browser.value(where) == "differs500"
    browser.click(link)
    eventually(lambda: in_view(browser, "#table_6_4 .compare"))
    browser.evaluate("history.back()")
    eventually(lambda: browser.value(where) == "differs500")
    browser.page("reload", wait="complete")
    eventually(lambda: browser.value(where) == "differs500")
    assert in_view(browser, link) and not in_view(browser, "#table_6_4")


def test_a_table_downloads(visit, offline, folder):
    browser, saved = visit("#table_6_4"), folder / "table_6_4.csv"
    browser.evaluate("document.querySelector('#table_6_4 .recipe').scrollIntoView()")
    browser.click("#table_6_4 .recipe a.file")
    wanted = (offline.folder / "results/tables/table_6_4.csv").read_bytes()
    eventually(lambda: saved.exists() and saved.read_bytes() == wanted)


def test_print_has_every_heading_and_what_was_folded(visit):
    browser = visit()
    sheets = PdfReader(BytesIO(b64decode(browser.page("print")["data"]))).pages
    text = "".join("".join(sheet.extract_text().split()) for sheet in sheets)
    assert "Table6.4.Thematrixranking" in text and "FigureA.12" in text
    last_row = "document.querySelector('#keener_football .data tr:last-child:has(td)').textContent"
    assert "".join(browser.value(last_row).split()) in text
