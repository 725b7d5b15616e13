"""Families that linkers are known to get wrong, each on an empty store and in any order."""

from random import Random
from string import ascii_lowercase

from snaps_rt.engine.explain import why_not
from tests.builders import birth, death, marriage, person
from tests.linking.orders import check_every_order

PARENTS = ("Donald Mackay", "Ann Ross")
WED = "1859-12-30"


def child(key, date, forename, **fields):
    return birth(key, date, f"{forename} Mackay", *PARENTS, WED, **fields)


def test_the_first_three_certificates_link(tmp_path):
    certificates = [
        marriage("m", WED, *PARENTS),
        child("b", "1861-03-14", "Jessie"),
        death("d", "1866-05-01", person("Jessie Mackay", age=5), *PARENTS),
    ]
    check_every_order(
        tmp_path,
        certificates,
        "m.groom b.father d.father",
        "m.bride b.mother d.mother",
        "b.child d.deceased",
    )


def test_a_child_becomes_a_parent(tmp_path):
    certificates = [
        child("b", "1861-03-14", "Hugh"),
        marriage("m", "1886-06-04", person("Hugh Mackay", age=25), "Kate Gunn", PARENTS),
        birth("g", "1888-02-02", "Ann Mackay", "Hugh Mackay", "Kate Gunn", "1886-06-04"),
    ]
    check_every_order(
        tmp_path, certificates, "b.child m.groom g.father", "b.father m.groom_father", "g.child"
    )


def test_father_and_son_of_one_name_stay_apart(tmp_path):
    certificates = [
        child("b", "1861-03-14", "Donald"),
        marriage("m", "1885-06-04", person("Donald Mackay", age=24), "Ann Gunn", PARENTS),
        birth("g", "1886-08-02", "Donald Mackay", "Donald Mackay", "Ann Gunn", "1885-06-04"),
        death("d", "1890-01-01", person("Donald Mackay", age=58), spouse="Ann Ross"),
    ]
    check_every_order(
        tmp_path,
        certificates,
        "b.father m.groom_father d.deceased",
        "b.child m.groom g.father",
        "g.child",
    )


def test_cousins_of_one_name_stay_apart(tmp_path):
    uncle_and_aunt = ("Hugh Mackay", "Kate Gunn")
    certificates = [
        child("b1", "1861-03-14", "John"),
        birth("b2", "1861-05-02", "John Mackay", *uncle_and_aunt, "1858-01-08"),
        death("d1", "1881-09-01", person("John Mackay", age=20), *PARENTS),
        marriage("m2", "1886-06-04", person("John Mackay", age=25), "Jane Bain", uncle_and_aunt),
    ]
    check_every_order(tmp_path, certificates, "b1.child d1.deceased", "b2.child m2.groom")


def test_a_widower_who_marries_another_mary_is_one_father_beside_two_mothers(tmp_path):
    def groom(age, status):
        return person("Hugh Munro", age=age, marital_status=status, occupation="Mason")

    his, father = ("Donald Munro", "Ann Ross"), person("Hugh Munro", occupation="Mason")
    wife = person("Mary Munro", maiden_surname="Gunn", age=27, sex="F")
    certificates = [
        marriage("m1", "1860-01-06", groom(25, "bachelor"), person("Mary Gunn", age=23), his),
        birth("b1", "1861-03-14", "Ann Munro", father, "Mary Gunn", "1860-01-06"),
        death("d", "1864-02-02", wife, spouse=father),
        marriage("m2", "1866-07-13", groom(31, "widower"), person("Mary Bain", age=24), his),
        birth("b2", "1867-09-09", "John Munro", father, "Mary Bain", "1866-07-13"),
    ]
    check_every_order(
        tmp_path,
        certificates,
        "m1.groom b1.father d.spouse m2.groom b2.father",
        "m1.bride b1.mother d.deceased",
        "m2.bride b2.mother",
    )


def test_couples_with_the_same_four_names_are_told_apart_by_births_too_close(tmp_path):
    certificates = [
        birth("a", "1861-03-14", "John Mackay", *PARENTS),
        birth("b", "1861-07-20", "Kate Mackay", *PARENTS),
    ]
    check_every_order(tmp_path, certificates, "a.mother", "b.mother", "a.father", "b.father")


def test_couples_with_the_same_four_names_are_told_apart_by_a_lifetime(tmp_path):
    certificates = [
        birth("a", "1801-03-14", "John Mackay", *PARENTS),
        birth("b", "1861-07-20", "Kate Mackay", *PARENTS),
    ]
    check_every_order(tmp_path, certificates, "a.mother", "b.mother", "a.father", "b.father")


def test_an_entry_keyed_twice_is_one_person_and_not_twins(tmp_path):
    certificates = [
        child("b", "1861-03-14", "John"),
        child("again", "14 March 1861", "John"),
        child("sister", "1863-05-01", "Kate"),
    ]
    check_every_order(tmp_path, certificates, "b.child again.child", "sister.child")


