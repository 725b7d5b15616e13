"""The geometry shows the graph's couples and children, and nothing else."""

import pytest

from snaps_rt.pedigree.drawing.layout import lay_out
from tests.pedigree.drawn_families import family, pedigree_of, random_pedigree, relative
from tests.pedigree.drawn_reading import (
    collisions,
    families_drawn,
    families_given,
    unmarked_crossings,
)

COUSINS = [family([11, 12], [3, 6]), family([3, 4], [7]), family([5, 6], [8])]
HARD_CASES = {
    "three wives": [family([1, 2], [11, 12]), family([1, 4], [13]), family([1, 6], [14, 15])],
    "four wives": [family([1, wife], [wife + 10]) for wife in (2, 4, 6, 8)],
    "a chain of remarriages": [family([one, one + 1], [one + 10]) for one in range(1, 6)],
    "a third marriage for both": [family(two) for two in ([1, 4], [1, 6], [3, 2], [5, 2], [1, 2])],
    "two brothers and two sisters": [
        *(family([11, 12], [3, 5]), family([13, 14], [4, 6])),
        *(family([3, 4], [1]), family([5, 6], [2])),
    ],
    "cousins": [*COUSINS, family([7, 8], [1], related=True)],
    "uncle and niece": [*COUSINS, family([3, 8], [1], related=True)],
    "an unknown father": [family([2], [1, 4]), family([2, 3], [5])],
    "adoption by an aunt": [*COUSINS[:2], family([5, 6], [8], adopted=[7])],
}
REPEATS = {
    "father and daughter": [family([1, 2], [4]), family([1, 4], [5])],
    "five wives": [family([1, wife], [wife + 11]) for wife in (2, 4, 6, 8, 10)],
    "a ring of marriages": [family(pair) for pair in ([1, 2], [2, 3], [3, 4], [4, 1])],
    "their own ancestor": [family([1, 2], [3]), family([3, 4], [1])],
    "four sets of parents": [family([one], adopted=[1]) for one in (2, 4, 6, 8)],
}


def checked(pedigree):
    layout = lay_out(pedigree)
    assert families_drawn(layout) == families_given(pedigree)
    assert {one.person for one in layout.symbols} == {one.person for one in pedigree.people}
    assert collisions(layout) == []
    assert unmarked_crossings(layout) == []
    return layout


def places(layout):
    return {symbol.person: symbol.x for symbol in layout.symbols}


def crossings(layout):
    return sum(len(line.hops) for line in layout.lines)


@pytest.mark.parametrize("loops", [0, 0.15, 0.6])
def test_random_families_are_drawn_exactly_and_without_overlap(loops):
    for seed in range(60):
        layout = checked(random_pedigree(seed, 1 + seed, loops))
        people = [symbol.person for symbol in layout.symbols]
        assert all(one.repeated == (people.count(one.person) > 1) for one in layout.symbols)


@pytest.mark.parametrize("case", HARD_CASES)
def test_hard_cases_repeat_nobody(case):
    pedigree = pedigree_of(*HARD_CASES[case])
    assert len(checked(pedigree).symbols) == len(pedigree.people)


@pytest.mark.parametrize("case", REPEATS)
def test_someone_who_must_be_repeated_is_marked_and_keeps_one_number(case):
    pedigree = pedigree_of(*REPEATS[case])
    layout = checked(pedigree)
    first, second = (symbol for symbol in layout.symbols if symbol.repeated)
    assert len(layout.symbols) == len(pedigree.people) + 1
    assert (first.person, first.number) == (second.person, second.number)
    assert "drawn 2 times" in [line.words for line in second.label]


def test_someone_repeated_is_numbered_in_the_generation_of_their_birth():
    layout = lay_out(pedigree_of(*REPEATS["father and daughter"]))
    assert [one.number[:3] for one in layout.symbols if one.person == 4] == ["II-", "II-"]


def test_the_eldest_is_on_the_left_whoever_the_proband_is():
    born = [8, 5, 1, 6, 3]
    x = places(checked(pedigree_of(family([11, 12], born), family([1, 2], [20]), family([6, 7]))))
    assert sorted(born, key=x.get) == born


def test_parents_are_centred_over_their_children_with_the_man_on_the_left():
    x = places(checked(pedigree_of(family([2, 1], [3, 4, 5, 6, 7]))))
    assert x[1] < x[2]
    assert (x[1] + x[2]) / 2 == pytest.approx(x[5], abs=1)


def test_both_sides_of_a_family_meet_without_a_crossing():
    sides = family([11, 12], [3, 5, 7]), family([13, 14], [6, 8, 4])
    cousins = family([5, 20], [21, 22]), family([23, 8], [24])
    layout = checked(pedigree_of(*sides, *cousins, family([3, 4], [1, 2])))
    assert crossings(layout) == 0


def test_a_full_tree_of_ancestors_has_no_crossing_and_no_wasted_width():
    layout = checked(pedigree_of(*(family([2 * n + 1, 2 * n], [n]) for n in range(1, 16))))
    assert crossings(layout) == 0
    assert layout.width < 16 * 115
    assert [numeral for numeral, _ in layout.generations] == ["I", "II", "III", "IV", "V"]


def test_twins_fork_from_one_point_with_their_partners_outside():
    twins = [relative(person, sex, twin_group=3) for person, sex in ((3, "M"), (4, "F"))]
    families = family([1, 2], [3, 4, 5]), family([3, 6]), family([7, 4])
    layout = checked(pedigree_of(*families, people=twins))
    x = places(layout)
    start = {line.points[-1][0]: line.points[0] for line in layout.lines if line.kind == "child"}
    assert start[x[3]] == start[x[4]] != start[x[5]]
    assert x[6] < x[3] < x[4] < x[7]


def test_a_stepchild_is_named_as_such_and_hangs_from_no_step_parent():
    families = family([1, 2], stepchildren=[4]), family([2], [4])
    layout = checked(pedigree_of(*families, people=[relative(4, "F", mother=2)]))
    assert "stepchild of I-1" in " ".join(line.words for line in layout.symbols[-1].label)


def test_a_line_of_a_thousand_generations_does_not_exhaust_the_stack():
    layout = lay_out(pedigree_of(*(family([n + 1], [n]) for n in range(1, 1100))))
    assert layout.symbols[-1].number == "MC-1"
