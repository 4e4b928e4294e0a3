"""Write the generated parts of the manual: python -m tools.manual"""

import inspect
import re
import textwrap
from collections.abc import Iterator, Mapping

import tennis_markov as tm
from tennis_markov.review.catalogue import CHAPTERS, label
from tennis_markov.review.report.findings import template
from tools.rules import ROOT, load_workflow
from tools.stored import stored_findings, stored_forecasts

MARK = "<!-- `make docs` writes the rest of this page. -->\n"
_FINDINGS = "<!-- `make docs` writes this page from workflow/report/findings.md.j2. -->\n# Findings"
_WITH_BLOCKS = ("README.md", "docs/forecast.md")
_BLOCK = re.compile(r"(?P<begin><!-- begin (?P<name>\w+) -->).*?(?P<end><!-- end -->)", re.DOTALL)
_TOPICS = {
    "matches": "Matches",
    "download": "Downloads",
    "forecast": "Forecasts",
    "ranking": "Rankings",
    "scoring": "Exact odds and simulation",
    "players": "The dissertation's players",
    "draws": "Draws",
    "errors": "Errors",
}


def pages() -> dict[str, str]:
    rests = {"docs/api.md": _api(), "docs/figures.md": _figures()}
    written = {
        name: _read(name).partition(MARK)[0] + MARK + "\n" + "\n\n".join(parts) + "\n"
        for name, parts in rests.items()
    }
    article = stored_findings()
    blocks = vars(template(_read("tools/forecast.md.j2"), stored_forecasts()).module)
    blocks |= {"headline": article.headline}
    written["docs/findings.md"] = f"{_FINDINGS}\n\n{article.headline}\n\n{article.body}\n"
    return written | {name: filled(_read(name), blocks) for name in _WITH_BLOCKS}


def filled(page: str, blocks: Mapping[str, str]) -> str:
    """Replace the text between each <!-- begin NAME --> and the next <!-- end -->."""
    return _BLOCK.sub(lambda x: f"{x['begin']}\n{blocks[x['name']].strip()}\n{x['end']}", page)


def _read(name: str) -> str:
    return (ROOT / name).read_text("utf-8")


def public() -> Iterator[tuple[str, object]]:
    """Each public function and class, and the methods that users call."""
    for name in sorted(tm.__all__, key=lambda name: (name[0].isupper(), name)):
        if callable(found := getattr(tm, name)):
            yield f"tm.{name}", found
    for name, method in vars(tm.Forecaster).items():
        if callable(method) and not name.startswith("_"):
            yield f"Forecaster.{name}", method


def _api() -> Iterator[str]:
    for package, topic in _TOPICS.items():
        yield f"## {topic}"
        for name, found in public():
            if found.__module__.split(".")[1] == package:
                yield f"### `{name}`"
                text = inspect.getdoc(found) or ""
                if "Args:" in text:
                    yield f"```python\n{name}{_signature(found)}\n```"
                yield from map(_section, re.split(r"\n\n(?=\S)", text))


def _signature(found: object) -> str:
    signature = inspect.signature(found)  # type: ignore[arg-type]
    bare = [
        x.replace(annotation=x.empty) for x in signature.parameters.values() if x.name != "self"
    ]
    text = str(signature.replace(parameters=bare, return_annotation=signature.empty))
    return (
        text.replace(", final_set='tiebreak', no_ad=False, set='standard')", ")")
        if "Format(" in text
        else text
    )


def _section(text: str) -> str:
    heading, _, body = text.partition(":\n    ")
    if not body or " " in heading:
        return text
    body = textwrap.dedent(f"    {body}")
    if heading == "Example":
        return f"```python\n{body}\n```"
    if heading in ("Args", "Attributes"):
        return re.sub(r"^([*\w]+):", r"- `\1`:", body, flags=re.MULTILINE).replace("\n    ", "\n  ")
    return f"**{heading}.** " + re.sub(r"\n +", "\n", body)


def _figures() -> Iterator[str]:
    workflow = load_workflow()
    rules, captions = {rule.name: rule for rule in workflow.rules}, workflow.globals["TEXTS"]
    for chapter, title in CHAPTERS.items():
        lines = ["| Target | In the dissertation | Shows | Function |", "|---|---|---|---|"]
        for name, entry in captions.items():
            if workflow.globals["RECIPES"][name]["chapter"] == chapter:
                function = rules[name].params["function"]
                path = f"../src/tennis_markov/{function.partition(':')[0].replace('.', '/')}.py"
                number = label(name) if label(name) != name else ""
                lines.append(f"| `{name}` | {number} | {entry['title']} | [`{function}`]({path}) |")
        yield f"## {title}"
        yield "\n".join(lines)


if __name__ == "__main__":
    for page, text in pages().items():
        (ROOT / page).write_text(text, "utf-8")
