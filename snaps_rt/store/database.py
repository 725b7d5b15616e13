"""RocksDB: opening a store, one atomic and durable write, and ordered scans."""

import hashlib
import tempfile
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from operator import itemgetter
from pathlib import Path
from typing import Final, cast

from rocksdict import (
    AccessType,
    BlockBasedOptions,
    BottommostLevelCompaction,
    Cache,
    CompactOptions,
    DBCompressionType,
    IngestExternalFileOptions,
    Options,
    Rdict,
    SstFileWriter,
    WriteBatch,
)

from snaps_rt.errors import StoreError
from snaps_rt.store import keys
from snaps_rt.store.table import Change, Read

_FORMAT: Final = keys.LOCAL + b"format"
_LINEAGE: Final = keys.LOCAL + b"lineage"
_MEGABYTE: Final = 1 << 20


class Database:
    """One process may write a store. Any number may read it, each seeing whole commits only."""

    def __init__(self, folder: Path, *, writable: bool) -> None:
        self.folder = folder
        exists = _holds_store(folder)
        if not exists and not writable:
            raise StoreError(f"there is no store in {folder}; `snaps-rt ingest` makes one")
        if not exists and not is_free(folder):
            raise StoreError(f"{folder} holds other files; give a new or empty folder")
        if writable:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._rocks = _open(folder, AccessType.read_write())
        else:
            # A secondary needs a folder only to open its log in. None is left if it is killed.
            with tempfile.TemporaryDirectory(prefix="snaps-rt-") as scratch:
                self._rocks = _open(folder, AccessType.secondary(scratch))
        self._writable = writable
        self.read = cast(Read, self._rocks.get)
        try:
            self._check_format()
        except StoreError:
            self.close()
            raise

    @property
    def lineage(self) -> str:
        """Names the history of commands that this store follows."""
        return (self.read(_LINEAGE) or b"").decode()

    def adopt_lineage(self, lineage: str) -> None:
        self.commit([(_LINEAGE, lineage.encode())])

    def commit(self, changes: list[Change]) -> None:
        """Write all the changes or none, and return once they would survive a power cut."""
        batch = WriteBatch(raw_mode=True)
        # In key order they enter the memtable sooner, here and in each reader. The sort is stable.
        for key, value in sorted(changes, key=itemgetter(0)):
            if value is None:
                batch.delete(key)
            else:
                batch.put(key, value)
        with self._writing():
            # A synced write would hold the GIL for the whole wait; this way does not.
            self._rocks.write(batch)
            self._rocks.flush_wal(True)

    def commit_sorted(self, changes: Iterable[Change], staging: Path) -> None:
        """As `commit`, for more changes than memory holds, in key order and at least one.

        They are written to the file `staging`, which RocksDB then takes in at one stroke.
        """
        writer, moving = SstFileWriter(_options()), IngestExternalFileOptions()
        moving.set_move_files(True)
        with self._writing():
            writer.open(str(staging))
            for key, value in changes:
                if value is None:
                    del writer[key]
                else:
                    writer[key] = value
            writer.finish()
            self._rocks.ingest_external_file([str(staging)], moving)
        # A reader lets go of the rows in its memtable only once it meets a newer log.
        self.commit([(_FORMAT, self.read(_FORMAT))])

    def scrub(self, first: bytes) -> None:
        """Rewrite the files, so that none still holds a row that was replaced or deleted.

        This covers the keys from `first` to the end of its table, or all if it is empty.
        """
        thoroughly = CompactOptions()
        thoroughly.set_bottommost_level_compaction(BottommostLevelCompaction.force_optimized())
        with self._writing():
            self._rocks.flush()
            self._rocks.compact_range(first, first[:1] + b"\xff", thoroughly)

    def scan(self, prefix: bytes, start: bytes = b"") -> Iterator[tuple[bytes, bytes]]:
        """Committed rows under the prefix in key order, with the prefix cut from their keys."""
        # rocksdict's iterator bounds are faulty, hence seek and startswith.
        rows = self._rocks.iter()
        rows.seek(prefix + start)
        while rows.valid() and (key := rows.key()).startswith(prefix):
            yield key[len(prefix) :], rows.value()
            rows.next()
        rows.status()

    def catch_up(self) -> None:
        """Let a reader see what has been committed since it last looked."""
        self._rocks.try_catch_up_with_primary()

    def digest(self) -> str:
        """Equal for any two stores that have applied the same commands."""
        digest = hashlib.sha256()
        for key, value in self.scan(b""):
            if not key.startswith(keys.LOCAL):
                digest.update(b"%d %d %b%b" % (len(key), len(value), key, value))
        return digest.hexdigest()

    def close(self) -> None:
        if self._writable:
            # After a failed write, closing fails too. All that was acknowledged is in the log.
            with suppress(Exception):
                self._rocks.close()
        else:
            # Closing flushes, which a secondary may not do; dropping the handle releases it.
            del self._rocks, self.read

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # rocksdict raises nothing narrower
            raise StoreError(f"cannot write to the store in {self.folder}: {error}") from None

    def _check_format(self) -> None:
        stored = self.read(_FORMAT)
        if stored is None:
            if next(self.scan(b""), None) is not None:
                raise StoreError(f"{self.folder} holds a database that is not a snaps-rt store")
            if self._writable:
                lineage = uuid.uuid4().hex.encode()
                self.commit([(_FORMAT, b"%d" % keys.FORMAT_VERSION), (_LINEAGE, lineage)])
        elif int(stored) > keys.FORMAT_VERSION:
            raise StoreError(
                f"the store in {self.folder} has format {int(stored)}, and this snaps-rt reads "
                f"up to {keys.FORMAT_VERSION}; upgrade snaps-rt"
            )


def _holds_store(folder: Path) -> bool:
    """`Path.exists` would deny a store that this user may not enter, and hide the cause."""
    try:
        (folder / "CURRENT").stat()
    except FileNotFoundError, NotADirectoryError:
        return False
    return True


def is_free(folder: Path) -> bool:
    """Absent, or empty but for what a new volume or a store killed at its creation would hold."""
    ours = ("lost+found", "LOCK", "LOG", "IDENTITY", "MANIFEST-", "rocksdict-config", "0000")
    return not folder.is_dir() or all(path.name.startswith(ours) for path in folder.iterdir())


def _open(folder: Path, access: AccessType) -> Rdict:
    try:
        return Rdict(str(folder), _options(), access_type=access)
    except Exception as error:  # rocksdict raises nothing narrower
        if "LOCK" in str(error) and "lock" in str(error):
            raise StoreError(
                f"another process is writing the store in {folder}; "
                "if that is `snaps-rt serve`, go through it, with `snaps-rt send` or --url"
            ) from None
        raise StoreError(f"cannot open the store in {folder}: {error}") from None


def _options() -> Options:
    blocks = BlockBasedOptions()
    blocks.set_bloom_filter(10, False)  # most lookups in the blocking index find nothing
    blocks.set_block_cache(Cache(64 * _MEGABYTE))
    options = Options(raw_mode=True)
    options.create_if_missing(True)
    options.set_block_based_table_factory(blocks)
    options.set_compression_type(DBCompressionType.lz4())
    options.set_write_buffer_size(32 * _MEGABYTE)
    options.set_memtable_prefix_bloom_ratio(0.05)
    options.set_memtable_whole_key_filtering(True)
    options.set_max_open_files(-1)  # a secondary must hold files that the writer has deleted
    options.set_keep_log_file_num(3)
    return options
