"""Each kind of damage is done to a sound store, and must be found."""

import tracemalloc

import pytest
from msgspec.structs import replace

from snaps_rt.commands import DeleteCase, Expunged, Locate, NoteReport, SaveCase, Submit
from snaps_rt.engine.rows import Cause
from snaps_rt.engine.verify import MOST_FAULTS, survey, verify
from snaps_rt.linking.link import COUPLE, Link
from snaps_rt.search.pages import COUNT_BYTES, PAGE_RECORDS
from snaps_rt.search.postings import POSTING_BYTES
from snaps_rt.simulate import simulate
from snaps_rt.store import keys
from snaps_rt.store.table import pack
from tests.builders import birth, judge
from tests.engine.family import FAMILY, STRANGER
from tests.engine.office import Office


@pytest.fixture
def sound(tmp_path):
    office = Office(tmp_path)
    with office.resolver:
        office.apply(*FAMILY, STRANGER, judge("j", "x.father", "different", "hugh.father"))
        assert verify(office.collection) == []
        yield office


def faults(office):
    collection = office.collection
    collection.database.commit(collection.tables.drain())
    collection.tables.forget()
    return "\n".join(verify(collection))


def holder(office, mention):
    person = office.collection.people.find(office.who(mention))
    office.collection.people.touch(person)
    return person


@pytest.mark.parametrize(
    ("one", "other", "fault"),
    [
        ("x.child", "x.father", "twice on one certificate"),
        ("x.father", "g.mother", "both a father and a mother"),
        ("x.child", "g.child", "two births"),
        ("x.child", "g.child", "two fathers"),
        ("x.child", "g.child", "two mothers"),
        ("g.child", "hugh.father", "their own ancestor"),
        ("x.father", "hugh.father", "'j' is in force, but does not hold"),
        ("x.mother", "g.mother", "the total of people"),
        ("x.mother", "g.mother", "the feed gives mention"),
        ("x.mother", "g.mother", "search card that is out of date"),
    ],
)
def test_a_merge_that_was_forced_is_found(sound, one, other, fault):
    one, other = holder(sound, one), holder(sound, other)
    sound.collection.people.merge(one, other, Link(one.id, other.id, COUPLE, 0, []))
    assert fault in faults(sound)


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda person: person.links.pop(), "do not form a tree"),
        (lambda person: setattr(person.links[0], "score", 1), "do not add up"),
        (lambda person: setattr(person.links[0], "left", 1), "somebody else's mention"),
        (lambda person: person.mentions.pop(), "the owner table gives"),
        (lambda person: setattr(person.mentions[0], "certificate", 2), "no current certificate"),
        (lambda person: setattr(person.mentions[0], "child", 99), "whom nobody holds"),
        (lambda person: setattr(person.mentions[0], "apart", (1,)), "the judgements disagree"),
        (lambda person: [setattr(each, "filed", 0) for each in person.mentions], "no mention"),
    ],
)
def test_a_damaged_person_is_found(sound, damage, fault):
    damage(holder(sound, "hugh.mother"))
    assert fault in faults(sound)


@pytest.mark.parametrize(
    ("prefix", "fault"),
    [
        (keys.COUPLE_BLOCKS, "a block lacks it"),
        (keys.NAMESAKE_BLOCKS, "a block lacks it"),
        (keys.COHORTS, "cohort"),
        (keys.SEARCH, "the search index differs"),
        (keys.PERSONS, "nobody holds mention"),
        (keys.JUDGED_CERTIFICATES, "is not listed under"),
        (keys.JUDGEMENTS, "the total of judgements"),
        (keys.JUDGEMENTS, "the judgements disagree"),
        (keys.SEARCH + b"k", "the search index differs"),
        (keys.SEARCH + b"su", "the search index differs"),
        (keys.SEARCH + b"pw", "the search index differs"),
        (keys.COMMANDS, "a row that is missing"),
        (keys.CHANGES, "the feed lacks change 1"),
    ],
)
def test_a_lost_row_is_found(sound, prefix, fault):
    database = sound.collection.database
    key, _ = next(database.scan(prefix))
    database.commit([(prefix + key, None)])
    assert fault in faults(sound)


def test_a_row_that_cannot_be_read_is_found(sound):
    sound.collection.database.commit([(keys.JUDGEMENTS + b"j", b"\xc1")])
    assert "a row that cannot be read" in faults(sound)


def test_a_judgement_that_its_mention_does_not_carry_is_found(sound):
    for mention in holder(sound, "x.father").mentions:
        mention.apart = ()
    assert "the judgements disagree" in faults(sound)


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ({"cause": Cause("undo")}, "change 2 breaks the chain"),
        ({"moves": []}, "change 2 breaks the chain"),
        ({"splits": 9}, "change 2 miscounts"),
    ],
)
def test_a_damaged_change_is_found(sound, damage, fault):
    changes = sound.collection.changes
    changes.put(2, replace(changes.require(2), **damage))
    assert fault in faults(sound)


def test_a_feed_that_ends_early_is_found(sound):
    sound.collection.changes.delete(sound.collection.totals.commands)
    assert "the total of commands is" in faults(sound)


