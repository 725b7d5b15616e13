import csv
import io
import re
import shutil
import subprocess
from datetime import date

import gedcom7
import pytest
from ged4py import GedcomReader

from snaps_rt.commands import Submit
from snaps_rt.engine import queries, whole_tree
from snaps_rt.engine.resolver import Resolver
from snaps_rt.pedigree.formats import render
from snaps_rt.pedigree.views import Diagnosis, Event
from snaps_rt.simulate import simulate
from tests.pedigree.graphs import Tree, village

HOSTILE = "=@I1@ <b>/x/\t\r\n0 @I9@ INDI\u2028"
GEDCOMS = ("gedcom", "gedcom7")


def records(text, form):
    """Each record by its pointer, as (tag, value, children), read by another's program."""

    def old(record):
        return record.tag, record.value, [old(each) for each in record.sub_records]

    def new(record):
        return record.tag, record.pointer or record.text, [new(each) for each in record.children]

    if form == "gedcom7":
        loaded = gedcom7.loads(text)
        assert gedcom7.validate(loaded) == []
        found = [(record.xref, new(record)) for record in loaded]
    else:
        with GedcomReader(io.BytesIO(text.encode())) as reader:
            found = [(record.xref_id, old(record)) for record in reader.records0()]
    pointed = [(pointer, record) for pointer, record in found if pointer]
    assert len(pointed) == len(dict(pointed))
    return dict(pointed)


def under(record, *tags):
    found = [child for child in record[2] if child[0] == tags[0]]
    return [last for child in found for last in under(child, *tags[1:])] if tags[1:] else found


def values(record, *tags):
    return [child[1] for child in under(record, *tags)]


def parents_in(text, form):
    """Each person's father and mother by birth. Every link must be written from both ends."""
    found = records(text, form)
    people = {pointer: record for pointer, record in found.items() if record[0] == "INDI"}
    families = {pointer: record for pointer, record in found.items() if record[0] == "FAM"}
    for own, theirs in (("FAMC", ["CHIL"]), ("FAMS", ["HUSB", "WIFE"])):
        assert sorted(
            (person, family) for person, record in people.items() for family in values(record, own)
        ) == sorted(
            (person, family)
            for family, record in families.items()
            for tag in theirs
            for person in values(record, tag)
        )
    parents = {int(pointer[2:-1]): (0, 0) for pointer in people}
    for pointer, record in people.items():
        for link in under(record, "FAMC"):
            if values(link, "PEDI")[0].lower() == "birth":
                couple = (values(families[link[1]], tag) or ["@I0@"] for tag in ("HUSB", "WIFE"))
                parents[int(pointer[2:-1])] = tuple(int(one[2:-1]) for [one] in couple)
    return parents


def parents_of(pedigree):
    return {one.person: (one.father or 0, one.mother or 0) for one in pedigree.people}


def fostering_village(seed):
    tree = village(seed)
    adopters = tree.couple()
    tree.marry(*adopters)
    for adopter in adopters:
        tree.foster(adopter, 31, "adoptive")
    tree.foster(tree.add("M"), 31, "step")
    return tree


@pytest.mark.parametrize("form", GEDCOMS)
@pytest.mark.parametrize("seed", range(4))
def test_gedcom_reads_back_as_the_same_graph_with_fostering_kept_apart(seed, form):
    pedigree = fostering_village(seed).pedigree(31, degree=4)
    text = render(pedigree, form).text
    assert parents_in(text, form) == parents_of(pedigree)
    child = records(text, form)["@I31@"]
    assert "adopted" in [value.lower() for value in values(child, "FAMC", "PEDI")]
    assert values(child, "ASSO") == ["@I53@"]


@pytest.mark.parametrize("form", GEDCOMS)
def test_gedcom_cites_the_certificate_for_each_event(collection, form):
    jessie = queries.certificate(collection, "jessie").people["child"]
    found = records(render(queries.pedigree(collection, jessie), form).text, form)
    person = found[f"@I{jessie}@"]
    [family] = values(person, "FAMS")
    assert values(person, "DEAT", "CAUS") == ["Carcinoma of mamma"]
    assert values(person, "BIRT", "SOUR", "PAGE") == ["jessie"]
    assert values(found[family], "MARR", "SOUR", "PAGE") == ["wed"]
    assert found[values(person, "BIRT", "SOUR")[0]][0] == "SOUR"


