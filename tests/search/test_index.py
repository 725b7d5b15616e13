import random

import pytest

from snaps_rt.commands import Submit
from snaps_rt.engine.resolver import Resolver
from snaps_rt.search.query import Query
from snaps_rt.search.ranking import rank_as_given
from snaps_rt.search.terms import read_terms
from snaps_rt.simulate import simulate
from snaps_rt.store import keys
from tests.builders import submit
from tests.search.scan import Scan

RECORDS = list(simulate(1_200, seed=3, noise=0.1))
RETRACTIONS = [{"id": r.certificate.id, "revision": 2, "retracted": True} for r in RECORDS[::9]]
COMMANDS = [Submit(record.json) for record in RECORDS] + list(map(submit, RETRACTIONS))


def apply_in_batches(resolver, size):
    for start in range(0, len(COMMANDS), size):
        resolver.apply(COMMANDS[start : start + size])


@pytest.fixture(scope="module")
def collection(tmp_path_factory):
    with Resolver(tmp_path_factory.mktemp("store")) as resolver:
        apply_in_batches(resolver, 37)
        yield resolver.collection


def misspelt(word, chance):
    at, letter = chance.randrange(len(word)), chance.choice("aeilmnrst")
    head, tail = word[:at], word[at + 1 :]
    swapped = head + tail[:1] + word[at] + tail[1:]
    return chance.choice([word, head + letter + tail, head + letter + word[at:], swapped])


def random_queries(count):
    chance = random.Random(1)
    for record in chance.sample(list(simulate(1_200, seed=3, noise=0)), count):
        party = next(iter(record.certificate.parties().values()))
        year = int(record.certificate.date[-4:]) + chance.choice([-1, 0, 1])
        refinements = {
            "kind": record.certificate.kind,
            "sex": chance.choice("MF"),
            "year_from": year,
            "year_to": year,
            "place": misspelt(record.certificate.place, chance),
        }
        chosen = {field: value for field, value in refinements.items() if chance.random() < 0.5}
        yield Query(misspelt(party.forename, chance), misspelt(party.surname, chance), **chosen)


def test_the_index_gives_the_same_top_ten_as_scoring_everyone(collection):
    scan = Scan(collection)
    for query in random_queries(200):
        ranking = rank_as_given(collection.search, read_terms(query), query.limit)
        assert [(ranked.person, ranked.score) for ranked in ranking] == scan.ranking(query), query


def test_the_stored_index_does_not_depend_on_batch_size(collection, tmp_path):
    with Resolver(tmp_path) as resolver:
        apply_in_batches(resolver, len(COMMANDS))
        stored = list(resolver.collection.database.scan(keys.SEARCH))
    assert stored == list(collection.database.scan(keys.SEARCH))
