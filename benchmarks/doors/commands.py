"""Whole processes, from start to exit."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.common.processes import Run, snaps_rt


def time_commands(store: Path, people: list[int]) -> Iterator[tuple[str, Run]]:
    one, other = people
    backup, data = store.with_name("backup"), ("--data", store)
    yield (
        "`pedigree`, as a report",
        snaps_rt("pedigree", one, "--degree", 3, "--format", "report", *data),
    )
    yield "`kinship`", snaps_rt("kinship", one, other, *data)
    for what in ("links", "certificates", "persons", "gedcom"):
        yield f"`export {what}`", snaps_rt("export", what, *data)
    yield "`report`", snaps_rt("report", *data)
    yield "`backup`", snaps_rt("backup", backup, *data)
    yield "`restore`", snaps_rt("restore", backup, "--data", store.with_name("restored"))
    yield "`verify`", snaps_rt("verify", *data)
    yield "`relink`", snaps_rt("relink", *data)
