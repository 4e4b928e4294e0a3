"""Each item's title and caption, filled in for this run's seasons, players and settings."""

from pathlib import Path
from typing import Any

from tennis_markov.errors import InputError
from tennis_markov.review.catalogue import CAPTIONS_FILE, Captions, entry_name
from tennis_markov.review.report.recipes import Recipe
from tennis_markov.study.labels import window_name


def filled_in(
    captions: Captions,
    recipes: dict[str, Recipe],
    config: dict[str, Any],
    events: dict[str, str],
    reproduction: bool,
) -> Captions:
    """In the order of the report. `events` gives each event's name by the name of its file."""
    first, last = config["seasons"][0], config["seasons"][-1]
    seasons = f"{first} to {last}" if first < last else first
    shared = config | {"first": first, "last": last, "seasons": seasons}
    shared["sets"] = f"best of {config['best_of']}"
    texts = {}
    for name in sorted(recipes, key=lambda x: list(captions).index(entry_name(x, captions))):
        entry, recipe = captions[entry_name(name, captions)], recipes[name]
        facts = shared | recipe["steps"][0]["settings"]
        facts["event"] = next((events.get(Path(path).stem) for path in recipe["data"]), None)
        if "sample" in facts:
            facts["window"] = window_name(facts["sample"])
        caption = entry["caption"]
        if reproduction and "finding" in entry:
            caption += f" {entry['finding']}"
        try:
            texts[name] = {"title": entry["title"].format_map(facts)}
            texts[name]["caption"] = caption.format_map(facts)
        except (KeyError, ValueError) as error:
            raise InputError(f"{CAPTIONS_FILE}: [{name}] has an unknown field: {error}") from None
    return texts
