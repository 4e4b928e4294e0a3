"""The settings fitted on seasons up to 2006 (see tuning.py)."""

import json
from functools import cache
from pathlib import Path
from typing import Any


@cache
def fitted() -> dict[str, Any]:
    return dict(json.loads(Path(__file__).with_name("fitted.json").read_text(encoding="utf-8")))
