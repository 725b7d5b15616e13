from math import nan
from random import Random

import pytest

from snaps_rt.errors import InvalidInputError, NotFoundError
from snaps_rt.matching import MatchIndex


def filled(records, **options):
    index = MatchIndex(len(next(iter(records.values()))), **options)
    for key, values in records.items():
        index.add(key, values)
    return index


def word(random):
    return "".join(random.choices("abcdefghijklmnoprstuw", k=random.randint(6, 9)))


def test_a_record_is_found_through_case_accents_slips_and_blanks():
    index = filled({1: ["Zoë", "O'Neil", "Tain", 1871], 2: ["Hugh", "Gunn", "Wick", 1802]})
    assert index.query([" ZOE ", "o neil", "tain", "1871"]) == [(1, pytest.approx(1))]
    [found] = index.query(["Zoe", "O'Niel", nan, None])
    assert found.id == 1
    assert 0 < found.score < 1
    assert index.query(["", None, "?", nan]) == []


def test_a_rare_value_in_common_counts_for_more_than_a_common_one():
    crowd = {number: ["john", word(Random(number))] for number in range(20)}
    index = filled(crowd | {"common": ["john", "mmmm"], "rare": ["mmmm", "zyqx"]})
    assert index.query(["john", "zyqx"], top=1)[0].id == "rare"


@pytest.mark.parametrize("fields", [1, 2, 5, 12])
def test_nearly_every_mistyped_record_finds_its_original_first(fields):
    random = Random(fields)
    stock = [[word(random) for _ in range(1000 if fields < 3 else 30)] for _ in range(fields)]
    distinct = dict.fromkeys(tuple(map(random.choice, stock)) for _ in range(1500))
    records = dict(enumerate(distinct))
    index, found = filled(records), 0
    for key in range(200):
        values, field = list(records[key]), random.randrange(fields)
        values[field] = values[field][:-1]
        found += [match.id for match in index.query(values, top=1)] == [key]
    assert found >= 190


@pytest.mark.parametrize("seed", range(5))
def test_after_any_adding_and_removing_it_answers_as_if_freshly_built(seed):
    random, index, held = Random(seed), MatchIndex(3, gamma=10_000), {}
    stock = [*(word(random) for _ in range(12)), "", "Ærø ß"]
    for _ in range(400):
        key = random.randrange(80)
        if held.pop(key, None):
            index.remove(key)
        else:
            index.add(key, held.setdefault(key, random.choices(stock, k=3)))
    fresh = filled(held, gamma=10_000)
    assert len(index) == len(held)
    for values in held.values():
        assert dict(index.query(values, 100)) == pytest.approx(dict(fresh.query(values, 100)))


def test_records_leave_sorted_blocks_too_and_a_crowd_gives_few_candidates():
    index = filled({number: ["john", "smith"] for number in range(500)}, gamma=8)
    assert 0 < len(index.query(["john", "smith"], top=500)) <= 8 * 15
    for number in range(499):
        index.remove(number)
    assert [match.id for match in index.query(["john", "smith"])] == [499]
    assert (0 in index, 499 in index) == (False, True)


def test_what_is_refused_changes_nothing():
    index = filled({1: ["ann", "ross"]})
    for key, values, cause in (
        (1, ["una", "gunn"], "there already"),
        (2, ["una"], "has 2 values, not 1"),
        (2, "ab", "as a list"),
        (2, {"a": "una", "b": "gunn"}, "as a list"),
        (2, ["una", "x" * 1001], "at most 1,000"),
    ):
        with pytest.raises(InvalidInputError, match=cause):
            index.add(key, values)
    with pytest.raises(NotFoundError):
        index.remove(2)
    assert (len(index), index.query(["una", "gunn"])) == (1, [])
