"""Measure, check and print. Output is Markdown."""

import time
from collections.abc import Callable
from math import sqrt
from typing import Any

Job = Callable[[], Any]


def timed(*jobs: Job, rounds: int = 5) -> list[tuple[float, Any]]:
    """Each job's best time and its answer. Rounds alternate, so that all meet the same machine."""
    best: list[tuple[float, Any]] = [(float("inf"), None)] * len(jobs)
    for _ in range(rounds):
        for i, job in enumerate(jobs):
            start = time.perf_counter()
            answer = job()
            best[i] = min(best[i][0], time.perf_counter() - start), answer
    return best


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*columns: str) -> None:
    row(*columns)
    row(*["---"] * len(columns))


def ratio_heading() -> None:
    heading("Job", "Against", "Ours", "Theirs", "Ratio")


def compare(job: str, peer: str, ours: float, theirs: float) -> None:
    ratio = f"{theirs / ours:,.1f}× faster" if ours < theirs else f"{ours / theirs:.1f}× as long"
    row(job, peer, span(ours), span(theirs), ratio)


def span(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def require(agree: Any, what: str) -> None:
    if not agree:
        raise SystemExit(f"The answers disagree: {what}")


def require_share(wins: int, n: int, exact: float, what: str) -> float:
    """Check a simulated count, and return its distance from `exact` in standard errors."""
    z = (wins / n - exact) / sqrt(exact * (1 - exact) / n)
    require(abs(z) < 4.5, f"{what}: {wins / n} against {exact}")
    return z
