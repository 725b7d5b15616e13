"""However names and ages are written, the same family meets, and blanks bring nobody together."""

import unicodedata
from itertools import cycle

import pytest

from snaps_rt.commands import Submit
from snaps_rt.engine import searching
from snaps_rt.search.query import Query
from snaps_rt.simulate import simulate
from tests.builders import birth, death, person
from tests.linking.orders import check_every_order

PARENTS = ("Donald Mackay", "Ann Ross")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (("William Mackay", "Janet Ross"), ("Wm McKay", "Jessie Ross")),
        (("James MacKay", "Ann Ross"), ("Jas M'Kay", "Anne Ross")),
        (("Alexander Mackay", "Ann Ross"), (person("Alexr ", surname="Mc Kay"), "Ann Ross")),
        (("Jacobus Mackay", "Maria Ross"), ("Jacobi Mackay", "Mariae Ross")),
        (("José Muñoz", "Inés Peña"), (unicodedata.normalize("NFD", "José Muñoz"), "Ines Pena")),
        (("Иван Петров", "Анна Смирнова"), ("ИВАН ПЕТРОВ", "Anna Smirnova")),
        (PARENTS, ("Mackay Donald", "Ann Ross")),
        (PARENTS, ("Don_ld Mack[ae]y", "Ann Ross[sic]")),
    ],
    ids=["Wm", "Jas", "Alexr", "Latin", "accents", "Cyrillic", "swapped", "unread"],
)
def test_other_forms_of_a_couples_names_meet(tmp_path, one, other):
    certificates = [
        birth("b1", "1861-03-14", "John ", *one),
        birth("b2", "1863-05-01", "Kate ", *other),
    ]
    check_every_order(tmp_path, certificates, "b1.father b2.father", "b1.mother b2.mother")


@pytest.mark.parametrize(
    ("written", "asked"),
    [
        ("Alexr M'Kay", "Alexander Mackay"),
        (unicodedata.normalize("NFD", "José Muñoz"), "José Muñoz"),
        ("Иван Петров", "иван петров"),
    ],
)
def test_search_agrees_with_linking_and_shows_the_spelling_sent(office, written, asked):
    office.apply(birth("b", "1861-03-14", written))
    best = searching.search(office.collection, Query(**person(asked))).results[0]
    assert (best.person, best.name, best.score) == (office.who("b.child"), written, 100)


def test_thousands_of_placeholders_make_no_cluster(office):
    blanks = cycle(["Unknown Unknown", "N.N. N.N.", "----- -----", "missing missing", "? ?"])
    office.apply(
        *(
            birth(f"b{n}", f"{1860 + n % 9}-03-14", next(blanks), next(blanks), next(blanks))
            for n in range(1_000)
        )
    )
    assert office.collection.totals.people == 3_000
    assert office.collection.vocabulary.names.size == 0


@pytest.mark.parametrize(
    ("born", "died", "age"),
    [
        ("1861-03-14", "1866-05-01", 999),
        ("1861-03-14", "1861-08-20", "5 months"),
        ("1861-03-14", "1861-08-20", "Infant"),
        ("1861-03-14", "1890-08-20", "full age"),
        ("12 Feb 1723/4", "1729-05-01", 5),
        ("* 1750", "1755-09-01", 5),
    ],
)
def test_a_vague_age_or_date_is_no_bar_to_a_link(tmp_path, born, died, age):
    certificates = [
        birth("b", born, "Jessie Mackay", *PARENTS),
        death("d", died, person("Jessie Mackay", age=age), *PARENTS),
    ]
    check_every_order(tmp_path, certificates, "b.child d.deceased", "b.mother d.mother")


def test_a_known_family_stays_whole_as_the_store_grows_tenfold(office):
    strangers = [Submit(record.json) for record in simulate(1_500, seed=3)]
    office.apply(
        *strangers[:150],
        birth("b1", "1861-03-14", "John Mackay", *PARENTS),
        birth("b2", "1863-05-01", "Kate Mackay", *PARENTS),
        death("d", "1866-05-01", person("John Mackay", age=5), *PARENTS),
    )
    family = ("b1.father b2.father d.father", "b1.mother b2.mother d.mother", "b1.child d.deceased")
    persons = {frozenset(mentions.split()) for mentions in family}
    assert persons <= office.partition()
    office.apply(*strangers[150:])
    assert persons <= office.partition()