def test_a_birth_and_its_baptism_are_one_person_as_are_a_death_and_its_burial(tmp_path):
    boy = person("John Mackay", age=3)
    certificates = [
        child("b", "1861-03-14", "John"),
        child("baptism", "1861-04-07", "John", event="baptism"),
        death("d", "1864-06-01", boy, *PARENTS),
        death("burial", "1864-06-04", boy, *PARENTS, event="burial"),
    ]
    check_every_order(tmp_path, certificates, "b.child baptism.child d.deceased burial.deceased")


def test_children_baptised_on_one_day_are_siblings(tmp_path):
    certificates = [
        birth(name, "1861-04-07", person(f"{name} Mackay", age=age), *PARENTS, event="baptism")
        for name, age in (("John", 5), ("Kate", 3), ("Hugh", "2 months"))
    ]
    check_every_order(
        tmp_path,
        certificates,
        *("John.child", "Kate.child", "Hugh.child"),
        "John.mother Kate.mother Hugh.mother",
    )


def test_three_wives_share_one_husband(tmp_path):
    wives = {"1855-01-05": "Mary Gunn", "1864-07-13": "Kate Bain", "1875-11-26": "Jane Munro"}
    weddings = [
        marriage(f"m{n}", date, person("Hugh Mackay", age=int(date[:4]) - 1830), wife, PARENTS)
        for n, (date, wife) in enumerate(wives.items())
    ]
    last = death("d", "1900-01-01", person("Hugh Mackay", age=70), *PARENTS)
    for role, wife in zip(("spouse", "spouse_2", "spouse_3"), wives.values(), strict=True):
        last["people"][role] = person(wife)
    check_every_order(
        tmp_path,
        [*weddings, last],
        "m0.groom m1.groom m2.groom d.deceased",
        *("m0.bride d.spouse", "m1.bride d.spouse_2", "m2.bride d.spouse_3"),
    )


def test_two_brothers_who_marry_two_sisters_are_two_couples(tmp_path):
    hers = ("Angus Gunn", "Jane Bain")
    certificates = [
        marriage("m1", "1885-06-04", "John Mackay", "Kate Gunn", PARENTS, hers),
        marriage("m2", "1887-11-25", "Hugh Mackay", "Mary Gunn", PARENTS, hers),
        birth("b1", "1889-01-09", "Ann Mackay", "John Mackay", "Kate Gunn", "1885-06-04"),
        birth("b2", "1889-03-19", "Ann Mackay", "Hugh Mackay", "Mary Gunn", "1887-11-25"),
    ]
    check_every_order(
        tmp_path,
        certificates,
        *("m1.groom b1.father", "m1.bride b1.mother", "m2.groom b2.father", "m2.bride b2.mother"),
        *("m1.groom_father m2.groom_father", "m1.bride_mother m2.bride_mother"),
        *("b1.child", "b2.child"),
    )


def test_cousins_who_marry_share_their_grandparents(tmp_path):
    his, hers = ("John Mackay", "Kate Gunn"), ("Hugh Mackay", "Mary Bain")
    certificates = [
        marriage("m1", "1885-06-04", *his, PARENTS),
        marriage("m2", "1887-11-25", *hers, PARENTS),
        marriage("m3", "1912-04-12", "Donald Mackay", "Ann Mackay", his, hers),
    ]
    check_every_order(
        tmp_path,
        certificates,
        *("m1.groom m3.groom_father", "m2.groom m3.bride_father", "m3.groom", "m3.bride"),
        *("m1.groom_father m2.groom_father", "m1.groom_mother m2.groom_mother"),
    )


def test_one_misread_year_does_not_wreck_a_family(tmp_path):
    certificates = [
        child("b1", "1861-03-14", "John"),
        child("b2", "1863-05-01", "Kate"),
        child("b3", "1965-08-21", "Hugh"),
    ]
    check_every_order(tmp_path, certificates, "b1.mother b2.mother b3.mother")


def test_descent_is_traced_through_thirty_generations_of_double_cousins(office):
    """A billion paths lead from the last to the first, so listing them would never end."""

    def couple(generation, line):
        random = Random(2 * generation + line)
        forenames = ["".join(random.choices(ascii_lowercase, k=7)).title() for _ in range(2)]
        surnames = ("Mackay", "Gunn") if line else ("Gunn", "Mackay")
        return [" ".join(name) for name in zip(forenames, surnames, strict=True)]

    for n in range(1, 31):
        for line in (0, 1):
            parents = couple(n - 1, line), couple(n - 1, 1 - line)
            office.apply(
                marriage(f"m{n}/{line}", f"{1200 + 25 * n}-06-04", *couple(n, line), *parents)
            )
    answer = why_not(office.collection, office.who("m1/0.groom"), office.who("m30/1.groom"))
    assert "ancestor" in answer.constraint
