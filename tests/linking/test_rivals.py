"""Cases in which the first answer is wrong, or one value is, and the linker must see past it."""

from tests.builders import birth, death, marriage, person
from tests.linking.orders import check_every_order
from tests.linking.test_families import PARENTS, child


def test_twins_are_two_people_with_the_same_parents(tmp_path):
    certificates = [
        child("john", "1861-03-14", "John"),
        child("joan", "1861-03-14", "Joan"),
        death("d", "1863-04-01", person("Joan Mackay", age=2, sex="F"), *PARENTS),
    ]
    check_every_order(
        tmp_path,
        certificates,
        "john.child",
        "joan.child d.deceased",
        "john.father joan.father d.father",
        "john.mother joan.mother d.mother",
    )


def test_a_reused_name_gives_the_death_to_the_first_and_the_marriage_to_the_second(tmp_path):
    certificates = [
        child("b1", "1861-03-14", "John"),
        death("d", "1862-01-20", person("John Mackay", age="10 months"), *PARENTS),
        child("b2", "1863-02-02", "John"),
        marriage("m", "1887-06-04", person("John Mackay", age=25), "Kate Gunn", PARENTS),
    ]
    check_every_order(tmp_path, certificates, "b1.child d.deceased", "b2.child m.groom")


def test_couples_with_the_same_four_names_are_told_apart_by_their_weddings(tmp_path):
    certificates = [
        child("a1", "1861-03-14", "John"),
        child("a2", "1865-06-01", "Kate"),
        birth("b1", "1863-04-20", "Hugh Mackay", *PARENTS, "1854-06-16"),
        birth("b2", "1867-10-05", "Jane Mackay", *PARENTS, "1854-06-16"),
    ]
    check_every_order(
        tmp_path,
        certificates,
        *("a1.father a2.father", "a1.mother a2.mother"),
        *("b1.father b2.father", "b1.mother b2.mother"),
    )


def test_one_misread_sex_does_not_part_a_birth_from_its_death(tmp_path):
    certificates = [
        birth("b", "1861-03-14", person("Jessie Mackay", sex="M"), *PARENTS),
        death("d", "1866-05-01", person("Jessie Mackay", age=5, sex="F"), *PARENTS),
    ]
    check_every_order(tmp_path, certificates, "b.child d.deceased")


def test_a_death_that_fits_two_births_equally_goes_to_neither(tmp_path):
    certificates = [
        birth("b1", "1861-03-14", "John Mackay", *PARENTS),
        birth("b2", "1861-03-20", "John Mackay", "Hugh Mackay", "Kate Bain"),
        death("d", "1864-06-01", person("John Mackay", age=3)),
    ]
    check_every_order(tmp_path, certificates, "b1.child", "b2.child", "d.deceased")


def test_a_better_death_displaces_a_weaker_one(tmp_path):
    certificates = [
        birth("b", "1861-03-14", "John Mackay", *PARENTS, "1859-12-30"),
        death("vague", "1890-06-01", person("John Mackay", age=26), *PARENTS),
        death("exact", "1861-08-20", person("John Mackay", age="5 months"), *PARENTS),
    ]
    check_every_order(tmp_path, certificates, "b.child exact.deceased", "vague.deceased")
