import random

import pytest

from snaps_rt.search.pages import PAGE_RECORDS, PagedSets
from snaps_rt.store.table import Tables

WIDTH = 8


def open_sets():
    tables = Tables()
    return tables, PagedSets(tables, b"x", WIDTH, lambda record: int.from_bytes(record, "big"))


def rows(tables):
    return {key: value for key, value in tables.drain() if value is not None}


@pytest.mark.parametrize("kept", [0, 1, PAGE_RECORDS, PAGE_RECORDS + 1, 3_000])
@pytest.mark.parametrize("stride", [1, 4096])
def test_rows_are_bounded_and_depend_only_on_what_a_set_holds(kept, stride):
    chance = random.Random(kept)
    records = [(number * stride).to_bytes(WIDTH, "big") for number in range(4_000)]
    chance.shuffle(records)
    churned_tables, churned = open_sets()
    for record in records:
        churned.add(7, record)
    for record in records[kept:]:
        churned.remove(7, record)
    direct_tables, direct = open_sets()
    for record in sorted(records[:kept]):
        direct.add(7, record)

    held = b"".join(churned.pages(7))
    assert sorted(held[at : at + WIDTH] for at in range(0, len(held), WIDTH)) == sorted(
        records[:kept]
    )
    stored = rows(churned_tables)
    assert stored == rows(direct_tables)
    assert all(len(row) <= PAGE_RECORDS * WIDTH for row in stored.values())
