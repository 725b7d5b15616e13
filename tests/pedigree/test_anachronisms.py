import pytest

from snaps_rt.pedigree.formats import render
from snaps_rt.pedigree.kinship import kinship
from snaps_rt.pedigree.text import kinship_text
from snaps_rt.pedigree.views import Event
from tests.pedigree.graphs import Tree


def life(born=None, died=None, about=None):
    def event(kind, year):
        return year and Event(kind, None, str(year), year, None, None, None, "c")

    return {
        "birth": event("birth", born),
        "death": event("death", died),
        "birth_year": born or about,
    }


def family(child, parent, role):
    tree = Tree()
    elder = tree.add("M" if role == "father" else "F", **parent)
    return tree, elder, tree.add("M", **{role: elder}, **child)


@pytest.mark.parametrize(
    ("child", "parent", "role", "flag"),
    [
        (life(died=1846), life(1858), "mother", "died before their mother was born"),
        (life(1867), life(1858), "father", "born before their father was 10"),
        (life(1919), life(1858), "mother", "born after their mother was 60"),
        (life(1891), life(died=1890), "mother", "born after their mother died"),
        (life(1892), life(died=1890), "father", "born after their father died"),
        (life(1891), life(died=1890), "father", None),
        (life(1890), life(1858, 1890), "mother", None),
        (life(1930), life(1858), "father", None),
        (life(about=1893), life(died=1890), "mother", None),
        (life(1867), life(about=1858), "mother", None),
        (life(), life(), "mother", None),
    ],
)
def test_a_tie_is_impossible_only_if_no_rough_date_excuses_it(child, parent, role, flag):
    tree, elder, younger = family(child, parent, role)
    pedigree = tree.pedigree(elder)
    assert [one.impossible for one in pedigree.people] == [None, flag]
    assert pedigree.families[0].doubtful == [younger] * bool(flag)
    for ends in ((elder, younger), (younger, elder)):
        assert kinship(tree, *ends).path[-1].impossible == flag


def test_every_format_flags_an_impossible_tie():
    tree, mother, son = family(life(1846, 1846), life(1858), "mother")
    pedigree = tree.pedigree(mother)
    marks = dict.fromkeys(("text", "json", "report"), "died before their mother was born")
    marks |= {"svg": 'data-mark="doubtful"', "gedcom": "challenged", "csv": "dates rule out"}
    marks |= dict.fromkeys(("ped", "canrisk"), "parent is doubtful")
    assert [form for form, mark in marks.items() if mark not in str(render(pedigree, form))] == []
    assert "[impossible: " in kinship_text(kinship(tree, mother, son))
