"""Blocks and their trees, against a model that sorts everything each time it is asked."""

from itertools import takewhile
from random import Random

import pytest
from rapidfuzz.distance import Levenshtein

from snaps_rt.blocking.blocks import Blocks, Tuning
from snaps_rt.blocking.sorting_key import attribute_order, key_weight
from snaps_rt.blocking.tree import PAGE_SIZE
from tests.store.memory import Memory


def make_blocks(attributes, **tuning):
    memory = Memory(cache_scale=0)
    return memory, Blocks(memory.tables, b"B", 100, attributes.__getitem__, Tuning(**tuning))


def window(words, members, query, tuning):
    def is_near(record):
        return Levenshtein.normalized_distance(words[record], words[query]) <= tuning.theta

    ranked = sorted(members, key=lambda record: (words[record], record))
    below = [record for record in reversed(ranked) if words[record] < words[query]]
    above = [record for record in ranked if words[record] >= words[query]]
    sides = (takewhile(is_near, side[: tuning.gamma // 2]) for side in (below, above))
    return sorted(record for side in sides for record in side)


@pytest.mark.parametrize("theta", [0, 0.5, 1])
def test_a_large_block_gives_the_window_round_the_query_as_it_fills_and_empties(theta):
    random, tuning = Random(1), Tuning(theta=theta)
    words = ["".join(random.choices("abcd", k=4)) for _ in range(6 * PAGE_SIZE)]
    memory, blocks = make_blocks([[word] for word in words], theta=theta)
    members, is_sorted = set(), False
    records = range(len(words))
    for record in [*records, *random.sample(records, len(words)), *records[:100]]:
        (blocks.remove if record in members else blocks.add)("key", record)
        members ^= {record}
        is_sorted = is_sorted or len(members) > tuning.gamma
        if random.random() < 0.3:
            memory.commit()
        query = random.choice(records)
        expected = window(words, members, query, tuning) if is_sorted else sorted(members)
        assert sorted(blocks.neighbours("key", query)) == expected


def test_a_small_block_gives_all_its_records_and_leaves_nothing_behind():
    memory, blocks = make_blocks([])
    for record in (0, 7, 3):
        blocks.add("key", record)
    assert sorted(blocks.neighbours("key", 9)) == [0, 3, 7]
    assert blocks.neighbours("other", 9) == []
    for record in (7, 0, 3):
        memory.commit()
        blocks.remove("key", record)
    memory.commit()
    assert memory.rows == {}


def test_thousands_of_equal_records_give_few_candidates():
    _, blocks = make_blocks([["john"]] * 2_000, gamma=10)
    for record in range(2_000):
        blocks.add("key", record)
    assert 0 < len(blocks.neighbours("key", 0)) <= 10


def test_a_block_is_sorted_by_the_attribute_that_divides_it():
    people = [["john", f"{number:03}"] for number in range(200)]
    _, blocks = make_blocks(people, theta=0)
    for record in range(200):
        blocks.add("john", record)
    assert blocks.neighbours("john", 150) == [150]


@pytest.mark.parametrize(("phi", "expected"), [(0, {1: 4, 2: 2, 3: 1}), (0.5, {1: 4, 2: 2})])
def test_candidates_are_counted_by_collisions_and_cut_at_phi(phi, expected):
    _, blocks = make_blocks([], phi=phi)
    for record, keys in {1: "abcd", 2: "abz", 3: "d", 4: "z"}.items():
        for key in keys:
            blocks.add(key, record)
    assert blocks.collisions(list("abcd"), 0) == expected


def test_equation_2_prefers_many_values_evenly_spread():
    columns = ["aaaaaaaa", "aaaaaaab", "aaaabbbb", "abcdefgh"]
    assert attribute_order([list(row) for row in zip(*columns, strict=True)], 0.5) == [3, 2, 1, 0]


def test_alpha_trades_the_number_of_values_against_their_evenness():
    many, even = list("aaaaabcd"), list("aaaabbbb")
    assert (key_weight(many, 1), key_weight(even, 1)) == (0.5, 0.25)
    assert key_weight(many, 0) < key_weight(even, 0) == 1
