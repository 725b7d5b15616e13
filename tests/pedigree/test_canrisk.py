from datetime import date

import pytest

from snaps_rt.errors import InvalidInputError
from snaps_rt.pedigree.formats import render
from snaps_rt.pedigree.views import Diagnosis, Event
from tests.pedigree.canrisk_rules import CANCERS, check_canrisk
from tests.pedigree.graphs import Tree, village

FATAL = Diagnosis("breast", None, "death-certificate")


def exported(tree, target, degree=3):
    file = render(tree.pedigree(target, degree), "canrisk", today=date(2025, 1, 1))
    return check_canrisk(file.text), " ".join(file.notes)


def mothers_row(**facts):
    tree = Tree()
    rows, notes = exported(tree, tree.add("F", 0, tree.add("F", **facts)))
    return rows["1"], notes


@pytest.mark.parametrize("seed", range(15))
def test_any_family_keeps_every_rule_and_gains_no_false_parent(seed):
    tree = village(seed)
    rows, _ = exported(tree, 31, degree=5)
    for name, row in rows.items():
        if name.isdigit():
            for column, parent in zip(("FathID", "MothID"), tree.parents(int(name)), strict=True):
                assert row[column] in (str(parent), "0") or row[column].startswith("X")


@pytest.mark.parametrize(
    ("diagnoses", "columns"),
    [
        ([FATAL], "AU 0 0 0 0"),
        ([FATAL, Diagnosis("breast", 44, "reported")], "44 0 0 0 0"),
        ([Diagnosis("breast", age, "confirmed") for age in (51, 44)], "44 51 0 0 0"),
        ([Diagnosis("breast", 40, "reported"), Diagnosis("breast", 44, "confirmed")], "44 0 0 0 0"),
        (
            [Diagnosis("Ovarian", 99, "reported"), Diagnosis("pancreas", 9, "reported")],
            "0 0 99 0 9",
        ),
        ([Diagnosis("prostate", 60, "reported"), Diagnosis("bowel", 60, "reported")], "0 0 0 0 0"),
    ],
)
def test_a_cancer_column_holds_the_age_at_diagnosis_and_never_that_at_death(diagnoses, columns):
    row, _ = mothers_row(diagnoses=diagnoses, deceased=True, age_at_death=66)
    assert [row[column] for column in CANCERS] == columns.split()


def test_someone_with_no_death_found_is_not_aged_to_today():
    birth = Event("birth", None, "5 June 1930", 1930, None, None, None, "b")
    row, notes = mothers_row(birth=birth, birth_year=1930, alive_at=date(1960, 6, 4))
    assert (row["Dead"], row["Age"]) == ("0", "29")
    assert "No death was found" in notes


def test_a_birth_before_1850_is_dropped_and_said_to_be():
    row, notes = mothers_row(birth_year=1849, alive_at=None)
    assert (row["Dead"], row["Yob"]) == ("1", "0")
    assert "before 1850: 1." in notes


def test_a_missing_parent_is_invented_and_an_adoptive_one_is_not_used():
    tree = Tree()
    me, adopter = tree.add("F", 0, tree.add("F")), tree.add("M")
    tree.foster(adopter, me, "adoptive")
    rows, notes = exported(tree, me)
    assert (set(rows), rows["2"]["FathID"]) == ({"1", "2", "X1"}, "X1")
    assert "invented" in notes
    assert "adoptive and step parents are dropped: 2." in notes


def test_of_too_many_siblings_the_target_and_the_diagnosed_are_kept():
    tree = Tree()
    parents = tree.couple()
    for _ in range(25):
        tree.add("F", *parents)
    ill, me = tree.add("F", *parents, diagnoses=[FATAL]), tree.add("F", *parents)
    rows, notes = exported(tree, me)
    assert (len(rows), rows[str(ill)]["BC1"]) == (22, "AU")
    assert "at most 20 siblings" in notes


def test_of_too_many_people_the_nearest_are_kept():
    tree = Tree()
    grandparents = tree.couple()
    aunts = [tree.add("F", *grandparents) for _ in range(18)]
    cousins = [tree.add("F", 0, aunt) for aunt in aunts for _ in range(16)]
    rows, notes = exported(tree, cousins[-1])
    assert len(rows) >= 274
    assert set(map(str, aunts + cousins[-16:])) <= set(rows)
    assert "at most 275 people" in notes


def test_long_ids_and_odd_names_are_made_to_fit():
    tree = Tree()
    mother = tree.add("F", person=123_456_789, forename="Ярослава\tAnn")
    rows, notes = exported(tree, tree.add("F", 0, mother, person=-1, forename="=?"))
    assert (rows["H1"]["MothID"], rows["H1"]["Name"], rows["N1"]["Name"]) == (
        "N1",
        "NA",
        "Yaroslav",
    )
    assert "123456789" in notes


@pytest.mark.parametrize(
    ("sex", "facts", "need"),
    [(None, {}, "a sex"), ("F", {"birth_year": 1800}, "1850"), ("F", {"alive_at": None}, "an age")],
)
def test_a_target_that_canrisk_would_refuse_is_an_error_that_says_why(sex, facts, need):
    tree = Tree()
    with pytest.raises(InvalidInputError, match=need):
        exported(tree, tree.add(sex, **facts))
