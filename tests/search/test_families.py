import pytest

from snaps_rt.engine import searching
from snaps_rt.errors import InvalidInputError
from snaps_rt.search import families
from snaps_rt.search.query import Query
from tests.builders import birth, death, marriage, person
from tests.search.test_search import certificates, load, search


@pytest.fixture
def johns(resolver):
    load(
        resolver,
        birth("hugh's", "1860", "John Mackay", "Hugh Mackay", "Ann Ross"),
        birth("nobody's", "1870", "John Mackay"),
        birth("angus's", "1880", "John Mackay", "Angus Mackay", "Flora Gunn"),
        birth("sister", "1882", "Isabella Mackay", "Angus Mackay", "Flora Gunn"),
        marriage("wed", "1850", "John Mackay", "Euphemia Leith"),
    )
    return resolver


@pytest.mark.parametrize(
    ("relative", "expected"),
    [
        ({"father_forename": "Angus"}, "angus's"),
        ({"mother_surname": "Gun"}, "angus's"),
        ({"mother_forename": "Flora", "mother_surname": "Mackay"}, "angus's"),
        ({"spouse_forename": "Euphemia", "spouse_surname": "Leith"}, "wed"),
    ],
)
def test_a_relative_tells_namesakes_apart(johns, relative, expected):
    first, second, *_ = search(johns, "John", "Mackay", **relative)
    assert first.matched.certificate_id == expected
    assert first.score > second.score


def test_an_unnamed_father_beats_a_different_one(johns):
    hits = search(johns, "John", "Mackay", kind="birth", father_forename="Angus")
    assert [(hit.matched.certificate_id, hit.matches["father"]) for hit in hits[:3]] == [
        ("angus's", "exact"),
        ("nobody's", "unknown"),
        ("hugh's", "different"),
    ]


def test_a_mothers_maiden_name_beats_anothers_married_name(resolver):
    wife = person("Ann Gunn", maiden_surname="Bain")
    load(
        resolver,
        birth("married", "1860", "John Gunn", "Hugh Gunn", wife),
        birth("maiden", "1870", "John Ross", "Neil Ross", "Ann Gunn"),
    )
    assert certificates(search(resolver, "John", None, mother_surname="Gunn")) == [
        "maiden",
        "married",
    ]


def test_parents_alone_find_their_children_and_a_spouse_alone_the_other(johns):
    hits = search(johns, None, None, father_forename="Angus", mother_surname="Gunn")
    assert [(hit.matched.certificate_id, hit.score) for hit in hits] == [
        ("angus's", 100),
        ("sister", 100),
    ]
    [hit] = search(johns, None, None, spouse_surname="Leith")
    assert (hit.name, hit.spouse_name) == ("John Mackay", "Euphemia Leith")


def test_a_rare_relative_finds_someone_whose_own_name_is_too_common(johns, monkeypatch):
    monkeypatch.setattr(families, "POOL", 1)
    found = searching.search(johns.collection, Query("John", "Mackay", mother_surname="Gunn"))
    assert certificates(found.results)[0] == "angus's"


def test_a_search_says_when_every_name_was_too_common(johns, monkeypatch):
    query = Query("John", "Mackay", father_surname="Mackay")
    assert not searching.search(johns.collection, query).incomplete
    monkeypatch.setattr(families, "POOL", 2)
    assert searching.search(johns.collection, query).incomplete


@pytest.mark.parametrize("surname", ["Ross or Mackay", "Mackay née Ross", "Mackay (nee Ross)"])
def test_a_woman_with_both_surnames_comes_before_those_with_one(resolver, surname, monkeypatch):
    load(
        resolver,
        birth("ross", "1800", "Ann Ross"),
        birth("mackay", "1830", "Ann Mackay"),
        death("both", "1950", person("Ann Mackay", maiden_surname="Ross", sex="F", age=60)),
    )
    assert certificates(search(resolver, "Ann", surname)) == ["both", "ross", "mackay"]
    monkeypatch.setattr(families, "POOL", 1)
    assert certificates(search(resolver, "Ann", surname))[0] == "both"


@pytest.mark.parametrize(
    ("query", "complaint"),
    [
        (Query(surname="Ross"), "`forename` is needed"),
        (Query("Ann", father_forename="Hugh"), "a `surname` is needed"),
        (Query("Ann", "Ross", spouse_surname="unknown"), "`spouse_surname` must be a name"),
    ],
)
def test_a_search_with_too_little_to_go_on_is_refused(resolver, query, complaint):
    with pytest.raises(InvalidInputError, match=complaint):
        searching.search(resolver.collection, query)
