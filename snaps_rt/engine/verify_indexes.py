"""Checking the indexes against the persons, on scratch tables that are never committed."""

from collections import Counter
from collections.abc import Iterator
from typing import Final

import msgspec

from snaps_rt.certificates.register import Register
from snaps_rt.engine.collection import Collection
from snaps_rt.linking.couple_index import IN_COHORT, CoupleIndex
from snaps_rt.linking.judgements import Rulings
from snaps_rt.linking.learning import Model
from snaps_rt.linking.linker import Linker
from snaps_rt.linking.people import People
from snaps_rt.linking.person import Person
from snaps_rt.linking.vocabulary import COHORT, Vocabulary
from snaps_rt.search.index import SearchIndex
from snaps_rt.store import keys
from snaps_rt.store.table import Tables

# What is left of a block with no records: the mark of a sorted one, or its first page.
_EMPTY_ROWS: Final[tuple[list[int], ...]] = ([-1], [])
_BLOCKS: Final = (keys.COUPLE_BLOCKS + b"e", keys.COUPLE_BLOCKS + b"l", keys.NAMESAKE_BLOCKS)


def index_faults(collection: Collection, persons: list[Person]) -> Iterator[str]:
    yield from _blocking_faults(collection, persons)
    yield from _cohort_faults(collection, persons)
    yield from _search_faults(collection, persons)


def _blocking_faults(collection: Collection, persons: list[Person]) -> Iterator[str]:
    """Take out all that the mentions say is filed: each must be there, and nothing left over."""
    tables = Tables(collection.database.read)
    people, vocabulary, model = People(tables), Vocabulary(tables), Model(tables)
    linker = Linker(
        tables, Register(tables), vocabulary, people, Rulings(tables), model, collection.settings
    )
    for person in persons:
        for mention in people.holder(person.id).mentions:
            try:
                linker.reviser.unfile([mention])
            except (KeyError, ValueError):
                yield f"mention {mention.number} is marked as filed, but a block lacks it"
    changed = dict(tables.drain())
    for blocks in _BLOCKS:
        for prefix in (blocks + b"b", blocks + b"p"):
            for key, row in _rows_left(collection, prefix, changed):
                if row not in _EMPTY_ROWS:
                    yield f"block {key!r} holds a record that no mention accounts for"


def _cohort_faults(collection: Collection, persons: list[Person]) -> Iterator[str]:
    index = CoupleIndex(Tables(), collection.people, collection.vocabulary)
    expected = Counter(
        index.filed(mention.number).wife.era // COHORT
        for person in persons
        for mention in person.mentions
        if mention.filed & IN_COHORT
    )
    rows = collection.database.scan(keys.COHORTS)
    stored = {int.from_bytes(key, "big"): msgspec.msgpack.decode(row) for key, row in rows}
    for cohort in sorted({cohort for cohort, _ in expected.items() ^ stored.items()}):
        yield f"cohort {cohort} has {expected[cohort]} couples, but counts {stored.get(cohort, 0)}"


def _rows_left(
    collection: Collection, prefix: bytes, changed: dict[bytes, bytes | None]
) -> Iterator[tuple[bytes, object]]:
    rows = {prefix + key: row for key, row in collection.database.scan(prefix)}
    for key, row in (rows | changed).items():
        if row is not None and key.startswith(prefix):
            yield key, msgspec.msgpack.decode(row)


def _search_faults(collection: Collection, persons: list[Person]) -> Iterator[str]:
    """The search index depends only on what it holds, so filing everyone afresh must equal it."""
    database = collection.database
    tables = Tables(lambda key: None if key.startswith(keys.SEARCH) else database.read(key))
    people = People(tables)
    SearchIndex(tables, people, Vocabulary(tables)).refile({person.id: b"" for person in persons})
    for person in persons:
        if people.holder(person.id).card != person.card:
            yield f"person {person.id} has a search card that is out of date"
    fresh = {key: row for key, row in tables.drain() if key.startswith(keys.SEARCH) and row}
    stored = {keys.SEARCH + key: row for key, row in database.scan(keys.SEARCH)}
    if differing := {key for key, _ in fresh.items() ^ stored.items()}:
        yield f"the search index differs from one filed afresh, in {len(differing)} of its rows"
