import re

import pytest

from snaps_rt.commands import Submit
from snaps_rt.engine import queries
from snaps_rt.engine.resolver import Resolver
from snaps_rt.errors import InvalidInputError
from snaps_rt.pedigree import extract
from snaps_rt.pedigree.text import as_text
from snaps_rt.pedigree.views import Diagnosis
from snaps_rt.simulate import simulate
from tests.builders import birth, death, judge, person, submit


def pedigree_of(collection, certificate_id, generations=2):
    child = queries.certificate(collection, certificate_id).people["child"]
    return queries.pedigree(collection, child, generations)


def relations(pedigree):
    return {relative.forename: relative.relation for relative in pedigree.people}


def test_the_text_shows_ancestors_siblings_spouses_and_descendants(collection):
    text = re.sub(r" #\d+", "", as_text(pedigree_of(collection, "jessie")))
    assert text.splitlines() == [
        "Jessie M'Leod née Gunn  b. 14 March 1864, Dornoch; "
        "d. 5 May 1930, Dornoch, aged 66, Carcinoma of mamma",
        "",
        "Ancestors",
        "├─ father: Angus Gunn  b. 2 May 1835, Dornoch",
        "│  ├─ grandfather: Hector Gunn",
        "│  └─ grandmother: Isabella Sinclair",
        "└─ mother: Euphemia Munro",
        "   ├─ grandfather: Roderick Munro",
        "   └─ grandmother: Christina Polson",
        "",
        "Siblings",
        "├─ brother: Hugh Gunn  b. 9 July 1861, Dornoch",
        "└─ father's wife: Barbara Leith  m. 4 April 1870, Dornoch",
        "   └─ half-sister: Flora Gunn  b. 1 August 1872, Dornoch",
        "",
        "Spouses and descendants",
        "└─ husband: Ewan M'Leod  m. 6 June 1888, Dornoch",
        "   └─ son: Neil M'Leod  b. 3 March 1890, Dornoch",
    ]


def test_generations_reach_as_far_up_and_down_as_asked(collection):
    assert "Angus" not in relations(pedigree_of(collection, "neil", 1))
    assert "Hector" not in relations(pedigree_of(collection, "neil", 2))
    assert relations(pedigree_of(collection, "neil", 3))["Hector"] == "great-grandfather"
    assert "Neil" not in relations(pedigree_of(collection, "angus", 1))
    assert relations(pedigree_of(collection, "angus", 2))["Neil"] == "grandson"


def test_each_couple_has_its_own_marriage_and_its_children_eldest_first(collection):
    pedigree = pedigree_of(collection, "angus", 1)
    names = {relative.person: relative.forename for relative in pedigree.people}
    assert {
        family.marriage.certificate_id: [names[child] for child in family.children]
        for family in pedigree.families
        if family.marriage
    } == {"first": ["Hugh", "Jessie"], "second": ["Flora"], "wed": []}


def test_parents_with_no_sign_of_a_wedding_are_called_partners(resolver):
    [receipt] = resolver.apply([submit(birth("b", "1700", "Tom Reid", "Ben Reid", "Una Orr"))])
    pedigree = queries.pedigree(resolver.collection, receipt.people["mother"])
    assert relations(pedigree) == {"Una": "self", "Tom": "child", "Ben": "partner"}


def test_an_adoptive_father_is_not_an_ancestor(resolver):
    father = person("Ben Reid", relation="adoptive")
    resolver.apply([submit(birth("b", "1700", "Tom Reid", father))])
    pedigree = pedigree_of(resolver.collection, "b")
    tom, ben = pedigree.people
    assert (tom.father, ben.relation, ben.degree) == (None, "adoptive father", None)
    [family] = pedigree.families
    assert (family.partners, family.children, family.adopted) == ([ben.person], [], [tom.person])
    assert "adoptive father: Ben Reid" in as_text(pedigree)


def test_a_stepfather_has_a_stepson_and_the_mother_a_son(resolver):
    father = person("Ben Reid", relation="step")
    tom = person("Tom Orr", sex="M")
    [receipt] = resolver.apply([submit(birth("b", "1700", tom, father, "Una Orr"))])
    of = {role: queries.pedigree(resolver.collection, one) for role, one in receipt.people.items()}
    assert relations(of["father"]) == {"Ben": "self", "Tom": "stepson", "Una": "partner"}
    assert relations(of["child"]) == {"Tom": "self", "Una": "mother", "Ben": "stepfather"}
    assert [family.partners for family in of["child"].families if family.children] == [
        [receipt.people["mother"]]
    ]


def test_an_adoptive_father_stays_so_when_a_later_certificate_calls_him_father(resolver):
    adopted = birth("b", "1700", "Tom Reid", person("Ben Reid", relation="adoptive"))
    died = death("d", "1760", person("Tom Reid", age="60"), "Ben Reid", "Una Orr")
    resolver.apply([submit(adopted), submit(died), judge("j", "b.child", "same", "d.deceased")])
    pedigree = pedigree_of(resolver.collection, "b")
    assert pedigree.people[0].death is not None
    assert pedigree.people[0].father is None
    assert queries.person(resolver.collection, pedigree.people[0].person).father is None
    ben = queries.certificate(resolver.collection, "d").people["father"]
    assert queries.person(resolver.collection, ben).children == []


