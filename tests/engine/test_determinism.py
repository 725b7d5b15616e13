"""The state is a function of the ordered commands, and of nothing else."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from snaps_rt.engine import explain, queries, searching
from snaps_rt.engine.collection import Collection
from snaps_rt.engine.verify import verify
from snaps_rt.search.query import Query
from tests.engine.history import digest, history

COMMANDS = history()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("whole")


@pytest.fixture(scope="module")
def expected(folder):
    return digest(folder, COMMANDS)


def test_a_history_of_every_kind_of_command_leaves_a_sound_store(folder, expected):
    with Collection(folder) as collection:
        totals = collection.totals
        assert verify(collection) == []
    assert totals.unlinked == 0
    assert totals.splits > 10
    assert totals.judgements > 5


@pytest.mark.parametrize(
    ("batch_size", "cache_scale", "restart"),
    [(1, 1, False), (1, 0, False), (7, 0.001, False), (64, 0, False), (37, 1, True)],
)
def test_batches_caches_and_restarts_change_nothing(
    tmp_path, expected, batch_size, cache_scale, restart
):
    found = digest(tmp_path, COMMANDS, batch_size, restart=restart, cache_scale=cache_scale)
    assert found == expected


def printed_by(module, folder, hash_seed):
    return subprocess.check_output(
        [sys.executable, "-m", module, folder],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "PYTHONHASHSEED": hash_seed},
        text=True,
    )


@pytest.mark.parametrize("hash_seed", ["0", "4711"])
def test_the_hash_seed_changes_nothing(tmp_path, expected, hash_seed):
    assert printed_by("tests.engine.history", tmp_path, hash_seed).strip() == expected


def test_every_process_gives_the_same_answers(folder, expected):
    one, other = (printed_by("tests.engine.answers", folder, seed).splitlines() for seed in "12")
    assert len(one) > 500
    assert [line for line, twin in zip(one, other, strict=True) if line != twin][:1] == []


def test_queries_between_batches_change_nothing(office, expected):
    for start in range(0, len(COMMANDS), 50):
        office.apply(*COMMANDS[start : start + 50])
        one, *_, other = office.collection.persons()
        searching.search(office.collection, Query(forename="Jhon", surname="McKay"))
        queries.pedigree(office.collection, one.id)
        explain.why_not(office.collection, one.id, other.id)
    assert office.digest() == expected


def test_one_command_fewer_gives_another_digest(tmp_path, expected):
    assert digest(tmp_path, COMMANDS[1:]) != expected
