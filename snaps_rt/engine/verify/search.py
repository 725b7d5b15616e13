"""Checking the search index. It is filed afresh a share at a time, and compared by checksums."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Final

import msgspec

from snaps_rt.engine.collection import Collection
from snaps_rt.engine.verify.pages import is_well_placed, records_in
from snaps_rt.engine.verify.survey import View
from snaps_rt.search.index import SearchIndex
from snaps_rt.search.postings import POSTING_BYTES, path_of
from snaps_rt.search.spellings import USES_PER_ROW, WORD_BYTES, code_of
from snaps_rt.store import keys
from snaps_rt.store.database import Database
from snaps_rt.store.table import Change

_POSTINGS: Final = keys.SEARCH + b"k"
_FIELDS: Final = (keys.SEARCH + b"f", keys.SEARCH + b"s", keys.SEARCH + b"p")
_USES: Final = tuple(field + b"u" for field in _FIELDS)
_WORDS: Final = tuple(field + b"w" for field in _FIELDS)
_EDITIONS: Final = tuple(field + b"e" for field in _FIELDS)


def search_faults(collection: Collection) -> Iterator[str]:
    database = collection.database
    view = View(lambda key: None if key.startswith(keys.SEARCH) else database.read(key))
    index, fresh, stored = SearchIndex(view.tables, view.people, view.vocabulary), _Sums(), _Sums()
    for persons in view.shares(collection.persons()):
        index.refile({person.id: b"" for person in persons})
        for person in persons:
            if view.people.holder(person.id).card != person.card:
                yield f"person {person.id} has a search card that is out of date"
        fresh.take_in(view.tables.drain(), (_POSTINGS, *_USES))
    # Many shares use one word, so words are filed apart, from the counts that are checked above.
    for prefix, spellings in zip(
        _USES, (index.forenames, index.surnames, index.places), strict=True
    ):
        for codes in view.shares(_codes_in_use(database, prefix)):
            for code in codes:
                spellings.use(code, 1)
            fresh.take_in(view.tables.drain(), (*_WORDS, *_EDITIONS))
    stored.take_in(_rows(database, keys.SEARCH), (keys.SEARCH,))
    for table in sorted({table for table, _ in fresh.by_table.items() ^ stored.by_table.items()}):
        yield f"the search index differs from one filed afresh, in its table {table!r}"
    yield from _page_faults(database)


class _Sums:
    """A checksum of what each table holds, whatever the order and the shares it was filed in.

    Python's hash is enough, as both sides are summed in one process.
    """

    def __init__(self) -> None:
        self.by_table: Counter[bytes] = Counter()

    def take_in(self, rows: Iterable[Change], prefixes: tuple[bytes, ...]) -> None:
        for key, row in rows:
            if row is None or not key.startswith(prefixes):
                continue
            table = key[:-8]
            if table in _EDITIONS:
                self.by_table[table] ^= msgspec.msgpack.decode(row)
            else:
                self.by_table[table] += _sum(table, key, row)


def _sum(table: bytes, key: bytes, row: bytes) -> int:
    if table in _USES:
        return sum(uses * hash(b"%d" % code) for code, uses in _uses(key, row))
    width, set_key = POSTING_BYTES if table == _POSTINGS else WORD_BYTES, key[:-4]
    return sum(hash(set_key + record) for record in records_in(row, width))


def _uses(key: bytes, row: bytes) -> Iterator[tuple[int, int]]:
    first_code = int.from_bytes(key[-8:], "big") * USES_PER_ROW
    return enumerate(msgspec.msgpack.decode(row), first_code)


def _codes_in_use(database: Database, prefix: bytes) -> Iterator[int]:
    return (code for key, row in database.scan(prefix) for code, uses in _uses(key, row) if uses)


def _page_faults(database: Database) -> Iterator[str]:
    words = [(prefix, WORD_BYTES, code_of) for prefix in _WORDS]
    for prefix, width, path in ((_POSTINGS, POSTING_BYTES, path_of), *words):
        for key, row in _rows(database, prefix):
            if not is_well_placed(database.read, key, row, width, path):
                yield f"the search index has a row out of place or miscounted, {key.hex()}"


def _rows(database: Database, prefix: bytes) -> Iterator[tuple[bytes, bytes]]:
    return ((prefix + key, row) for key, row in database.scan(prefix))
