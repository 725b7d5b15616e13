import re

import pytest

from snaps_rt.commands import Submit
from snaps_rt.engine import queries
from snaps_rt.engine.resolver import Resolver
from snaps_rt.errors import InvalidInputError
from snaps_rt.pedigree import extract
from snaps_rt.pedigree.text import as_text
from snaps_rt.simulate import simulate
from tests.builders import birth, person, submit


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
    assert "No relatives are known" in as_text(pedigree_of(resolver.collection, "b"))


def test_a_pedigree_over_the_limit_keeps_the_nearest_and_says_so(collection, monkeypatch):
    monkeypatch.setattr(extract, "MAX_PEOPLE", 4)
    pedigree = pedigree_of(collection, "jessie")
    assert list(relations(pedigree).values()) == ["self", "father", "mother", "brother"]
    assert "Only the nearest 4 people" in as_text(pedigree)


@pytest.mark.parametrize("generations", [0, 13])
def test_generations_are_limited(collection, generations):
    with pytest.raises(InvalidInputError, match="`generations`"):
        pedigree_of(collection, "jessie", generations)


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
