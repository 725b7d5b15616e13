import re
from itertools import islice

import pytest

from snaps_rt.cli.demo import _records
from snaps_rt.cli.demo_families import Showcase
from snaps_rt.cli.demo_traffic import Traffic
from snaps_rt.commands import Submit
from snaps_rt.engine import queries, searching
from snaps_rt.engine.resolver import Resolver
from snaps_rt.simulate import simulate
from tests.api.running import Service, eventually


@pytest.fixture(scope="module")
def demo():
    with Service("demo", "--certificates", 1200) as running:
        yield running
        assert running.stop() == 0
        assert running.log == ""


def test_the_demo_shows_a_family_and_how_to_ask_for_it(demo):
    assert "linked 1,200 certificates" in demo.printed
    suggested = re.findall(rf"curl '{demo.url}(.*)'", demo.printed)
    search, pedigree = (demo.request("GET", path) for path in suggested)
    assert search.json["results"]
    assert pedigree.body.decode() in demo.printed


def test_its_example_finds_a_large_family(demo):
    example = demo.get("/v1/example").json["example"]
    [best, *_] = demo.get("/v1/search", **example["query"]).json["results"]
    assert best["person"] == example["person"]
    assert best["surname"] != example["query"]["surname"]
    people = demo.get(f"/v1/people/{best['person']}/pedigree").json["people"]
    assert len(people) - 1 == example["relatives"] > 15
    assert len({each["generation"] for each in people}) >= 3


def test_the_family_shown_by_default_has_no_impossible_tie(tmp_path):
    records, showcase = list(islice(_records(5000), 5000)), Showcase()
    with Resolver(tmp_path) as resolver:
        receipts = resolver.apply([Submit(record.json) for record in records])
        for record, receipt in zip(records, receipts, strict=True):
            showcase.consider(record.certificate, receipt)
        collection = resolver.collection
        [hit, *_] = searching.search(collection, showcase.choose(collection)).results
        for shown in (hit.person, showcase.example(collection).person):
            assert not any(one.impossible for one in queries.pedigree(collection, shown).people)


def test_certificates_keep_arriving(demo):
    def charted():
        return sum(point["certificates"] for point in demo.get("/v1/activity").json["points"])

    eventually(lambda: charted() > 5, "more certificates arrive")
    assert demo.stats["certificates"] > 1200 > charted()


def test_the_traffic_has_corrections_and_mistakes_and_an_end(tmp_path):
    traffic = Traffic(simulate(1000))
    turns = [traffic.lines(turn) for turn in range(300)]
    with Resolver(tmp_path) as resolver:
        receipts = resolver.apply([Submit(line) for lines in turns for line in lines])
        totals = resolver.collection.totals
    assert {receipt.status for receipt in receipts} == {"accepted", "conflict", "rejected"}
    assert totals.commands > totals.certificates == 1000
    assert totals.splits > 0
    assert turns[-1] == []
