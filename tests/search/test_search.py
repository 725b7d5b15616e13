import pytest

from snaps_rt.engine import queries, searching
from snaps_rt.engine.collection import Collection
from snaps_rt.engine.listing import results_text
from snaps_rt.errors import InvalidInputError
from snaps_rt.search import ranking
from snaps_rt.search.query import Query
from snaps_rt.store import keys
from tests.builders import birth, death, marriage, person, submit


def load(resolver, *certificates):
    receipts = resolver.apply([submit(certificate) for certificate in certificates])
    assert {receipt.status for receipt in receipts} == {"accepted"}


def search(resolver, forename, surname, **fields):
    return searching.search(resolver.collection, Query(forename, surname, **fields)).results


def certificates(hits):
    return [hit.matched.certificate_id for hit in hits]


def test_a_match_in_every_field_scores_100(resolver):
    load(resolver, birth("b", "14 March 1868", person("Jessie Mackay", sex="F"), "Alexr Mackay"))
    fields = {"sex": "F", "year_from": 1868, "year_to": 1868, "place": "dornoch"}
    hit = search(resolver, "jessie", "MACKAY", kind="birth", **fields)[0]
    assert (hit.score, hit.name, hit.father_name) == (100, "Jessie Mackay", "Alexr Mackay")
    assert hit.matches == dict.fromkeys(["forename", "surname", "year", "place", "sex"], "exact")


def test_each_field_says_how_it_matched(resolver):
    load(resolver, birth("b", "1868", "Jessie Mackay"))
    fields = {"sex": "F", "year_from": 1869, "year_to": 1869, "place": "Portree"}
    [hit] = search(resolver, "Jessie", "Mackey", **fields)
    assert 50 < hit.score < 100
    assert hit.matches == {
        "forename": "exact",
        "surname": "near",
        "year": "near",
        "place": "different",
        "sex": "unknown",
    }


@pytest.mark.parametrize(
    ("written", "asked", "match"),
    [
        ("Alexr M'Kay", "Alexander Mackay", "exact"),
        ("William Ross", "Wm Ross", "exact"),
        ("Zoe\u0308 Bronte\u0308", "Zoë Brontë", "exact"),
        ("Анна Иванова", "анна иванова", "exact"),
        ("Jessie Ross", "Janet Ross", "near"),
        ("John Ross", "Jhon Ross", "near"),
        ("Margaret Ross", "Marqarel Ross", "near"),
        ("J. Ross", "John Ross", "near"),
        ("John Ross", "J Ross", "near"),
        ("John Hugh Ross", "Hugh Ross", "near"),
        ("John Ross", "Ross John", "near"),
        ("Unknown Ross", "John Ross", "unknown"),
        ("Peter Ross", "John Ross", "different"),
    ],
)
def test_other_forms_of_a_name_find_it_and_the_original_is_shown(resolver, written, asked, match):
    load(resolver, birth("b", "1868", written))
    [hit] = search(resolver, *asked.split())
    assert hit.matches["forename"] == match
    assert hit.name == written.removeprefix("Unknown ")


def test_an_unlike_surname_finds_nobody(resolver):
    assert search(resolver, "John", "Ross") == []
    load(resolver, birth("b", "1868", "John Ross"))
    assert search(resolver, "John", "Sutherland") == []


def test_maiden_and_married_names_both_find_a_woman(resolver):
    load(resolver, death("d", "1950", person("Ann Mackay", maiden_surname="Ross", sex="F")))
    for surname in ("Ross", "Mackay", "Ross or Mackay", "Mackay née Ross"):
        [hit] = search(resolver, "Ann", surname)
        assert (hit.score, hit.name) == (100, "Ann Mackay née Ross")


def test_a_bride_is_found_under_her_husbands_surname_but_he_is_not_under_hers(resolver):
    load(resolver, marriage("m", "1859", "Hugh Mackay", "Ann Ross"))
    hit = search(resolver, "Ann", "Mackay")[0]
    assert (hit.name, hit.spouse_name) == ("Ann Ross", "Hugh Mackay")
    assert hit.matches == {"forename": "exact", "surname": "near"}
    assert [hit.name for hit in search(resolver, "Hugh", "Ross")] == ["Ann Ross"]


@pytest.mark.parametrize(
    ("father", "mother", "wed", "tie"),
    [
        ("Hugh Bain", "Ann Ross", None, "partner"),
        ("Hugh Bain", "Ann Ross", "4 June 1860", "spouse"),
        ("Hugh Bain", person("Ann Bain", maiden_surname="Ross"), None, "spouse"),
        ("Hugh Bain", person("Ann Gunn", maiden_surname="Ross"), None, "partner"),
        (
            person("Hugh Bain", relation="reputed"),
            person("Ann Bain", maiden_surname="Ross"),
            None,
            "partner",
        ),
    ],
    ids=["unwed", "wedding", "his name", "another's widow", "reputed namesake"],
)
def test_a_childs_parents_are_spouses_only_if_a_certificate_shows_it(
    resolver, father, mother, wed, tie
):
    load(resolver, birth("b", "1868", "John Bain", father, mother, wed=wed))
    is_wed = tie == "spouse"
    for forename, surname in (("Hugh", "Bain"), ("Ann", "Ross")):
        results = searching.search(resolver.collection, Query(forename, surname, limit=1))
        [hit] = results.results
        assert (bool(hit.spouse_name), bool(hit.partner_name)) == (is_wed, not is_wed)
        assert f"        {tie} " in results_text(results)
        found = queries.person(resolver.collection, hit.person)
        assert (len(found.spouses), len(found.partners)) == (is_wed, not is_wed)
        relatives = queries.pedigree(resolver.collection, hit.person).people
        assert ("partner" in {one.relation for one in relatives}) != is_wed


