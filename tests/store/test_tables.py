from collections import deque
from random import Random

import pytest

from snaps_rt.store.queue import PAGE_SIZE, Queue
from snaps_rt.store.table import Tables, unpacker
from tests.store.memory import Memory


@pytest.mark.parametrize("capacity", [0, 1, 6, 1_000])
def test_a_table_reads_like_a_dict_through_commits_and_rollbacks(capacity):
    random, memory, model, committed = Random(capacity), Memory(), {}, {}
    table = memory.tables.open(b"t", capacity, unpacker(int))
    for _ in range(5_000):
        key, action = random.choice([*range(10), "a", "é"]), random.random()
        if action < 0.3:
            model[key] = random.randrange(3)
            table.put(key, model[key])
        elif action < 0.45:
            model.pop(key, None)
            table.delete(key)
        elif action < 0.6:
            memory.commit()
            committed = dict(model)
        elif action < 0.63:
            memory.tables.forget()
            model = dict(committed)
        else:
            assert table.get(key) == model.get(key)


def test_a_row_changed_many_times_in_a_batch_is_written_once():
    tables = Tables()
    table = tables.open(b"t", 0, unpacker(int))
    for value in range(5):
        table.put("key", value)
    assert tables.drain() == [(b"tkey", b"\x04")]
    assert tables.drain() == []


def test_the_cache_keeps_recent_rows_and_lets_old_ones_go():
    memory = Memory()
    table = memory.tables.open(b"t", 10, unpacker(int))
    for key in range(100):
        table.put(key, key)
        memory.commit()
    memory.rows.clear()
    cached = [key for key in range(100) if table.get(key) is not None]
    assert 99 in cached
    assert len(cached) <= 12


@pytest.mark.parametrize("prefix", [b"a", b"ab", b"abc"])
def test_tables_cannot_overlap(prefix):
    tables = Tables()
    tables.open(b"ab", 1, bytes)
    with pytest.raises(ValueError, match="is taken"):
        tables.open(prefix, 1, bytes)


def test_a_queue_keeps_its_order_across_pages_and_frees_them():
    random, memory, model = Random(1), Memory(cache_scale=0), deque()
    queue = Queue(memory.tables, b"q")
    for step in range(1, 12 * PAGE_SIZE):
        if random.random() < (0.8 if step < 4 * PAGE_SIZE else 0.2):
            queue.push(step)
            model.append(step)
        else:
            assert queue.pop() == (model.popleft() if model else 0)
        assert len(queue) == len(model)
        memory.commit()
    assert len(memory.rows) <= 3