@pytest.mark.parametrize("total", ["merges", "splits", "checksum", "births", "commands"])
def test_a_wrong_total_is_found(sound, total):
    totals = sound.collection.totals
    sound.collection.totals_table.put(0, replace(totals, **{total: getattr(totals, total) + 1}))
    assert total in faults(sound)


def command_key(number):
    return keys.COMMANDS + number.to_bytes(8)


CASE, PLACE = keys.CASES, keys.GAZETTEER + b"n"
DAMAGE_ASIDE = [
    (CASE + b"kept", None, "'kept' has commands, but no file"),
    (CASE + b"kept", pack(([1], [2])), "the file of case 'kept' differs"),
    (CASE + b"kept", pack(([1, 3], [])), "the file of case 'kept' differs"),
    (CASE + b"gone", pack(([4], [])), "the file of case 'gone' differs"),
    (command_key(3), pack(Expunged("kept")), "the file of case 'kept' differs"),
    (command_key(4), pack(SaveCase("gone", b"{}")), "'gone' has commands, but no file"),
    (command_key(5), pack(DeleteCase("gone")), "command 5, was not carried out"),
    (command_key(5), pack(Locate({})), "the total of case_commands is 5, but there are 4"),
    (PLACE + b"tain", None, "the gazetteer lacks 'tain'"),
    (PLACE + b"tain", pack([(1, 1)]), "differs from its commands on 'tain'"),
    (PLACE + b"wick", pack([(2, 2)]), "differs from its commands on 'wick'"),
    (keys.GAZETTEER + b"s" + bytes(8), None, "the gazetteer's size is 0, but its commands give 1"),
]


def test_damage_to_cases_and_the_gazetteer_is_found(tmp_path):
    with Office(tmp_path) as office:
        office.apply(SaveCase("kept", b"1"), NoteReport("kept", "2020-01-01", []))
        office.apply(SaveCase("kept", b"2"), SaveCase("gone", b"{}"), DeleteCase("gone"))
        office.apply(Locate({"tain": [(1, 1)], "wick": [(2, 2)]}))
        office.apply(Locate({"tain": [(3, 3)], "wick": []}))
        database = office.collection.database
        for key, damaged, fault in DAMAGE_ASIDE:
            row = database.read(key)
            database.commit([(key, damaged)])
            assert fault in faults(office)
            database.commit([(key, row)])


@pytest.fixture
def clan(tmp_path, monkeypatch):
    """More namesakes than fit on one page of a block or of the search index, or in one share."""
    monkeypatch.setattr(survey, "SHARE", 7)
    office = Office(tmp_path)
    with office.resolver:
        years = range(1800, 1801 + PAGE_RECORDS)
        office.apply(*[birth(f"b{year}", f"{year}-01-01", "Ann Gunn") for year in years])
        assert verify(office.collection) == []
        yield office


def postings_row(office, is_wanted):
    rows = office.collection.database.scan(keys.SEARCH + b"k")
    return next((keys.SEARCH + b"k" + key, row) for key, row in rows if is_wanted(row))


@pytest.mark.parametrize(
    "damage",
    [
        lambda key, row: [(key, row[POSTING_BYTES:] + row[:POSTING_BYTES])],
        lambda key, row: [(key, None), (key[:-2] + bytes([key[-2] ^ 1, key[-1]]), row)],
    ],
    ids=["out of order", "moved"],
)
def test_postings_that_no_search_would_reach_are_found(clan, damage):
    clan.collection.database.commit(damage(*postings_row(clan, lambda row: row[POSTING_BYTES:])))
    assert "out of place" in faults(clan)


def test_a_miscounted_branch_is_found(clan):
    key, _ = postings_row(clan, lambda row: len(row) == COUNT_BYTES)
    clan.collection.database.commit([(key, (999).to_bytes(COUNT_BYTES, "big"))])
    assert "miscounted" in faults(clan)


def test_the_list_of_faults_is_capped(clan):
    database = clan.collection.database
    database.commit([(keys.PERSONS + key, None) for key, _ in database.scan(keys.PERSONS)])
    found = verify(clan.collection)
    assert len(found) == MOST_FAULTS + 1
    assert "the check stopped" in found[-1]


def test_it_leaves_nothing_to_be_written(sound):
    before = sound.digest()
    verify(sound.collection)
    assert sound.collection.tables.drain() == []
    assert sound.digest() == before


def test_memory_hardly_grows_with_the_store(tmp_path, monkeypatch):
    monkeypatch.setattr(survey, "SHARE", 10)
    commands = [Submit(record.json) for record in simulate(600)]
    office, sizes = Office(tmp_path), []
    with office.resolver:
        for half in (commands[:200], commands[200:]):
            office.apply(*half)
            verify(office.collection)  # fills the caches that last as long as the process
            tracemalloc.start()
            found, (_, peak) = verify(office.collection), tracemalloc.get_traced_memory()
            tracemalloc.stop()
            assert found == []
            sizes.append((peak, office.collection.totals.mentions))
    (small_peak, few), (large_peak, many) = sizes
    # To hold the persons alone would take over 500 bytes a mention.
    assert (large_peak - small_peak) / (many - few) < 250