def test_kind_filters_and_the_other_fields_only_score(resolver):
    load(
        resolver,
        birth("early", "1800", person("Jean Ross", sex="F")),
        birth("late", "1870", person("Jean Ross", sex="M"), place="Tain, Ross-shire"),
        death("dead", "1700", "Jean Ross"),
    )
    assert certificates(search(resolver, "Jean", "Ross", kind="death")) == ["dead"]
    for fields in ({"year_from": 1860}, {"place": "Tain"}, {"sex": "M"}):
        hits = search(resolver, "Jean", "Ross", kind="birth", **fields)
        assert certificates(hits) == ["late", "early"]


def test_a_search_that_runs_out_of_postings_says_so(resolver, monkeypatch):
    load(resolver, birth("one", "1800", "Mary Ross"), birth("two", "1870", "Mary Rose"))
    query = Query("Mary", "Ross")
    assert not searching.search(resolver.collection, query).incomplete
    monkeypatch.setattr(ranking, "MAX_POSTINGS", 1)
    answer = searching.search(resolver.collection, query)
    assert (certificates(answer.results), answer.incomplete) == (["one"], True)


def test_a_second_forename_lifts_those_who_have_it(resolver):
    load(resolver, birth("one", "1800", "Mary Ross"), birth("two", "1870", "Mary Ann Ross"))
    assert certificates(search(resolver, "Mary Ann", "Ross")) == ["two", "one"]


def test_a_baptism_is_dated_by_the_birth_that_it_gives(resolver):
    child = person("Jean Ross", birth_date="2 May 1861")
    load(resolver, birth("b", "1 June 1868", child, event="baptism"))
    assert search(resolver, "Jean", "Ross", year_from=1861, year_to=1861)[0].score == 100


def test_ties_go_to_the_lower_id_however_many_there_are(resolver):
    load(resolver, *[birth(f"b{n}", f"{1500 + n}", "John Ross") for n in range(400)])
    assert certificates(search(resolver, "John", "Ross", limit=3)) == ["b0", "b1", "b2"]


def test_a_spelling_that_the_linker_mended_is_still_found_exactly(resolver):
    load(resolver, *[birth(f"b{n}", f"{1500 + n}", "John Mackay") for n in range(40)])
    load(resolver, birth("rare", "1870", "John Mackey"))
    hit = search(resolver, "John", "Mackey")[0]
    assert (hit.score, hit.name) == (100, "John Mackey")


def test_corrections_and_retractions_leave_nothing_behind(resolver):
    load(resolver, birth("b", "1868", "John Ross"))
    assert search(resolver, "John", "Rosss")
    load(resolver, birth("b", "1868", "John Sutherland", revision=2))
    assert search(resolver, "John", "Rosss") == []
    assert certificates(search(resolver, "John", "Sutherland")) == ["b"]
    load(resolver, {"id": "b", "revision": 3, "retracted": True})
    assert list(resolver.collection.database.scan(keys.SEARCH)) == []


def test_a_person_found_again_has_the_new_score_and_todays_particulars(resolver):
    load(resolver, birth("b", "1868", "John Ross", place="Tain"))
    [exact], [near] = search(resolver, "John", "Ross"), search(resolver, "John", "Rosss")
    assert (exact.matches["surname"], near.matches["surname"]) == ("exact", "near")
    assert near.score < exact.score
    load(resolver, birth("b", "1868", "John Ross", place="Wick", revision=2))
    assert search(resolver, "John", "Ross")[0].birth.place == "Wick"


def test_a_reader_finds_new_spellings_once_it_refreshes(resolver, tmp_path):
    load(resolver, birth("b1", "1868", "John Gunn"))
    query = Query("John", "Sutherlund")
    with Collection(tmp_path / "store") as reader:
        assert searching.search(reader, query).results == []
        load(resolver, birth("b2", "1868", "John Sutherland"))
        reader.refresh()
        assert certificates(searching.search(reader, query).results) == ["b2"]
        assert reader.tables.drain() == []


@pytest.mark.parametrize(
    "fields",
    [
        {"forename": " "},
        {"surname": "unknown"},
        {"place": "x" * 201},
        {"kind": "baptism"},
        {"sex": "both"},
        {"limit": 0},
        {"limit": 101},
        {"year_to": 10**12},
        {"year_from": 1870, "year_to": 1860},
    ],
)
def test_a_bad_query_is_refused_by_the_name_of_its_field(resolver, fields):
    with pytest.raises(InvalidInputError, match=f"`{next(iter(fields))}`"):
        search(resolver, **{"forename": "John", "surname": "Ross", **fields})
