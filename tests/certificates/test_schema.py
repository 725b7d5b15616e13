import json

import pytest

from snaps_rt.certificates.schema import MAX_CERTIFICATE_BYTES, claimed_id, parse
from snaps_rt.errors import InvalidInputError

BIRTH = {"id": "b", "kind": "birth", "people": {"child": {"forename": "Ann", "age": "3"}}}


def read(**changes):
    return parse(json.dumps(BIRTH | changes).encode())


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"id": " "}, "`id`"),
        ({"id": "x" * 513}, "`id`"),
        ({"id": None}, "id"),
        ({"kind": None}, "`kind`"),
        ({"kind": "census"}, "kind"),
        ({"event": "burial"}, "`event`"),
        ({"revision": 2**63}, "revision"),
        ({"revision": 1.5}, "revision"),
        ({"colour": "red"}, "colour"),
        ({"date": ["1868"]}, "date"),
        ({"cause_of_death": "Fever"}, "`cause_of_death`"),
        ({"kind": "death", "parents_marriage": {"date": "1859"}}, "`parents_marriage`"),
        ({"people": {}}, "`people.child`"),
        ({"kind": "marriage", "people": {"groom": {}}}, "`people.bride`"),
        ({"people": {"child": {}, "groom": {}}}, "`people.groom`"),
        ({"people": {"child": {}, "uncle": {}}}, "uncle"),
        ({"people": {"child": {"height": 3}}}, "height"),
        ({"notes": "x" * MAX_CERTIFICATE_BYTES}, "at most"),
    ],
)
def test_a_rejection_names_the_field_at_fault(changes, named):
    with pytest.raises(InvalidInputError, match=named):
        read(**changes)


@pytest.mark.parametrize(
    "text", [b"", b"[]", b"null", b'{"id": "b"', b'{"id": "\xe9"}', b"[" * 9999]
)
def test_what_is_no_json_object_is_rejected_and_claims_no_id(text):
    with pytest.raises(InvalidInputError):
        parse(text)
    assert claimed_id(text) is None


def test_a_number_will_do_for_an_id():
    assert read(id=41).key == claimed_id(b'{"id": 41, "colour": "red"}') == "41"


def test_a_retraction_needs_only_its_id_and_revision():
    certificate = parse(b'{"id": "b", "revision": 7, "retracted": true}')
    assert (certificate.revision_number, certificate.parties()) == (7, {})


def test_a_blank_principal_is_a_mention_and_a_blank_relative_is_not():
    people = {"mother": {"surname": "Ross"}, "father": {"forename": ""}, "child": {}}
    assert list(read(people=people).parties()) == ["child", "mother"]


@pytest.mark.parametrize(
    "changes",
    [
        {"revision": 1, "retracted": False},
        {"notes": "", "place": None, "others": [], "parents_marriage": {"date": ""}},
        {"people": {"father": None, "child": {"age": 3, "forename": "Ann"}}},
    ],
)
def test_absent_values_key_order_and_numbers_for_text_say_the_same(changes):
    assert read(**changes).says_the_same(read())


@pytest.mark.parametrize(
    "changes",
    [
        {"extra": {"page": 0}},
        {"people": {"child": {"forename": "ANN", "age": "3"}}},
        {"people": {"child": {"forename": "Ann", "age": "3", "deceased": False}}},
    ],
)
def test_any_other_difference_is_other_content(changes):
    assert not read(**changes).says_the_same(read())
