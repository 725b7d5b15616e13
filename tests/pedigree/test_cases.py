import json
from datetime import date

import pytest

from snaps_rt.commands import DeleteCase, Relink, SaveCase, Settings, Submit, Unjudge
from snaps_rt.engine import cases, feed, queries
from snaps_rt.errors import InvalidInputError, NotFoundError
from snaps_rt.pedigree.views import Diagnosis
from snaps_rt.store import keys
from tests.api.running import population
from tests.builders import birth, corrected, death, judge, person, retraction
from tests.engine.office import Office

PARENTS = "Hector Mackay", "Euphemia Ross"
GRANNY = person("Euphemia Mackay", maiden_surname="Ross", sex="F", age=60)
AUNT = birth("aunt", "2 May 1922", person("Flora Mackay", sex="F"), *PARENTS, wed="4 June 1918")
MUM = birth("mum", "9 July 1925", person("Una Mackay", sex="F"), *PARENTS, wed="4 June 1918")
DEATH = death(
    "granny", "1 March 1955", GRANNY, spouse=PARENTS[0], cause_of_death="Cancer of breast"
)
SECRET = "Zqvarxwyjkol"


@pytest.fixture
def office(tmp_path):
    with Office(tmp_path / "store") as opened:
        opened.apply(AUNT, MUM, DEATH)
        yield opened


def save(office, *more, replaces=None, **patient):
    """The patient is a daughter of `mum.child`."""
    patient = {"person": -1, "forename": SECRET, "mother": office.who("mum.child"), **patient}
    text = json.dumps({"proband": -1, "people": [patient, *more]}).encode()
    return office.apply(cases.saving(office.collection, "c1", text, replaces)[0])


def relatives(office):
    people = cases.family(office.collection, "c1").pedigree.people
    return {relative.relation: relative for relative in people}


def report(office):
    pedigree = cases.family(office.collection, "c1").pedigree
    office.apply(cases.reporting("c1", pedigree, date(2020, 1, 2)))


def changes(office):
    found = cases.changes_since_report(office.collection, "c1")
    return {
        (action, each.relation, *each.fields)
        for action in ("added", "removed", "altered")
        for each in getattr(found, action)
    }


def test_a_hand_added_patient_gets_the_stored_family(office):
    son = {"person": -2, "sex": "M", "mother": -1, "father": -3}
    son |= {"birth_date": "3 May 1980", "death_date": "2 May 2010", "cause_of_death": "C61"}
    husband = {"person": -3, "sex": "M", "spouses": [-1]}
    save(office, son, husband, sex="F", birth_date="1955", alive_at="2019-12-01")
    found = relatives(office)
    assert set(found) == {"self", "mother", "grandmother", "grandfather", "aunt", "son", "husband"}
    assert (found["aunt"].side, found["aunt"].degree) == ("maternal", 2)
    assert (found["self"].birth_year, found["self"].alive_at) == (1955, date(2019, 12, 1))
    assert found["son"].age_at_death == 29
    assert found["son"].diagnoses == [Diagnosis("prostate", None, "reported")]


def test_an_age_at_diagnosis_replaces_the_bare_cause_of_death(office):
    diagnosis = {"site": "Mamma", "age": 58, "status": "confirmed"}
    save(office, {"person": office.who("granny.deceased"), "diagnoses": [diagnosis]})
    assert relatives(office)["grandmother"].diagnoses == [Diagnosis("breast", 58, "confirmed")]


@pytest.mark.parametrize("site", ["left breast", "breast.", "Breast (R)", "both breasts"])
def test_a_site_is_known_whatever_its_side_or_punctuation(office, site):
    save(office, diagnoses=[{"site": site}])
    assert relatives(office)["self"].diagnoses == [Diagnosis("breast", None, "reported")]
    assert cases.detail(office.collection, "c1").warnings == []


