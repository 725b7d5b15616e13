"""Typed tables behind a bounded cache. Changes are held here until the store commits them."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Final

import msgspec

Key = int | str
Read = Callable[[bytes], bytes | None]
Row = tuple[bytes, bytes]
Change = tuple[bytes, bytes | None]

pack: Final[Callable[[Any], bytes]] = msgspec.msgpack.Encoder().encode


def unpacker(shape: Any) -> Callable[[bytes], Any]:
    return msgspec.msgpack.Decoder(shape).decode


class Table[Value]:
    """Rows under one key prefix. A whole-number key is 8 bytes, big-endian; text is UTF-8.

    A row changed in place must be `put` again. Rows leave the cache only at a commit, so within a
    batch a key always gives the same object, and is written once however often it changes.
    """

    def __init__(
        self,
        read: Read,
        prefix: bytes,
        capacity: int,
        decode: Callable[[bytes], Value],
        encode: Callable[[Value], bytes],
    ) -> None:
        self._read = read
        self._prefix = prefix
        self._capacity = capacity
        self._decode = decode
        self._encode = encode
        # Two generations approximate least-recently-used at the cost of one lookup a hit.
        self._recent: dict[object, Value] = {}
        self._older: dict[object, Value] = {}
        self._unstored: set[Key] = set()
        self.changed: dict[Key, Value | None] = {}

    def get(self, key: Key) -> Value | None:
        value = self._recent.get(key)
        if value is not None:
            return value
        value = self._older.pop(key, None)
        if value is None:
            stored = None if key in self.changed else self._read(self._stored_key(key))
            if stored is None:
                return None
            value = self._decode(stored)
        self._recent[key] = value
        return value

    def require(self, key: Key) -> Value:
        """A row that other rows refer to."""
        value = self._recent.get(key)
        if value is None:
            value = self.get(key)
            if value is None:
                raise KeyError(self._stored_key(key))
        return value

    def put(self, key: Key, value: Value) -> None:
        self._recent[key] = value
        self.changed[key] = value

    def insert(self, key: Key, value: Value) -> None:
        """`put`, for a key that has no row. Deleted before the commit, it is never written."""
        if key not in self.changed:
            self._unstored.add(key)
        self.put(key, value)

    def delete(self, key: Key) -> None:
        self._recent.pop(key, None)
        self._older.pop(key, None)
        if key in self._unstored:
            self.changed.pop(key, None)
        else:
            self.changed[key] = None

    @property
    def cached_rows(self) -> int:
        return len(self._recent) + len(self._older)

    def drain(self, changes: list[Change]) -> None:
        for key, value in self.changed.items():
            changes.append((self._stored_key(key), None if value is None else self._encode(value)))
        self.changed, self._unstored = {}, set()
        self.trim()

    def trim(self) -> None:
        if 2 * len(self._recent) > self._capacity:
            self._older = self._recent if self._capacity else {}
            self._recent = {}

    def forget(self) -> None:
        self._recent, self._older, self.changed, self._unstored = {}, {}, {}, set()

    def _stored_key(self, key: Key) -> bytes:
        return self._prefix + (key.encode() if isinstance(key, str) else key.to_bytes(8, "big"))


def _nothing_stored(key: bytes) -> bytes | None:
    return None


class Tables:
    """All the tables of one store. With no `read`, and never drained, they live in memory."""

    def __init__(self, read: Read = _nothing_stored, cache_scale: float = 1.0) -> None:
        self._read = read
        self.epoch = 0  # goes up whenever changes are handed over or dropped
        self._staged: dict[bytes, bytes | None] = {}
        self._cache_scale = cache_scale
        self._tables: dict[bytes, Table[Any]] = {}

    def open[Value](
        self,
        prefix: bytes,
        capacity: int,
        decode: Callable[[bytes], Value],
        encode: Callable[[Value], bytes] = pack,
    ) -> Table[Value]:
        """A table that caches about `capacity` rows at the default cache size."""
        if any(prefix.startswith(other) or other.startswith(prefix) for other in self._tables):
            raise ValueError(f"the key prefix {prefix!r} is taken")
        table = Table(self._fetch, prefix, int(capacity * self._cache_scale), decode, encode)
        self._tables[prefix] = table
        return table

    def prefixes(self) -> list[bytes]:
        return list(self._tables)

    def close_all_but(self, prefixes: list[bytes]) -> None:
        self._tables = {prefix: self._tables[prefix] for prefix in prefixes}

    def drain(self) -> list[Change]:
        """Hand over every change since the last drain. `None` is a deletion."""
        changes: list[Change] = list(self._staged.items())
        self._staged = {}
        self.epoch += 1
        for table in self._tables.values():
            table.drain(changes)
        return changes

    def keep_in_memory(self) -> None:
        """For tables that are never drained: the cache is their one copy, and needs no other."""
        for table in self._tables.values():
            table.changed.clear()

    def stage(self) -> None:
        """Put the changes so far beyond the reach of `forget`, without committing them."""
        self._staged = dict(self.drain())

    def over(self, prefix: bytes, committed: Iterable[Row]) -> Iterator[Row]:
        """The rows under a prefix as last staged, in no order, given a scan of those committed."""
        staged = self._staged
        for key, row in committed:
            if prefix + key not in staged:
                yield key, row
        for key, staged_row in staged.items():
            if staged_row is not None and key.startswith(prefix):
                yield key[len(prefix) :], staged_row

    @property
    def cached_rows(self) -> int:
        return sum([table.cached_rows for table in self._tables.values()])

    def trim(self) -> None:
        """Keep the caches within their size. Only when no change is waiting."""
        for table in self._tables.values():
            table.trim()

    def forget(self) -> None:
        """Drop everything cached or changed, and see the store as last committed or staged."""
        self.epoch += 1
        for table in self._tables.values():
            table.forget()

    def _fetch(self, key: bytes) -> bytes | None:
        if self._staged and key in self._staged:
            return self._staged[key]
        return self._read(key)
