"""Markdown tables, and the figures in them."""

import os
import platform
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from benchmarks import CHECKOUT
from snaps_rt.evaluate import Score
from snaps_rt.linking import linker


def print_setting() -> None:
    """Say what is being measured, so that plain source is never taken for the compiled wheel."""
    module = Path(linker.__file__)
    build = "plain Python" if module.suffix == ".py" else "compiled"
    origin = "the checkout" if module.is_relative_to(CHECKOUT / "snaps_rt") else "an installed copy"
    print(
        f"snaps-rt from {origin}, {build}; Python {platform.python_version()}; "
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores\n"
    )


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Each row is printed as it comes, since it may have taken minutes."""
    print(f"### {title}\n\n{_line(header)}\n{'|---' * len(header)}|", flush=True)
    for row in rows:
        print(_line(row), flush=True)
    print(flush=True)


def percent(share: float | None) -> str:
    return "-" if share is None else f"{100 * share:.1f}"


def measures(score: Score) -> str:
    return " / ".join(map(percent, (score.precision, score.recall, score.f_star)))


def milliseconds(seconds: Sequence[float], percentile: int) -> str:
    return f"{1000 * np.percentile(seconds, percentile):,.2f} ms" if seconds else "-"


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB"


def _line(cells: Sequence[object]) -> str:
    return "| " + " | ".join(map(str, cells)) + " |"