def test_by_degree_the_text_adds_aunts_and_uncles_with_their_side(collection):
    neil = queries.certificate(collection, "neil").people["child"]
    text = as_text(queries.pedigree(collection, neil, degree=3, condition="breast"))
    assert "maternal uncle: Hugh Gunn" in text
    assert "maternal half-aunt: Flora Gunn" in text
    assert "Carcinoma of mamma  [affected]" in text
    assert "degree 1, maternal: 1 of 1\n" in text


def test_a_relative_comes_with_ages_a_diagnosis_and_citations(collection):
    jessie, angus = pedigree_of(collection, "jessie").people[:2]
    assert (jessie.birth_year, jessie.deceased, jessie.age_at_death) == (1864, True, 66)
    assert jessie.diagnoses == [Diagnosis("breast", None, "death-certificate")]
    assert [one.certificate_id for one in jessie.citations] == ["jessie", "wed", "died"]
    assert (angus.deceased, angus.alive_at.year) == (False, 1871)


@pytest.mark.parametrize(("event", "twins"), [(None, True), ("baptism", False)])
def test_children_born_on_one_day_are_twins_but_not_those_baptised_on_one(resolver, event, twins):
    parents = {"father": "Ivor Tulloch", "mother": "Una Orr", "wed": "1 May 1798", "event": event}
    names = ("Gavin", "Phoebe")
    resolver.apply([submit(birth(one, "3 May 1800", f"{one} Tulloch", **parents)) for one in names])
    people = pedigree_of(resolver.collection, "Gavin").people
    groups = [one.twin_group for one in people if one.forename in names]
    assert groups == [people[0].person if twins else None] * 2


def test_a_weak_link_shows_on_whoever_lies_beyond_it_and_on_nobody_else(collection):
    jessie = collection.people.find(queries.certificate(collection, "jessie").people["child"])
    neils = queries.certificate(collection, "neil").people
    as_mother = collection.register.entry("neil").mentions["mother"]
    for link in jessie.links:
        link.score = 120 if as_mother in (link.left, link.right) else 900
    pedigree = pedigree_of(collection, "neil")
    doubted = [one for one in pedigree.people if one.weakest_link and one.weakest_link.is_doubtful]
    assert [one.forename for one in doubted] == ["Jessie", "Angus", "Euphemia"]
    link = doubted[1].weakest_link
    assert (link.person, link.probability) == (jessie.id, 0.7685)
    assert "neil" in link.certificates
    assert [child for family in pedigree.families for child in family.doubtful] == [neils["child"]]
    assert "[doubtful link, 77%]" in as_text(pedigree)
    assert not pedigree_of(collection, "jessie").people[1].weakest_link.is_doubtful


def test_a_weakly_linked_death_does_not_put_the_relative_in_doubt(collection):
    died = collection.register.entry("died").mentions["deceased"]
    for link in collection.people.holder(died).links:
        link.score = 120 if died in (link.left, link.right) else 900
    [mother] = [one for one in pedigree_of(collection, "neil").people if one.relation == "mother"]
    assert mother.death_link.is_doubtful
    assert not mother.weakest_link.is_doubtful


def test_a_pedigree_over_the_limit_keeps_the_nearest_and_says_so(collection, monkeypatch):
    monkeypatch.setattr(extract, "MAX_PEOPLE", 4)
    pedigree = pedigree_of(collection, "jessie")
    assert list(relations(pedigree).values()) == ["self", "father", "mother", "son"]
    assert "Only the nearest 4 people" in as_text(pedigree)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"generations": 0}, "`generations` must"),
        ({"generations": 13}, "`generations` must"),
        ({"degree": 0}, "`degree` must"),
        ({"degree": 13}, "`degree` must"),
        ({"generations": 2, "degree": 2}, "not both"),
        ({"condition": " , ?"}, "`condition` needs"),
        ({"condition": "x" * 201}, "`condition` may"),
    ],
)
def test_a_question_that_makes_no_sense_is_refused(collection, asked, cause):
    with pytest.raises(InvalidInputError, match=cause):
        queries.pedigree(collection, 1, **asked)


def test_in_a_noisy_population_the_text_shows_everyone_in_the_graph(tmp_path):
    with Resolver(tmp_path) as resolver:
        resolver.apply([Submit(one.json) for one in simulate(800, region_size=800, noise=0.1)])
        for someone in list(resolver.collection.persons())[::4]:
            pedigree = queries.pedigree(resolver.collection, someone.id, 4)
            ids = [relative.person for relative in pedigree.people]
            named = {one for f in pedigree.families for one in (*f.partners, *f.children)}
            shown = set(map(int, re.findall(r" #(\d+)", as_text(pedigree))))
            assert len(ids) == len(set(ids))
            assert set(ids) == named | {someone.id} == shown
