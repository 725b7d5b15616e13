"""Second partners, lone parents, people named alone, rivals, and parents who are not by birth."""

import pytest

from tests.builders import birth, death, marriage, person
from tests.linking.orders import check_every_order

PARENTS = ("Donald Mackay", "Ann Ross")
HOME = "12 Castle Street, Dornoch"


def test_a_father_is_followed_to_his_second_partner_by_name_trade_and_address(tmp_path):
    father = person("Torquil Vass", occupation="Watchmaker")
    wife = person("Mary Vass", maiden_surname="Gunn", age=30, sex="F")
    certificates = [
        birth("b1", "1861-03-14", "Ann Vass", father, "Mary Gunn", "1860-01-06", address=HOME),
        death("d", "1864-02-02", wife, spouse=father, address=HOME),
        birth("b2", "1867-09-09", "John Vass", father, "Kate Bain", "1865-07-13", address=HOME),
    ]
    check_every_order(
        tmp_path, certificates, "b1.father d.spouse b2.father", "b1.mother d.deceased", "b2.mother"
    )


def test_a_widow_who_remarries_under_her_married_name_is_one_woman(tmp_path):
    widow = person("Kate Munro", maiden_surname="Mackay", age=35, marital_status="widow")
    certificates = [
        marriage("m1", "1860-01-06", "Hugh Munro", person("Kate Mackay", age=23), hers=PARENTS),
        marriage("m2", "1872-07-13", "John Bain", widow, hers=PARENTS),
        death("d", "1900-03-03", person("Kate Bain", age=63, sex="F"), *PARENTS, "John Bain"),
    ]
    check_every_order(
        tmp_path, certificates, "m1.bride m2.bride d.deceased", "m1.groom", "m2.groom d.spouse"
    )


def test_an_unmarried_mother_is_found_again_with_her_child(tmp_path):
    certificates = [
        birth("b", "1861-03-14", "Hector Gunn", mother="Williamina Gunn"),
        death("d", "1864-06-01", person("Hector Gunn", age=3), mother="Williamina Gunn"),
    ]
    check_every_order(tmp_path, certificates, "b.child d.deceased", "b.mother d.mother")


def test_an_unmarried_mother_at_one_address_has_both_her_children(tmp_path):
    mother = person("Williamina Gunn", occupation="Dressmaker")
    certificates = [
        birth("b1", "1861-03-14", "Hector Gunn", mother=mother, address=HOME),
        birth("b2", "1864-06-01", "Kate Gunn", mother=mother, address=HOME),
    ]
    check_every_order(tmp_path, certificates, "b1.mother b2.mother", "b1.child", "b2.child")


def test_a_burial_that_names_nobody_else_finds_the_birth_that_fits_its_age(tmp_path):
    certificates = [
        birth("b", "1861-03-14", "Torquil Vass", "Hugh Vass", "Ann Ross"),
        birth("older", "1822-05-01", "Torquil Vass", "John Vass", "Kate Bain"),
        death("d", "1864-06-01", person("Torquil Vass", age=3), event="burial"),
    ]
    check_every_order(tmp_path, certificates, "b.child d.deceased", "older.child")


def test_a_better_rival_displaces_a_weaker_link(office):
    office.apply(
        birth("b1", "1861-03-14", "John Mackay", *PARENTS, "1859-12-30"),
        death("d", "1890-06-01", person("John Mackay", age=26), *PARENTS),
    )
    assert office.who("d.deceased") == office.who("b1.child")
    office.apply(birth("b2", "1864-02-02", "John Mackay", *PARENTS, "1859-12-30"))
    assert office.who("d.deceased") == office.who("b2.child") != office.who("b1.child")


@pytest.mark.parametrize("relation", ["adoptive", "step"])
def test_a_parent_who_is_not_by_birth_is_nobodys_father(office, relation):
    guardian = person("Hugh Bain", relation=relation)
    office.apply(
        birth("b", "1861-03-14", "Torquil Mackay", *PARENTS),
        death("d", "1866-05-01", person("Torquil Mackay", age=5), guardian, "Ann Ross"),
    )
    people = office.collection.people
    assert office.count("b.child d.deceased") == 1
    assert people.father(people.find(office.who("d.deceased"))).id == office.who("b.father")
    assert people.children(people.find(office.who("d.father"))) == []


def test_a_reputed_father_is_a_father(office):
    office.apply(birth("b", "1861-03-14", "John Gunn", person("Hugh Bain", relation="reputed")))
    people = office.collection.people
    assert people.father(people.find(office.who("b.child"))).id == office.who("b.father")