@pytest.mark.parametrize(
    ("written", "old", "new"),
    [
        ("1868-03-14", "2 DATE 14 MAR 1868\n2 SOUR", "2 DATE 14 MAR 1868\n2 SOUR"),
        ("1868", "2 DATE 1868\n2 SOUR", "2 DATE 1868\n2 SOUR"),
        ("March 1868", "2 DATE MAR 1868\n", "2 DATE MAR 1868\n"),
        ("186w", "AND 31 DEC 1869\n2 NOTE Date as written: 186w", "31 DEC 1869\n3 PHRASE 186w"),
        ("Whitsun", "1 BIRT\n2 NOTE Date as written: Whitsun", "2 DATE\n3 PHRASE Whitsun"),
    ],
)
def test_a_gedcom_date_is_no_more_exact_than_what_was_written(written, old, new):
    tree = Tree()
    tree.add("F", birth=Event("birth", None, written, None, None, None, None, "b"))
    for form, expected in zip(GEDCOMS, (old, new), strict=True):
        text = render(tree.pedigree(1), form).text
        assert expected in text
        assert parents_in(text, form) == {1: (0, 0)}


def hostile_pedigree(text=HOSTILE):
    tree = Tree()
    death = Event("death", None, text, None, text, text, text, text)
    diagnoses = [Diagnosis(text, 40, "reported")]
    tree.add("F", forename=text, surname=text, death=death, diagnoses=diagnoses)
    return tree.pedigree(1)


@pytest.mark.parametrize("form", GEDCOMS)
@pytest.mark.parametrize("text", [HOSTILE, "@I1@"])
def test_transcribed_text_makes_no_gedcom_line_or_pointer(form, text):
    written = render(hostile_pedigree(text), form).text
    assert parents_in(written, form) == {1: (0, 0)}
    assert not re.search("[\t\r\u2028]|(?:CAUS|PLAC|PAGE|NAME) @[^@]", written)
    assert re.search("1 NAME .*", written.split("INDI", 1)[1])[0].count("/") == 2


def test_a_long_text_is_parted_for_gedcom_5_and_joins_up_again():
    cause = "Рак желудка и " * 60 + "end"
    text = render(hostile_pedigree(cause), "gedcom").text
    assert max(len(line.encode()) for line in text.splitlines()) < 255
    assert not re.search(" \n|CONC  ", text)
    assert values(records(text, "gedcom")["@I1@"], "DEAT", "CAUS") == [cause]


def test_transcribed_text_makes_no_row_or_formula_in_the_table():
    text = render(hostile_pedigree(), "csv").text
    [row] = csv.DictReader(io.StringIO(text))
    assert len(text.splitlines()) == 2
    assert row["cause_of_death"].startswith("'=@I1@ <b>")
    assert not any(cell.startswith("=") for cell in row.values())


@pytest.mark.skipif(not shutil.which("plink1.9"), reason="needs Debian's plink1.9")
def test_plink_reads_ped_back_as_the_same_graph(tmp_path):
    tree = fostering_village(1)
    tree.people[31].diagnoses = [Diagnosis("breast", 40, "reported")]
    pedigree = tree.pedigree(31, degree=4, condition="breast")
    # PLINK wants a genotype, so each row is given one.
    (tmp_path / "in.ped").write_text(render(pedigree, "ped").text.replace("\n", "\tA\tC\n"))
    (tmp_path / "in.map").write_text("1 marker 0 1\n")
    command = "plink1.9 --file in --make-bed --allow-no-sex --memory 64 --out out"
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True, timeout=30)
    rows = [line.split()[1:] for line in (tmp_path / "out.fam").read_text().splitlines()]
    assert {int(row[0]): (int(row[1]), int(row[2])) for row in rows} == parents_of(pedigree)
    assert [row[3] for row in rows] == [
        {"M": "1", "F": "2"}.get(p.sex, "0") for p in pedigree.people
    ]
    assert [row[4] for row in rows] == ["2"] + ["-9"] * (len(rows) - 1)


def test_a_whole_store_reads_back_as_the_same_graph_across_batches(tmp_path, monkeypatch):
    monkeypatch.setattr(whole_tree, "BATCH", 37)
    with Resolver(tmp_path) as resolver:
        resolver.apply([Submit(one.json) for one in simulate(250, region_size=250, noise=0.1)])
        collection = resolver.collection
        people = collection.people
        expected = {
            one.id: tuple(
                each.id if each else 0 for each in (people.father(one), people.mother(one))
            )
            for one in collection.persons()
        }
        for form, version in zip(GEDCOMS, ("5.5.1", "7.0"), strict=True):
            text = "".join(whole_tree.gedcom(collection, version, date(2025, 1, 1)))
            assert parents_in(text, form) == expected
        rows = whole_tree.persons(collection)
        assert {row[0]: (row[5] or 0, row[6] or 0) for row in rows} == expected
