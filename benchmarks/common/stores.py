"""Throwaway stores: filling them, and scoring their links."""

import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from benchmarks.common.sets import DataSet
from snaps_rt.cli.ingest import BATCH_SIZE
from snaps_rt.commands import Settings, Submit
from snaps_rt.engine import exports
from snaps_rt.engine.collection import Collection
from snaps_rt.engine.resolver import Resolver
from snaps_rt.evaluate import Score, Truth, evaluate

Scores = dict[str, Score]


@contextmanager
def scratch() -> Iterator[Path]:
    """Under TMPDIR, which should be on a real disk: in memory, durability would cost nothing."""
    with tempfile.TemporaryDirectory(prefix="snaps-bench-") as folder:
        yield Path(folder)


@contextmanager
def linked(lines: Sequence[bytes], settings: Settings | None = None) -> Iterator[Collection]:
    with scratch() as folder, Resolver(folder, settings=settings) as resolver:
        for start in range(0, len(lines), BATCH_SIZE):
            submit(resolver, lines[start : start + BATCH_SIZE])
        yield resolver.collection


def submit(resolver: Resolver, lines: Iterable[bytes]) -> None:
    for receipt in resolver.apply([Submit(line) for line in lines]):
        if receipt.status != "accepted":
            raise RuntimeError(f"a certificate was not accepted: {receipt}")


def score_store(data: DataSet, collection: Collection) -> Scores:
    return score_links(data.truth(), exports.links(collection))


def score_links(truth: Truth, links: Iterable[tuple[str, str, object]]) -> Scores:
    """`links` are rows of certificate id, role and any name for the person."""
    numbers: dict[object, int] = {}
    persons: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for certificate_id, role, person in links:
        persons[certificate_id][role] = numbers.setdefault(person, len(numbers) + 1)
    return evaluate(truth, persons.__getitem__).scores


def bytes_on_disk(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