@pytest.mark.parametrize("site", ["ovarain", "ovarain cancer", "breast and ovary", "breast tumour"])
def test_a_site_that_is_not_known_is_a_warning(office, site):
    save(office, diagnoses=[{"site": "cancer"}, {"site": site}])
    (warning,) = cases.detail(office.collection, "c1").warnings
    assert warning.startswith("diagnosis 2 of person -1 does not name one known site")


@pytest.mark.parametrize(
    ("cause", "diagnoses"),
    [
        ("Phthisis", []),
        ("Cancer of ovary", [Diagnosis("ovary", None, "reported")]),
        ("Carcinoma of left breast", [Diagnosis("breast", None, "death-certificate")]),
    ],
)
def test_a_corrected_cause_of_death_replaces_the_cancer_on_the_certificate(
    office, cause, diagnoses
):
    save(office, {"person": office.who("granny.deceased"), "cause_of_death": cause})
    assert relatives(office)["grandmother"].diagnoses == diagnoses


def test_a_case_can_disown_a_death(office):
    save(office, {"person": office.who("granny.deceased"), "deceased": False})
    granny = relatives(office)["grandmother"]
    assert (granny.deceased, granny.diagnoses, granny.death_link) == (False, [], None)


def test_a_tie_made_by_hand_does_not_hide_the_links_beyond_it(office):
    save(office, mother=office.who("mum.mother"))
    assert "granny" in relatives(office)["mother"].death_link.certificates


def test_not_her_father_changes_the_case_and_not_the_store(office):
    mum, father = office.who("mum.child"), office.who("mum.father")
    shared = queries.pedigree(office.collection, mum)
    save(office, {"person": mum, "not_father": father})
    assert relatives(office)["mother"].father is None
    assert "grandfather" not in relatives(office)
    assert queries.pedigree(office.collection, mum) == shared


def test_an_adoptive_parent_brings_no_blood_relatives(office):
    save(office, mother=None, adoptive_parents=[office.who("mum.child")])
    assert set(relatives(office)) == {"self", "adoptive mother"}


def test_cases_do_not_sway_the_linker(tmp_path):
    certificates = list(map(Submit, population(120)))
    saves = [SaveCase("c", b"%d" % number) for number in range(300)]
    with Office(tmp_path / "plain") as plain, Office(tmp_path / "clinic") as clinic:
        plain.apply(*certificates)
        clinic.apply(*saves, *certificates)
        learned = [list(each.collection.database.scan(keys.LEARNED)) for each in (plain, clinic)]
        assert learned[0] == learned[1]
        assert plain.partition() == clinic.partition()


@pytest.mark.parametrize(
    ("entry", "complaint"),
    [
        ({"person": -1}, "listed twice"),
        ({"person": -2, "father": -9}, "-9 is named, but is not in `people`"),
        ({"person": 999}, "there is no person 999"),
        ({"person": -2, "age": 3}, "unknown field `age`"),
        ({"person": -2, "birth_date": "soon"}, "`birth_date` that cannot be read"),
        ({"person": -2, "birth_date": "bef 1990"}, "`birth_date` that spans more than 12 years"),
        ({"person": -2, "death_date": "after 1990"}, "`death_date` that spans more than 12 years"),
        ({"person": -2, "father": 1}, "their sex is F"),
        ({"person": -2, "father": -1, "mother": -1}, "a parent of that person already"),
        ({"person": 3, "father": -1}, "their own ancestor"),
        ({"person": 3, "alive_at": "1990-01-01"}, "after their death"),
        ({"person": 3, "diagnoses": [{"site": "ovary", "age": 80}]}, "diagnosis at 80"),
        ({"person": 3, "forename": "Effie"}, "names come from their certificates"),
    ],
)
def test_a_case_that_cannot_be_true_is_refused(office, entry, complaint):
    with pytest.raises(InvalidInputError, match=complaint):
        save(office, entry)


def test_a_save_from_an_outdated_revision_is_a_conflict(office):
    statuses = [save(office, replaces=0, surname=name).status for name in ("A", "A", "B")]
    assert statuses == ["accepted", "unchanged", "conflict"]
    assert save(office, replaces=1, surname="B").status == "accepted"


