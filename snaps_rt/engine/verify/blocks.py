"""Checking the blocking indexes against the mentions that say they are filed there."""

from collections import Counter
from collections.abc import Iterator
from typing import Final

import msgspec

from snaps_rt.engine.collection import Collection
from snaps_rt.engine.verify.survey import View
from snaps_rt.linking.couple_index import IN_COHORT, CoupleIndex
from snaps_rt.linking.learning import Model
from snaps_rt.linking.linker import Linker
from snaps_rt.linking.vocabulary import COHORT
from snaps_rt.store import keys
from snaps_rt.store.table import Tables

_BLOCKS: Final = (keys.COUPLE_BLOCKS + b"e", keys.COUPLE_BLOCKS + b"l", keys.NAMESAKE_BLOCKS)
_LISTS_AND_PAGES: Final = tuple(blocks + table for blocks in _BLOCKS for table in (b"b", b"p"))
_SORTED_MARK: Final = [-1]  # a block whose records have moved to pages


def block_faults(collection: Collection) -> Iterator[str]:
    """Take out all that the mentions say is filed: each must be there, and nothing left over."""
    database, view = collection.database, View(collection.database.read)
    reviser = _linker(collection, view).reviser
    couples = CoupleIndex(Tables(), view.people, view.vocabulary)
    cohorts: Counter[int] = Counter()
    taken_out = 0
    for persons in view.shares(collection.persons()):
        for mention in (each for person in persons for each in person.mentions if each.filed):
            if mention.filed & IN_COHORT:
                cohorts[couples.filed(mention.number).wife.era // COHORT] += 1
            try:
                reviser.unfile([mention])
            except KeyError, ValueError:
                yield f"mention {mention.number} is marked as filed, but a block lacks it"
        for key, row in view.tables.drain():
            if key.startswith(_LISTS_AND_PAGES):
                taken_out += _records(database.read(key)) - _records(row)
    filed = sum(_records(row) for prefix in _LISTS_AND_PAGES for _, row in database.scan(prefix))
    if filed != taken_out:
        yield f"no mention accounts for {filed - taken_out} of the records in the blocks"
    yield from _cohort_faults(collection, cohorts)


def _linker(collection: Collection, view: View) -> Linker:
    tables, settings = view.tables, collection.settings
    return Linker(
        tables, view.register, view.vocabulary, view.people, view.rulings, Model(tables), settings
    )


def _records(row: bytes | None) -> int:
    records = [] if row is None else msgspec.msgpack.decode(row)
    return 0 if records == _SORTED_MARK else len(records)


def _cohort_faults(collection: Collection, expected: Counter[int]) -> Iterator[str]:
    rows = collection.database.scan(keys.COHORTS)
    stored = {int.from_bytes(key, "big"): msgspec.msgpack.decode(row) for key, row in rows}
    for cohort in sorted({cohort for cohort, _ in expected.items() ^ stored.items()}):
        yield f"cohort {cohort} has {expected[cohort]} couples, but counts {stored.get(cohort, 0)}"
