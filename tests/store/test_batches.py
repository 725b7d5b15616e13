import pytest

from snaps_rt.engine.resolver import Resolver
from snaps_rt.errors import StoreError
from snaps_rt.store.table import Tables, unpacker
from tests.builders import birth, submit


def test_a_row_made_and_deleted_within_a_batch_is_never_written():
    tables = Tables()
    table = tables.open(b"x", 10, unpacker(int))
    table.insert(1, 10)
    table.delete(1)
    table.delete(2)
    table.insert(2, 20)
    table.delete(2)
    assert tables.drain() == [(b"x" + (2).to_bytes(8, "big"), None)]


def test_staged_changes_outlive_a_rollback_and_later_ones_do_not():
    tables = Tables()
    table = tables.open(b"x", 10, unpacker(int))
    table.put("staged", 1)
    tables.stage()
    table.put("later", 2)
    tables.forget()
    assert (table.get("staged"), table.get("later")) == (1, None)
    assert [key for key, _ in tables.drain()] == [b"xstaged"]


def test_a_store_that_follows_a_journal_takes_nothing_from_elsewhere(tmp_path):
    with Resolver(tmp_path) as resolver:
        resolver.apply([submit(birth("one", "1870", "Ann Ross"))], offset=1)
        with pytest.raises(StoreError, match="snaps-rt send"):
            resolver.apply([submit(birth("two", "1871", "Una Ross"))])
        assert resolver.collection.totals.certificates == 1
