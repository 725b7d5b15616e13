"""Linking a store afresh: its commands are replayed into a second one, whose rows it then takes."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from heapq import merge
from itertools import chain, groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import Final

from snaps_rt.engine.collection import Collection
from snaps_rt.engine.comparison import Comparison, compare
from snaps_rt.engine.resolver import Resolver
from snaps_rt.errors import StoreError
from snaps_rt.linking.settings import Settings
from snaps_rt.store import keys
from snaps_rt.store.database import Database
from snaps_rt.store.table import Change

BATCH_SIZE: Final = 4_000
WORKSHOP: Final = "relinking"  # a folder inside the store's, so on its volume and as private

Progress = Callable[[int], object]  # is told how many more commands have been replayed


def preview(collection: Collection, settings: Settings, progress: Progress = int) -> Comparison:
    """What `relink` would change. It only reads the store."""
    with (
        tempfile.TemporaryDirectory(prefix="snaps-rt-") as folder,
        _replayed(collection, settings, Path(folder), progress) as fresh,
    ):
        return compare(collection, fresh)


def relink(collection: Collection, settings: Settings, progress: Progress = int) -> Comparison:
    """Replace all that is derived, in one atomic write. The collection must be writable."""
    database = collection.database
    with (
        _workshop(database.folder / WORKSHOP) as folder,
        _replayed(collection, settings, folder / "store", progress) as fresh,
    ):
        comparison = compare(collection, fresh)
        changes = _differences(database, fresh.database)
        if first := next(changes, None):
            database.commit_sorted(chain([first], changes), folder / "changes.sst")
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
    commands = collection.commands()
    with Resolver(folder, settings=settings) as resolver:
        while batch := dict(islice(commands, BATCH_SIZE)):
            for number, receipt in zip(batch, resolver.apply(list(batch.values())), strict=True):
                if receipt.status != "accepted":
                    # Going on without it would renumber all that follows.
                    raise StoreError(
                        f"command {number} ({receipt.id!r}) would now be {receipt.status}, so "
                        f"nothing was changed: {'; '.join(receipt.errors)}"
                    )
            progress(len(batch))
        yield resolver.collection


def _differences(old: Database, new: Database) -> Iterator[Change]:
    """What turns one into the other, in key order. Lineage and journal offset are left alone."""
    rows = merge(_rows(old, is_new=False), _rows(new, is_new=True))
    for key, versions in groupby(rows, itemgetter(0)):
        values = {is_new: value for _, is_new, value in versions}
        if values.get(False) != values.get(True):
            yield key, values.get(True)


def _rows(database: Database, *, is_new: bool) -> Iterator[tuple[bytes, bool, bytes]]:
    for key, value in database.scan(b""):
        if not key.startswith(keys.LOCAL):
            yield key, is_new, value
