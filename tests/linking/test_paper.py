"""The techniques of the SNAPS paper: its equations, REF's measures, and the ablation switches."""

from itertools import combinations

import pytest

from snaps_rt.commands import Settings, Submit
from snaps_rt.engine.explain import why
from snaps_rt.linking import paper
from snaps_rt.linking.refining import dense_parts
from snaps_rt.simulate import simulate
from tests.builders import birth
from tests.engine.office import Office

SWITCHES = [name for name in Settings.__struct_fields__ if getattr(Settings(), name) is True]


def test_the_equations_give_the_papers_worked_example():
    atomic = paper.atomic_similarity(must=1.0, core=0.9, extra=0.9)
    disambiguation = paper.disambiguation_similarity(45, 12, records=100)
    assert atomic == pytest.approx(0.95)
    assert disambiguation == pytest.approx(0.12, abs=0.005)
    assert paper.similarity(atomic, disambiguation) == pytest.approx(0.619, abs=0.001)


def test_a_category_with_nothing_to_compare_is_left_out_of_the_mean():
    assert paper.atomic_similarity(1.0, 0.6, None) == pytest.approx(0.85)


def test_the_papers_scorer_links_by_similarity_alone(tmp_path):
    with Office(tmp_path, settings=Settings(scorer="paper")) as office:
        office.apply(
            birth("b1", "1861-03-14", "John Tayler", "Donald Tayler", "Mary Ross"),
            birth("b2", "1863-05-01", "Kate Taylor", "Donald Taylor", "Mary Ross"),
            birth("b3", "1865-05-01", "Jane Taylor", "Hugh Taylor", "Ann Gunn"),
        )
        assert office.who("b1.father") == office.who("b2.father") != office.who("b3.father")
        [link] = why(office.collection, office.who("b1.father")).links
        assert list(link.evidence) == ["similarity"]


def parts(size, edges):
    graph = [set() for _ in range(size)]
    for one, other in edges:
        graph[one].add(other)
        graph[other].add(one)
    labels = dense_parts(graph)
    return sorted([n for n in range(size) if labels[n] == label] for label in set(labels))


TWO_CLIQUES = [*combinations(range(4), 2), *combinations(range(4, 8), 2)]


def test_ref_cuts_a_bridge_between_two_dense_parts():
    assert parts(8, [*TWO_CLIQUES, (3, 4)]) == [[0, 1, 2, 3], [4, 5, 6, 7]]


def test_ref_keeps_dense_parts_that_are_joined_twice():
    assert parts(8, [*TWO_CLIQUES, (3, 4), (0, 7)]) == [list(range(8))]


def test_ref_keeps_the_bridges_of_a_small_graph():
    assert parts(3, [(0, 1), (1, 2)]) == [[0, 1, 2]]


def test_ref_thins_a_sparse_ring_though_it_has_no_bridge():
    found = parts(12, [(n, (n + 1) % 12) for n in range(12)])
    assert max(map(len, found)) == 6  # the longest chain whose density reaches 0.3


@pytest.fixture(scope="module")
def linked(tmp_path_factory):
    commands = [Submit(record.json) for record in simulate(900, seed=3, noise=0.3)]

    def link(**switches):
        with Office(tmp_path_factory.mktemp("store"), settings=Settings(**switches)) as office:
            office.apply(*commands)
            return [person.links for person in office.collection.persons()]

    return link


@pytest.fixture(scope="module")
def usual(linked):
    return linked()


@pytest.mark.parametrize("switch", SWITCHES)
def test_each_ablation_switch_changes_the_links(linked, usual, switch):
    changed = linked(**{switch: False}) != usual
    assert changed
