"""Each kind of damage is done to a sound store, and must be found."""

import pytest

from snaps_rt.engine.verify import verify
from snaps_rt.linking.link import COUPLE, Link
from snaps_rt.store import keys
from tests.builders import judge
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
    ],
)
def test_a_lost_row_is_found(sound, prefix, fault):
    database = sound.collection.database
    key, _ = next(database.scan(prefix))
    database.commit([(prefix + key, None)])
    assert fault in faults(sound)
