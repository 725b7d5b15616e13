import pytest

from snaps_rt.engine import queries
from snaps_rt.pedigree import kinship as kinship_module
from snaps_rt.pedigree.extract import extract
from snaps_rt.pedigree.kinship import kinship
from snaps_rt.pedigree.relations import blood_relation
from snaps_rt.pedigree.text import kinship_text
from snaps_rt.pedigree.views import Scope
from tests.pedigree.graphs import Tree, village


@pytest.fixture
def clan():
    tree = Tree()
    grandparents = tree.couple()
    father, mother = tree.add("M"), tree.add("F", *grandparents)
    aunt, her_husband = tree.add("F", *grandparents), tree.add("M")
    sister = tree.add("F", father, mother)
    ids = {
        "me": tree.add("F", father, mother),
        "aunt": aunt,
        "her husband": her_husband,
        "sister": sister,
        "cousin": tree.add("M", her_husband, aunt),
        "niece": tree.add("F", 0, sister),
        "half": tree.add("M", father, tree.add("F")),
        "perhaps half": tree.add("M", 0, mother),
        "stranger": tree.add("M"),
    }
    return tree, ids


def standing(pedigree, person):
    found = [one for one in pedigree.people if one.person == person]
    return (found[0].relation, found[0].side, found[0].degree) if found else None


@pytest.mark.parametrize(
    ("who", "expected"),
    [
        ("sister", ("sister", "both", 1)),
        ("aunt", ("aunt", "maternal", 2)),
        ("niece", ("niece", "both", 2)),
        ("half", ("half-brother", "paternal", 2)),
        ("perhaps half", ("brother or half-brother", "maternal", 2)),
        ("cousin", ("first cousin", "maternal", 3)),
        ("her husband", ("aunt's husband", "none", None)),
    ],
)
def test_each_relative_has_a_relation_a_side_and_a_degree(clan, who, expected):
    tree, ids = clan
    assert standing(tree.pedigree(ids["me"]), ids[who]) == expected
    found = kinship(tree, ids["me"], ids[who])
    assert (found.relation, found.side, found.degree) == expected


def test_a_degree_stops_short_of_farther_relatives_and_their_other_parents(clan):
    tree, ids = clan
    shown = {one.person for one in tree.pedigree(ids["me"], degree=2).people}
    assert ids["aunt"] in shown
    assert shown.isdisjoint({ids["cousin"], ids["her husband"]})


@pytest.mark.parametrize(
    ("ups", "downs", "blood", "words"),
    [
        (4, 1, "full", "great-great-aunt"),
        (1, 3, "half", "half-great-niece"),
        (2, 3, "full", "first cousin once removed"),
        (6, 3, "half", "half second cousin 3 times removed"),
        (12, 12, "full", "11th cousin"),
    ],
)
def test_distant_relatives_have_their_usual_names(ups, downs, blood, words):
    assert blood_relation(ups, downs, blood, "F") == words


def test_double_cousins_are_of_both_sides_and_as_partners_are_marked_related():
    tree = Tree()
    gunns, rosses = tree.couple(), tree.couple()
    one = tree.add("M", tree.add("M", *gunns), tree.add("F", *rosses))
    other = tree.add("F", tree.add("M", *gunns), tree.add("F", *rosses))
    tree.marry(one, other)
    pedigree = tree.pedigree(one)
    assert standing(pedigree, other) == ("first cousin", "both", 3)
    assert [family.partners for family in pedigree.families if family.related] == [[one, other]]


def climbs(tree, line):
    yield line
    for parent in filter(None, tree.parents(line[-1])):
        yield from climbs(tree, [*line, parent])


def degree_by_listing_paths(tree, one, other):
    degrees = []
    for up in climbs(tree, [one]):
        for down in climbs(tree, [other]):
            if up[-1] == down[-1] and len(set(up) & set(down)) == 1:
                forks = len(up) > 1 and len(down) > 1
                is_full = forks and tree.parents(up[-2]) == tree.parents(down[-2])
                degrees.append(len(up) + len(down) - 2 - is_full)
    return min(degrees, default=None)


@pytest.mark.parametrize("seed", range(12))
def test_degrees_are_those_found_by_listing_every_path(seed):
    tree = village(seed)
    me = 31 + seed
    degrees = {person: degree_by_listing_paths(tree, me, person) for person in tree.people}
    people = tree.pedigree(me, degree=4).people
    assert {one.person: one.degree for one in people if one.degree is not None} == {
        person: degree for person, degree in degrees.items() if degree is not None and degree <= 4
    }
    assert {person: kinship(tree, me, person).degree for person in tree.people} == degrees


@pytest.mark.parametrize("scope", [Scope(generations=3), Scope(degree=3)])
@pytest.mark.parametrize("seed", range(8))
def test_each_child_is_in_one_family_which_is_that_of_their_parents(seed, scope):
    pedigree = extract(village(seed), 25, scope)
    placed = [(child, family.partners) for family in pedigree.families for child in family.children]
    assert sorted(placed) == sorted(
        (one.person, parents)
        for one in pedigree.people
        if (parents := [parent for parent in (one.father, one.mother) if parent])
    )


def test_heavy_intermarriage_costs_a_few_reads_for_each_person(monkeypatch):
    tree = village(1, generations=13, size=12, unknown=0)
    reads, children = [], tree.children
    monkeypatch.setattr(tree, "children", lambda person: reads.append(person) or children(person))
    assert len(tree.pedigree(len(tree.people), degree=12).people) > 100
    kinship(tree, len(tree.people), 13)
    assert len(reads) <= 5 * len(tree.people)


def test_a_path_through_an_adoption_is_not_one_of_blood(clan):
    tree, ids = clan
    tree.foster(ids["aunt"], ids["stranger"], "adoptive")
    found = kinship(tree, ids["me"], ids["stranger"])
    assert (found.relation, found.degree) == ("aunt's adopted son", None)
    ties = [step.tie for step in found.path]
    assert ties == ["self", "mother", "father", "daughter", "adopted son"]
    assert kinship(tree, ids["stranger"], ids["me"]).relation == "adoptive mother's niece"


def test_a_path_does_not_pass_through_a_child_who_is_anothers(clan, monkeypatch):
    tree, ids = clan
    me, stranger = ids["me"], ids["stranger"]
    tree.marry(stranger, ids["aunt"])

    def named_children(person):
        return tree.children(person) + [stranger] * (person == me)

    monkeypatch.setattr(tree, "named_children", named_children)
    assert kinship(tree, me, stranger).relation == "aunt's husband"


def test_a_search_does_not_read_the_children_whom_it_only_passes(collection, monkeypatch):
    people = queries.certificate(collection, "second").people
    hugh = queries.certificate(collection, "hugh").people["child"]
    read, require = set(), collection.people.persons.require
    monkeypatch.setattr(
        collection.people.persons, "require", lambda key: read.add(key) or require(key)
    )
    assert queries.kinship(collection, people["groom"], people["bride"]).relation == "wife"
    assert hugh not in read


def test_no_tie_is_told_apart_from_a_search_given_up(clan, monkeypatch):
    tree, ids = clan
    found = kinship(tree, ids["me"], ids["stranger"])
    assert (found.relation, found.path, found.truncated) == (None, [], False)
    monkeypatch.setattr(kinship_module, "MAX_VISITED", 3)
    found = kinship(tree, ids["me"], ids["her husband"])
    assert (found.relation, found.truncated) == (None, True)
    assert "nearer connections" in kinship_text(found)
