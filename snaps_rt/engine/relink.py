"""Linking a store afresh: its commands are replayed into a second one, whose rows it then takes."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from heapq import merge
from itertools import batched, groupby
from operator import itemgetter
from pathlib import Path
from typing import Final

from msgspec.structs import replace

from snaps_rt.commands import Relink, Settings
from snaps_rt.engine.batches import BatchWriter
from snaps_rt.engine.changes import record_change
from snaps_rt.engine.collection import Collection
from snaps_rt.engine.comparison import Comparison, compare, moves_in_parts
from snaps_rt.engine.rows import Cause
from snaps_rt.errors import StoreError
from snaps_rt.store import keys
from snaps_rt.store.database import Database
from snaps_rt.store.table import Change

BATCH_SIZE: Final = 4_000
WORKSHOP: Final = "relinking"  # a folder inside the store's, so on its volume and as private
# The feed is history: it is added to, and never derived again.
_KEPT: Final = (keys.LOCAL, keys.COMMANDS, keys.CHANGES, keys.TOTALS)

Progress = Callable[[int], object]  # is told how many more commands have been replayed


class UnreplayableError(StoreError):
    """A stored command would now be refused. To skip it would renumber all that follows."""


def preview(collection: Collection, settings: Settings, progress: Progress = int) -> Comparison:
    """What `relink` would change. It only reads the store."""
    with (
        tempfile.TemporaryDirectory(prefix="snaps-rt-") as folder,
        _replayed(collection, settings, Path(folder), progress) as fresh,
    ):
        return compare(collection, fresh)


def relink(
    collection: Collection, settings: Settings, offset: int | None, progress: Progress
) -> Comparison:
    """Replace all that is derived, and record who moved, in one atomic write."""
    database = collection.database
    try:
        with (
            _workshop(database.folder / WORKSHOP) as folder,
            _replayed(collection, settings, folder / "store", progress) as fresh,
        ):
            comparison = compare(collection, fresh)
            added = _records(collection, fresh, settings)
            if offset is not None:
                added.append((keys.OFFSET, b"%d" % offset))
            changes = merge(sorted(added), _differences(database, fresh.database))
            database.commit_sorted(changes, folder / "changes.sst")
    finally:
        collection.tables.forget()
    return comparison


@contextmanager
def _workshop(folder: Path) -> Iterator[Path]:
    if folder.exists():
        shutil.rmtree(folder)  # a killed run left it; a live one would hold the store's lock
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _replayed(
    collection: Collection, settings: Settings, folder: Path, progress: Progress
) -> Iterator[Collection]:
    with BatchWriter(folder, settings=settings, replaying=True) as writer:
        _copy_gazetteer(collection, writer)
        for batch in map(dict, batched(collection.commands(), BATCH_SIZE, strict=False)):
            for number, receipt in zip(batch, writer.commit(list(batch.values())), strict=True):
                if receipt.status != "accepted":
                    raise UnreplayableError(
                        f"command {number} ({receipt.id!r}) would now be {receipt.status}, so "
                        f"nothing was changed: {'; '.join(receipt.errors)}"
                    )
            progress(len(batch))
        yield writer.collection


def _copy_gazetteer(collection: Collection, writer: BatchWriter) -> None:
    """So that it serves the certificates that came before it too."""
    for name, points in collection.gazetteer_entries():
        writer.collection.vocabulary.gazetteer.enter(name, points)
    writer.commit([])


def _records(collection: Collection, fresh: Collection, settings: Settings) -> list[Change]:
    """The rows of the relink itself: its commands, their change records, and the totals."""
    parts = moves_in_parts(collection, fresh)
    totals = replace(
        collection.totals,
        unlinked=fresh.totals.unlinked,
        largest_person=fresh.totals.largest_person,
        largest_person_mentions=fresh.totals.largest_person_mentions,
    )
    for position, moves in enumerate(parts):
        totals.commands += 1
        collection.register.record(totals.commands, Relink(settings, continued=position > 0))
        collection.changes.put(totals.commands, record_change(totals, Cause("relink"), moves))
    collection.totals_table.put(0, totals)
    return collection.tables.drain()


def _differences(old: Database, new: Database) -> Iterator[Change]:
    """What turns one's derived rows into the other's, in key order."""
    rows = merge(_rows(old, is_new=False), _rows(new, is_new=True))
    for key, versions in groupby(rows, itemgetter(0)):
        values = {is_new: value for _, is_new, value in versions}
        if values.get(False) != values.get(True):
            yield key, values.get(True)


def _rows(database: Database, *, is_new: bool) -> Iterator[tuple[bytes, bool, bytes]]:
    for key, value in database.scan(b""):
        if not key.startswith(_KEPT):
            yield key, is_new, value