def test_a_case_says_who_was_added_removed_or_altered_since_its_report(office):
    save(office)
    report(office)
    assert changes(office) == set()
    uncle = birth("uncle", "1928", person("Neil Mackay", sex="M"), *PARENTS, wed="4 June 1918")
    office.apply(uncle, retraction("aunt"), corrected(DEATH) | {"cause_of_death": "Phthisis"})
    assert changes(office) == {
        ("added", "uncle"),
        ("removed", "aunt"),
        ("altered", "grandfather", "alive_at"),
        ("altered", "grandmother", "death", "diagnoses"),
    }
    report(office)
    assert changes(office) == set()


def test_a_case_follows_its_people_through_a_merge_and_a_split(office):
    office.apply(death("stray", "1990", person("Oonagh Bain", sex="F")))
    stray = office.who("stray.deceased")
    save(office, mother=stray)
    report(office)
    office.apply(judge("j", "stray.deceased", "same", "mum.child"))
    assert relatives(office)["mother"].person == office.who("mum.child") != stray
    assert ("added", "aunt") in changes(office)
    assert [each[0] for each in changes(office) if each[1] in ("self", "mother")] == ["altered"]
    office.apply(Unjudge("j"))
    assert changes(office) == set()


def test_a_withdrawn_relative_is_a_warning_and_not_a_failure(office):
    mum = office.who("mum.child")
    save(office)
    office.apply(retraction("mum"))
    assert set(relatives(office)) == {"self"}
    assert cases.detail(office.collection, "c1").warnings == [
        f"every certificate of person {mum} has been withdrawn"
    ]


def test_an_edit_is_refused_only_for_the_faults_that_it_adds(office):
    mum, granny = office.who("mum.child"), {"person": 3, "alive_at": "1950-01-01"}
    save(office, granny)
    office.apply(retraction("aunt"), corrected(DEATH) | {"date": "1 March 1945"})
    assert save(office, granny, surname="Bain").status == "accepted"
    assert "after their death" in cases.detail(office.collection, "c1").warnings[0]
    with pytest.raises(InvalidInputError, match=r"^person \d+ cannot be the father[^;]*$"):
        save(office, granny, {"person": -2, "father": mum})


def test_a_withdrawn_proband_may_be_kept_but_not_chosen(office):
    mum, aunt = office.who("mum.child"), office.who("aunt.child")

    def saving(**fields):
        case = {"proband": mum, "people": [{"person": aunt}], **fields}
        return cases.saving(office.collection, "c1", json.dumps(case).encode())

    office.apply(saving()[0])
    office.apply(retraction("mum"), retraction("aunt"))
    assert f"the case needs another proband than person {mum}" in saving(notes="ask")[1]
    for fields, complaint in (({"proband": aunt}, "another proband"), ({"degree": 99}, "1 to 12")):
        with pytest.raises(InvalidInputError, match=complaint):
            saving(**fields)


def test_a_case_and_its_report_survive_a_relink(office):
    save(office)
    report(office)
    before = cases.detail(office.collection, "c1")
    assert office.apply(Relink(Settings())).status == "accepted"
    assert cases.detail(office.collection, "c1") == before
    assert (before.revision, before.last_report, changes(office)) == (1, "2020-01-02", set())


def test_a_deleted_case_leaves_no_text_and_its_history_still_replays(office, tmp_path):
    def files():
        return b"".join(path.read_bytes() for path in office.folder.iterdir())

    save(office)
    report(office)
    save(office, surname="Bain")
    assert SECRET.encode() in files()
    assert SECRET not in str(feed.changes(office.collection.database, 0, 100))
    office.apply(DeleteCase("c1"))
    history = [command for _, command in office.collection.commands()]
    assert SECRET not in str(history)
    assert SECRET.encode() not in files()
    with pytest.raises(NotFoundError):
        cases.detail(office.collection, "c1")
    with Office(tmp_path / "replica") as replica:
        replica.apply(*history)
        assert replica.digest() == office.digest()
    assert office.apply(Relink(Settings())).status == "accepted"
