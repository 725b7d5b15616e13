"""Sets of fixed-width records, in pages of bounded size however large a set grows."""

from collections.abc import Callable, Collection
from typing import Final

from snaps_rt.store.table import Table, Tables

PAGE_RECORDS: Final = 128
FANOUT: Final = 16
LAST_SPAN: Final = FANOUT**7
COUNT_BYTES: Final = 4


class PagedSets:
    """Each set is a trie on the hexadecimal digits of its records' paths, lowest digit first.

    A node is a page if at most PAGE_RECORDS records lie under it, and otherwise a branch. So the
    rows depend on what a set holds, never on the order or the batches in which it was filled.

    Key: the set (32 bits), then the node (32 bits), which is `span + path % span` where `span` is
    16 to the power of its depth. Row: a page's records in order, or a branch's count (4 bytes).
    """

    def __init__(
        self, tables: Tables, prefix: bytes, width: int, path_of: Callable[[bytes], int]
    ) -> None:
        self._rows: Table[bytes] = tables.open(prefix, 30_000, bytes, bytes)
        self._width = width
        self._path_of = path_of

    def add(self, set_id: int, record: bytes) -> None:
        """The record must not be there yet."""
        rows, path, span = self._rows, self._path_of(record), 1
        key = _key(set_id, span, path)
        row = rows.get(key) or b""
        while len(row) == COUNT_BYTES:
            rows.put(key, _branch(_count(row) + 1))
            span *= FANOUT
            key = _key(set_id, span, path)
            row = rows.get(key) or b""
        place = self._place(row, record)
        self._store(set_id, span, path, row[:place] + record + row[place:])

    def remove(self, set_id: int, record: bytes) -> None:
        """The record must be there."""
        rows, path, span = self._rows, self._path_of(record), 1
        key = _key(set_id, span, path)
        row = rows.require(key)
        while len(row) == COUNT_BYTES:
            if _count(row) == PAGE_RECORDS + 1:
                row = b"".join(sorted(self._uproot(set_id, span, path)))
            else:
                rows.put(key, _branch(_count(row) - 1))
                span *= FANOUT
                key = _key(set_id, span, path)
                row = rows.require(key)
        place = self._place(row, record)
        if len(row) == self._width:
            rows.delete(key)
        else:
            rows.put(key, row[:place] + row[place + self._width :])

    def pages(self, set_id: int) -> list[bytes]:
        """The whole set."""
        root = self.row(_key(set_id, 1, 0))
        if len(root) != COUNT_BYTES:
            return [root]
        walk = Walk(self, _count(root) * self._width)
        walk.gather(set_id, [], 1)
        return walk.take()

    def row(self, key: int) -> bytes:
        return self._rows.get(key) or b""

    def _store(self, set_id: int, span: int, path: int, page: bytes) -> None:
        count = len(page) // self._width
        if count <= PAGE_RECORDS or span == LAST_SPAN:
            self._rows.put(_key(set_id, span, path), page)
            return
        self._rows.put(_key(set_id, span, path), _branch(count))
        children: dict[int, list[bytes]] = {}
        for record in self._records(page):
            children.setdefault(self._path_of(record) % (span * FANOUT), []).append(record)
        for child, records in children.items():
            self._store(set_id, span * FANOUT, child, b"".join(records))

    def _uproot(self, set_id: int, span: int, path: int) -> list[bytes]:
        """Delete a node and all below it, and return their records."""
        key = _key(set_id, span, path)
        row = self.row(key)
        if row:
            self._rows.delete(key)
        if len(row) != COUNT_BYTES:
            return self._records(row)
        records: list[bytes] = []
        for child in range(path % span, span * FANOUT, span):
            records += self._uproot(set_id, span * FANOUT, child)
        return records

    def _records(self, page: bytes) -> list[bytes]:
        return [page[start : start + self._width] for start in range(0, len(page), self._width)]

    def _place(self, page: bytes, record: bytes) -> int:
        """The offset at which the record is, or belongs."""
        width = self._width
        low, high = 0, len(page) // width
        while low < high:
            middle = (low + high) // 2
            if page[middle * width : middle * width + width] < record:
                low = middle + 1
            else:
                high = middle
        return low * width


class Walk:
    """One query's way through the sets. It takes no page twice, and at most `budget` bytes."""

    def __init__(self, sets: PagedSets, budget: int) -> None:
        self._sets = sets
        self._budget = budget
        self._finished: set[int] = set()
        self._pages: list[bytes] = []
        self.gathered = 0  # bytes waiting to be taken
        self.spent = 0  # bytes gathered in all

    def gather(self, set_id: int, paths: Collection[int], known_span: int) -> None:
        """Find the pages that could hold a path equal to one of these, modulo `known_span`."""
        self._descend(set_id, 1, 0, paths, known_span)

    def ration(self, budget: int) -> None:
        self._budget = min(self._budget, budget)

    def take(self) -> list[bytes]:
        """The pages gathered since the last call."""
        pages, self._pages, self.gathered = self._pages, [], 0
        return pages

    def _descend(
        self, set_id: int, span: int, path: int, paths: Collection[int], known_span: int
    ) -> None:
        key = _key(set_id, span, path)
        if key in self._finished or self._budget <= 0:
            return
        row = self._sets.row(key)
        if len(row) == COUNT_BYTES and span < known_span:
            children: dict[int, list[int]] = {}
            for wanted in paths:
                children.setdefault(wanted % (span * FANOUT), []).append(wanted)
            for child, below in children.items():
                self._descend(set_id, span * FANOUT, child, below, known_span)
            return
        self._finished.add(key)
        if len(row) == COUNT_BYTES:
            for child in range(path, span * FANOUT, span):
                self._descend(set_id, span * FANOUT, child, paths, known_span)
        elif row:
            self._budget -= len(row)
            self.gathered += len(row)
            self.spent += len(row)
            self._pages.append(row)


def _key(set_id: int, span: int, path: int) -> int:
    return set_id << 32 | span + path % span


def _branch(count: int) -> bytes:
    return count.to_bytes(COUNT_BYTES, "big")


def _count(branch: bytes) -> int:
    return int.from_bytes(branch, "big")
