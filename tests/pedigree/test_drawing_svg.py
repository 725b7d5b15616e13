"""The SVG carries the notation, and keeps transcribed text as text."""

import re
from datetime import date
from xml.etree import ElementTree

import pytest

from snaps_rt.engine import queries
from snaps_rt.pedigree.drawing import draw
from snaps_rt.pedigree.drawing.layout import lay_out
from snaps_rt.pedigree.views import Diagnosis, Event, WeakLink
from tests.pedigree.drawn_families import died, family, pedigree_of, random_pedigree, relative

DOUBT = WeakLink(1, 0.6, ("b1", "d1"))


def parsed(pedigree):
    return ElementTree.fromstring(draw(pedigree))


def person(svg, number):
    return svg.find(f".//*[@data-person='{number}']")


def words(element):
    return " ".join(text.text for text in element.iterfind(".//{*}text"))


def marks(element):
    return {one.get("data-mark") for one in element.iterfind(".//*[@data-mark]")}


def paths(svg, index):
    return list(svg.find(f".//*[@data-family='{index}']"))


def test_a_stored_family_is_drawn_with_names_years_age_and_cause(collection):
    jessie = queries.certificate(collection, "jessie").people["child"]
    symbol = person(parsed(queries.pedigree(collection, jessie)), jessie)
    assert "Jessie Gunn 1864\u20131930 d. aged 66 Carcinoma of mamma" in words(symbol)
    assert marks(symbol) == {"proband", "deceased"}


@pytest.mark.parametrize(("sex", "shape"), [("M", "rect"), ("F", "circle"), (None, "polygon")])
@pytest.mark.parametrize(("affected", "fill"), [(True, "#000"), (False, "#fff")])
def test_the_shape_gives_the_sex_and_is_filled_if_affected(sex, shape, affected, fill):
    svg = parsed(pedigree_of(people=[relative(1, sex, affected=affected)]))
    assert person(svg, 1).find(f".//{{*}}{shape}").get("fill") == fill


@pytest.mark.parametrize(
    ("fields", "label"),
    [
        ({"birth_year": 1850}, "b. c. 1850"),
        ({"death": died(age="5 months"), "age_at_death": 0}, "d. 1930 aged 5 months"),
        ({"death": died(age="0"), "age_at_death": 0}, "d. 1930 under 1 y"),
        ({"death": Event("death", "stillbirth", None, None, None, None, None, "s")}, "SB"),
        ({"death": died(), "death_link": DOUBT}, "d. 1930 death uncertain"),
        ({"alive_at": date(2020, 5, 1), "added_by_hand": True}, "alive in 2020 added by hand"),
        ({"diagnoses": [Diagnosis("breast", 42, "reported")]}, "breast dx 42 (reported)"),
        ({"diagnoses": [Diagnosis("skin", None, "reported")] * 6}, "and 2 more"),
        ({"surname": None, "married_surnames": ["Ross"]}, "Name1 (m. Ross)"),
    ],
)
def test_a_label_says_what_is_known_and_how_well(fields, label):
    assert words(person(parsed(pedigree_of(people=[relative(1, **fields)])), 1)).endswith(label)


def test_only_adoption_is_dashed_and_doubt_is_marked_another_way():
    svg = parsed(pedigree_of(family([1, 2], [3], doubtful=[3]), family([5, 6], [8], adopted=[7])))
    assert [sum("stroke-dasharray" in p.attrib for p in paths(svg, at)) for at in (0, 1)] == [0, 1]
    assert [marks(person(svg, one)) for one in (3, 7, 8)] == [{"doubtful"}, {"adopted"}, set()]


def test_related_partners_have_a_double_line():
    svg = parsed(pedigree_of(family([1, 2], related=True), family([1, 4])))
    assert [path.get("stroke") for path in paths(svg, 0)] == [None, "#fff"]
    assert len(paths(svg, 1)) == 1


def test_the_key_explains_the_marks_in_use_and_no_others():
    affected = [relative(2, affected=True)]
    pedigree = pedigree_of(family([1, 2], related=True), people=affected, condition="gout")
    key = words(parsed(pedigree).find(".//*[@data-part='key']"))
    assert all(entry in key for entry in ("Proband: I-1", "Affected: gout", "related by blood"))
    assert not any(entry in key for entry in ("Twins", "Adopted", "left out"))


def test_the_paths_written_are_the_lines_laid_out():
    pedigree = random_pedigree(3, 60, loops=0.6)
    layout, svg = lay_out(pedigree), parsed(pedigree)
    assert any(line.hops for line in layout.lines)
    for line in layout.lines:
        written = [
            ([(int(x), int(y)) for x, y in re.findall(r"[ML](\d+) (\d+)", d)], d.count("a"))
            for d in (path.get("d") for path in paths(svg, line.family))
        ]
        assert (line.points, len(line.hops)) in written
    places = [one.get("transform") for one in svg.iterfind(".//*[@data-person]")]
    assert places == [f"translate({one.x} {one.y})" for one in layout.symbols]


def test_transcribed_text_stays_text_and_nothing_needs_a_looser_policy():
    text = '</text><script a="b">&\x00\uffff\ud800\n'
    one = relative(1, forename=text, death=died(cause=text), affected=True)
    svg = parsed(pedigree_of(people=[one], condition=text))
    assert '</text><script a="b">&' in person(svg, 1).find("{*}title").text
    tags = {element.tag.split("}")[1] for element in svg.iter()}
    assert tags == {"svg", "title", "g", "text", "path", "rect", "circle", "polygon"}
    assert not any("style" in element.attrib for element in svg.iter())


def test_long_text_is_shortened_and_kept_whole_in_the_title():
    cause = "Carcinoma of mamma, " * 30
    symbol = person(parsed(pedigree_of(people=[relative(1, death=died(cause=cause))])), 1)
    assert words(symbol).endswith("…")
    assert cause in symbol.find("{*}title").text
