"""Backups. One is a store in its own right, with a manifest of what it should hold."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from itertools import chain, islice
from pathlib import Path
from typing import Final

import msgspec
from msgspec import Struct

from snaps_rt.engine.collection import Collection
from snaps_rt.errors import StoreError
from snaps_rt.store import keys
from snaps_rt.store.database import Database, is_free

MANIFEST: Final = "backup.json"
_LAST_BACKUP: Final = "last-backup"  # an empty file in the store's folder, which its time dates
_UNFINISHED: Final = "unfinished"
_ROWS_A_FILE: Final = 500_000


class Manifest(Struct):
    taken: datetime
    digest: str
    commands: int
    certificates: int
    journal_offset: int | None


def back_up(collection: Collection, destination: Path) -> Manifest:
    """A reader sees one whole commit throughout, so the store may be written meanwhile."""
    totals, taken = collection.totals, datetime.now(UTC).replace(microsecond=0)
    digest = collection.database.digest()
    manifest = Manifest(taken, digest, totals.commands, totals.certificates, collection.offset)
    with _copying(collection.database, destination) as copy:
        if copy.digest() != digest:
            raise StoreError(f"the copy in {destination} does not read back as it was written")
        (copy.folder / MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)))
    mark = collection.database.folder / _LAST_BACKUP
    with suppress(OSError):  # a store that may only be read can still be backed up
        mark.unlink(missing_ok=True)  # if root made it, the service's user could not touch it
        mark.touch()
    return manifest


def last_backup_time(folder: Path) -> float:
    """When a backup of this store was last finished, in Unix seconds; 0 if none has been."""
    try:
        return (folder / _LAST_BACKUP).stat().st_mtime
    except FileNotFoundError:
        return 0


def restore(backup: Path, destination: Path, *, detached: bool = False) -> Manifest:
    """A store that is `detached` follows no journal, and so can seed a new one."""
    try:
        manifest = msgspec.json.decode((backup / MANIFEST).read_bytes(), type=Manifest)
    except FileNotFoundError, msgspec.DecodeError:
        raise StoreError(f"{backup} is not a backup: it has no readable {MANIFEST}") from None
    with closing(Database(backup, writable=False)) as source, _copying(source, destination) as copy:
        if copy.digest() != manifest.digest:
            raise StoreError(
                f"the backup in {backup} has been damaged or changed since it was made"
            )
        if detached:
            copy.commit([(keys.OFFSET, None)])
            copy.adopt_lineage(uuid.uuid4().hex)
    return manifest


@contextmanager
def _copying(source: Database, destination: Path) -> Iterator[Database]:
    """The destination opens as a store only once the copy is whole, and has been checked."""
    if not is_free(destination):
        raise StoreError(f"{destination} is not empty; give a new or empty folder")
    destination.mkdir(mode=0o700, parents=True, exist_ok=True)
    workshop = destination / _UNFINISHED
    try:
        with closing(Database(workshop, writable=True)) as copy:
            rows = source.scan(b"")
            for first in rows:
                copy.commit_sorted(
                    chain([first], islice(rows, _ROWS_A_FILE)), workshop / "rows.tmp"
                )
            yield copy
        for path in sorted(workshop.iterdir(), key=lambda path: path.name == "CURRENT"):
            path.rename(destination / path.name)
    finally:
        shutil.rmtree(workshop, ignore_errors=True)
    os.sync()
