"""Texts whose numbers come from the result tables: the findings, and parts of the manual."""

from collections.abc import Callable
from typing import Any

import pandas as pd
from jinja2 import Environment, StrictUndefined, Template

from tennis_markov.review.comparison import Tables, rows_of
from tennis_markov.review.report.cells import p_value
from tennis_markov.review.report.differences import conclusions, differences
from tennis_markov.review.totals import AGREEING, Row, counted, headlines

# How a text names a page of the manual, from that page's address and the words for it.
Link = Callable[[str, str], str]


def findings(text: str, card: list[Row], tables: Tables, link: Link) -> Any:
    """As a module: its `headline` and `body` are the article, in Markdown."""
    counts = {f"{kind}s": pd.DataFrame(counted(card, kind)) for kind in ("result", "claim")}
    return template(text, {**tables, **counts}).make_module(
        {
            "headlines": headlines(card),
            "differences": differences(card, tables),
            "conclusions": conclusions(card),
            "agreeing": AGREEING,
            "page": link,
        }
    )


def template(text: str, tables: Tables) -> Template:
    """`rows(table, **wanted)` picks some rows, and `row` the only one."""

    def row(name: str, **wanted: object) -> dict[str, Any]:
        (found,) = rows_of(tables, name, **wanted).to_dict("records")
        return dict(found)

    environment = Environment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.globals |= {"rows": lambda name, **x: rows_of(tables, name, **x), "row": row}
    environment.filters |= {"as": _as, "span": _span, "pm": _with_margin, "p_value": p_value}
    return environment.from_string(text)


def _as(value: float, form: str) -> str:
    return format(float(value), form).replace("-", "−")


def _span(values: pd.Series, form: str) -> str:
    return " to ".join(dict.fromkeys(_as(x, form) for x in (values.min(), values.max())))


def _with_margin(row: dict[str, float], form: str, scale: float = 1, column: str = "") -> str:
    """An estimate ± half of its interval, from `estimate` and `high`, or `column` and its own."""
    value, high = (row[x] for x in ((column, f"{column}_high") if column else ("estimate", "high")))
    return f"{_as(scale * value, form)} ± {_as(scale * (high - value), form.lstrip('+'))}"
