"""In running text, the name of a figure or table becomes a link to it."""

import re
from collections.abc import Callable
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup, escape

from tennis_markov.review.report.cells import named

Item = dict[str, Any]


def from_markdown(markdown: str, items: dict[str, Item]) -> Markup:
    """A target's name, which the text sets as code, becomes a link to its item."""
    html = MarkdownIt("commonmark", {"html": False}).enable("table").render(markdown)
    return Markup(
        re.sub(r"<code>(\w+)</code>", lambda x: _link(items[x[1]]) if x[1] in items else x[0], html)
    )


def _link(item: Item) -> Markup:
    return Markup('<a href="#{}">{}</a>').format(item["name"], item["label"] or item["title"])


def prose(items: dict[str, Item]) -> Callable[[str], Markup]:
    """In running text, a rule's name becomes a link to its item, and a column's name words."""

    def replace(found: re.Match[str]) -> str:
        return _link(items[found[0]]) if found[0] in items else escape(named(found[0]))

    name = re.compile(r"(?<![\w/])[a-z]+(?:_[a-z\d]+)+\b(?![/.]\w)")
    return lambda text: Markup(name.sub(replace, str(escape(text))))
