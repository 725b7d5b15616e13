import pytest

from snaps_rt.commands import Relink, Settings
from snaps_rt.engine import comparison
from snaps_rt.engine.resolver import Resolver
from tests.builders import birth, corrected, judge, retraction
from tests.engine.history import history
from tests.engine.mirror import mirror, stored_feed, stored_links

JOHN = birth("john", "1861-03-14", "John Mackay", "Donald Mackay", "Ann Ross", wed="1859-12-30")
KATE = birth("kate", "1863-07-20", "Kate Mackay", "Donald Mackay", "Ann Ross", wed="1859-12-30")


def last_events(office):
    record = stored_feed(office.collection)[-1]
    events = [(event["type"], event["old"], event["new"]) for event in record["events"]]
    return record["cause"], events


@pytest.mark.parametrize("seed", [1, 2])
def test_the_feed_alone_rebuilds_who_holds_each_mention(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(comparison, "MOVES_A_PART", 10)
    commands = history(250, seed)
    commands.insert(200, Relink(Settings(scorer="paper")))
    with Resolver(tmp_path) as resolver:
        resolver.apply(commands)
        feed, totals = stored_feed(resolver.collection), resolver.collection.totals
        assert mirror(feed) == stored_links(resolver.collection)
    assert len(feed) == totals.commands
    assert sum(record["cause"]["type"] == "relink" for record in feed) > 1
    assert sum(record["merges"] for record in feed) == totals.merges
    assert sum(record["splits"] for record in feed) == totals.splits


def test_each_record_names_its_cause_and_what_became_of_each_person(office):
    office.apply(JOHN, KATE)
    assert last_events(office) == (
        {"type": "certificate", "id": "kate", "revision": 1},
        [("merged", [2, 5], [2]), ("merged", [3, 6], [3]), ("created", [], [4])],
    )
    office.apply(judge("j", "john.father", "different", "kate.father"))
    cause, events = last_events(office)
    assert cause == {"type": "judgement", "id": "j"}
    assert ("split", [2], [2, 5]) in events
    office.apply(corrected(KATE, child={"forename": "Katie"}))
    assert last_events(office)[0] == {"type": "correction", "id": "kate", "revision": 2}


def test_a_retraction_withdraws_some_persons_and_renumbers_others(office):
    office.apply(JOHN, KATE, retraction("john"))
    assert last_events(office)[1] == [
        ("withdrawn", [1], []),
        ("renumbered", [2], [5]),
        ("renumbered", [3], [6]),
    ]


def test_the_largest_person_is_followed_as_they_grow_and_shrink(office):
    office.apply(JOHN, KATE)
    assert office.collection.totals.largest_person_mentions == 2
    office.apply(retraction("kate"))
    assert office.collection.totals.largest_person_mentions == 1
