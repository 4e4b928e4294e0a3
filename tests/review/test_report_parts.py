"""The report's pieces, without a browser."""

import gzip
import inspect
from base64 import b64decode
from io import BytesIO

import pandas as pd
from PIL import Image

from tennis_markov.review.report import attachments, comparisons, links

ITEMS = {
    "fig_4_8": {"name": "fig_4_8", "label": "Figure 4.8", "title": "Pairs"},
    "joint_tests": {"name": "joint_tests", "label": "", "title": "Whole <tables>"},
}


def test_a_listing_is_the_whole_file_cut_at_its_functions():
    pieces = attachments.listings(["review.report.attachments:pack"])["review.report.attachments"]
    assert "".join(text for _, text in pieces) == inspect.getsource(attachments)
    assert dict(pieces)["pack"].rstrip() == inspect.getsource(attachments.pack).rstrip()


def test_attachments_unpack_to_what_was_packed(tmp_path):
    assert gzip.decompress(b64decode(attachments.pack(b"a,b\n1,2\n"))) == b"a,b\n1,2\n"
    image = Image.effect_noise((30, 20), 60).convert("RGB")
    image.save(tmp_path / "noise.png")
    address, *size = attachments.picture(tmp_path / "noise.png")
    assert size == [30, 20]
    assert Image.open(BytesIO(b64decode(address.partition(",")[2]))).tobytes() == image.tobytes()


def test_names_in_text_become_links_and_markup_stays_text():
    page = links.from_markdown("`fig_4_8` `joint_tests` `other` <b>", ITEMS)
    assert page == (
        '<p><a href="#fig_4_8">Figure 4.8</a> <a href="#joint_tests">Whole &lt;tables&gt;</a> '
        "<code>other</code> &lt;b&gt;</p>\n"
    )
    text = links.prose(ITEMS)("<i> fig_4_8, not figures/fig_4_8.png")
    assert text == '&lt;i&gt; <a href="#fig_4_8">Figure 4.8</a>, not figures/fig_4_8.png'


def test_rows_without_a_figure_get_a_section_and_share_their_notes():
    rows = pd.DataFrame(
        [
            ("Figure 4.8", "", "", "exact"),
            ("§4.2", "fig_4_8", "", "exact"),
            ("§4.2", "", "twice", "exact"),
            ("§4.2", "", "twice", "close"),
            ("§4.2", "", "once", "exact"),
            ("§4.2", "", "once", "differs"),
        ],
        columns=["item", "shown_with", "note", "verdict"],
    ).assign(**dict.fromkeys(comparisons.VALUES, ""), chapter="chapter_4", table="joint_tests")
    (section,) = comparisons.in_the_text(rows.assign(printed="1").to_dict("records"), ITEMS)
    assert (section["name"], section["sources"]) == ("text_4_2", ["joint_tests"])
    block = section["compared"]
    assert len(block["rows"]) == 4 and block["shared"] == ["twice"]
    assert block["values"] == {"printed": "Printed"}
