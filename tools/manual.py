"""Write the generated parts of the manual: python -m tools.manual"""

import inspect
import re
import textwrap
from collections.abc import Iterator

import tennis_markov as tm
from tennis_markov.review.catalogue import CAPTIONS_FILE, CHAPTERS, chapter_of, label, read_captions
from tools.rules import ROOT, load_rules

MARK = "<!-- `make docs` writes the rest of this page. -->\n"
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
    parts = {"docs/api.md": _api(), "docs/figures.md": _figures()}
    return {
        name: (ROOT / name).read_text("utf-8").partition(MARK)[0]
        + MARK
        + "\n"
        + "\n\n".join(text)
        + "\n"
        for name, text in parts.items()
    }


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
    captions, rules = (
        read_captions(ROOT / CAPTIONS_FILE),
        {rule.name: rule for rule in load_rules()},
    )
    for chapter, title in CHAPTERS.items():
        lines = ["| Target | In the dissertation | Shows | Function |", "|---|---|---|---|"]
        for name, entry in captions.items():
            if chapter_of(name, captions) == chapter:
                function = rules[name].params["function"]
                path = f"../src/tennis_markov/{function.partition(':')[0].replace('.', '/')}.py"
                number = label(name) if label(name) != name else ""
                lines.append(f"| `{name}` | {number} | {entry['title']} | [`{function}`]({path}) |")
        yield f"## {title}"
        yield "\n".join(lines)


if __name__ == "__main__":
    for page, text in pages().items():
        (ROOT / page).write_text(text, "utf-8")
