"""What each figure and table is called, where it belongs, and what its caption says."""

import re
import tomllib
from pathlib import Path

from tennis_markov.errors import InputError

CAPTIONS_FILE = "workflow/report/captions.toml"
CHAPTERS = {
    "chapter_2": "Chapter 2: Monte Carlo methods",
    "chapter_3": "Chapter 3: The Markov chain model",
    "chapter_4": "Chapter 4: Players as probability densities",
    "chapter_5": "Chapter 5: Existing ranking systems",
    "chapter_6": "Chapter 6: The proposed rankings",
    "appendix": "Appendix: The field in every window",
    "robustness": "Data and robustness",
    "new_data": "New data: Do the conclusions hold?",
}
Captions = dict[str, dict[str, str]]
_NUMBERED = re.compile(r"(fig|table)_([2-6a])_(\d+)")


def read_captions(path: Path) -> Captions:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def label(name: str) -> str:
    """The dissertation's name for a rule's product, such as "Figure 4.1"; else the rule's name."""
    found = _NUMBERED.fullmatch(name)
    if not found:
        return name
    return f"{'Figure' if found[1] == 'fig' else 'Table'} {found[2].upper()}.{found[3]}"


def entry_name(name: str, captions: Captions) -> str:
    """The appendix has as many figures as there are windows, so they share one entry."""
    key = "fig_a" if name.startswith("fig_a_") else name
    needed = {"title", "caption"} if _NUMBERED.fullmatch(name) else {"title", "caption", "chapter"}
    if missing := needed - captions.get(key, {}).keys():
        raise InputError(f"add {', '.join(sorted(missing))} under [{key}] in {CAPTIONS_FILE}")
    return key


def chapter_of(name: str, captions: Captions) -> str:
    entry, found = captions[entry_name(name, captions)], _NUMBERED.fullmatch(name)
    if found:
        return "appendix" if found[2] == "a" else f"chapter_{found[2]}"
    if entry["chapter"] not in CHAPTERS:
        raise InputError(f"{CAPTIONS_FILE}: the chapter of {name} is none of {', '.join(CHAPTERS)}")
    return entry["chapter"]
