import msgspec

from snaps_rt.certificates.schema import LAST_REVISION
from snaps_rt.commands import Submit
from snaps_rt.engine.sources import Update
from tests.builders import birth, retraction


def revised(update, certificate):
    return Submit(update.revised(msgspec.json.encode(certificate)))


def test_an_update_leaves_the_last_revision_for_an_erasure(office):
    office.apply(birth("tain/1", "1870", "Ann Ross") | {"revision": LAST_REVISION - 1})
    correction = revised(Update(office.collection, "tain/"), birth("tain/1", "1871", "Ann Ross"))
    assert office.apply(correction).status == "conflict"
    [withdrawal] = Update(office.collection, "tain/").retractions()
    assert office.apply(Submit(withdrawal)).status == "conflict"
    erasure = revised(Update(office.collection, "tain/"), retraction("tain/1", erase=True))
    assert office.apply(erasure).status == "accepted"


def test_erasing_what_was_retracted_is_not_called_an_addition(office):
    office.apply(birth("tain/1", "1870", "Ann Ross"), retraction("tain/1", 2))
    update = Update(office.collection, "tain/")
    assert office.apply(revised(update, retraction("tain/1", erase=True))).status == "accepted"
    assert [each.action for each in update.alterations] == ["retracted"]
