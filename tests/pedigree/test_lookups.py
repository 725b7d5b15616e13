import json

import pytest

from snaps_rt.engine import queries
from snaps_rt.errors import NotFoundError, WithdrawnError
from tests.builders import birth, submit


def test_a_person_comes_with_names_events_mentions_and_near_relatives(collection):
    jessie = queries.person(collection, queries.certificate(collection, "died").people["deceased"])
    assert jessie.names == ["Jessie Gunn", "Jessie M'Leod née Gunn"]
    assert [(event.kind, event.year) for event in jessie.events] == [
        ("birth", 1864),
        ("marriage", 1888),
        ("death", 1930),
    ]
    assert [mention.role for mention in jessie.mentions] == ["child", "bride", "mother", "deceased"]
    relatives = [jessie.father, jessie.mother, *jessie.siblings, *jessie.spouses, *jessie.children]
    forenames = [relative.forename for relative in relatives]
    assert forenames == ["Angus", "Euphemia", "Hugh", "Flora", "Ewan", "Neil"]


def test_the_id_of_any_mention_leads_to_todays_person(collection):
    jessie = queries.certificate(collection, "jessie").people["child"]
    as_bride = collection.register.entry("wed").mentions["bride"]
    assert queries.person(collection, as_bride).person == jessie != as_bride


@pytest.mark.parametrize("person_id", [0, -1, 10**6, 10**30])
def test_an_id_never_issued_is_not_found(collection, person_id):
    with pytest.raises(NotFoundError):
        queries.person(collection, person_id)


def test_a_certificate_comes_as_sent_with_its_earlier_revisions(resolver):
    first, second = birth("b", "1700", "Tom Reid"), birth("b", "1701", "Tom Reid", revision=5)
    resolver.apply([submit(first), submit(second)])
    found = queries.certificate(resolver.collection, "b")
    assert (found.revision, bytes(found.certificate)) == (5, submit(second).text)
    [earlier] = found.earlier_revisions
    assert (earlier.revision, json.loads(bytes(earlier.certificate))) == (1, first)


def test_what_was_retracted_is_told_from_what_never_was(resolver):
    [receipt] = resolver.apply([submit(birth("b", "1700", "Tom Reid"))])
    resolver.apply([submit({"id": "b", "revision": 2, "retracted": True})])
    with pytest.raises(WithdrawnError):
        queries.certificate(resolver.collection, "b")
    with pytest.raises(WithdrawnError):
        queries.pedigree(resolver.collection, receipt.people["child"])
    with pytest.raises(NotFoundError, match="no certificate"):
        queries.certificate(resolver.collection, "never")


def test_stats_count_certificates_and_people(collection):
    stats = queries.stats(collection)
    assert (stats.certificates, stats.people) == (9, 12)
