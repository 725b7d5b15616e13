import io

import pytest

from snaps_rt.sheets.mapping import Mapping
from snaps_rt.sheets.records import read_records
from tests.sheets.reading import Read

TOP = "place,child_forename,child_surname,father\nTain,Ann,Ross,Ian Ross\n"


def surnames(read):
    return [people["child"].get("surname") for people in read.column("people")]


@pytest.mark.parametrize("mark", ["Ditto", "ditto.", "do.", "do", "Do", "-do-", '"', '""""', "〃"])
def test_a_sheet_with_ditto_marks_gives_the_ids_and_people_of_one_written_out(mark):
    rows = "{0},Jo,Orr,Al Orr\n{0},Una,{1},{2}\nNigg,Di,{1},Al Orr\n{3},Bo,Gunn,Al Orr\n"
    clean = Read(TOP + rows.format("Tain", "Orr", "Al Orr", "Nigg"))
    read = Read(TOP + rows.format(*[mark] * 4))
    for field in ("id", "place", "people"):
        assert read.column(field) == clean.column(field)
    assert read.column("extra")[1] == {"place as typed": mark[0] if '"' in mark else mark}
    assert "6 ditto marks" in read.notes


@pytest.mark.parametrize(
    "rows",
    [
        '",Jo,",Al Ross',
        'Tain,Jo,","',
        'Tain,Jo,",Al Ross\n",Di,Ross,Al Ross',
        'Tain,Jo,","Ross, Al"',
    ],
)
def test_bare_marks_join_neither_rows_nor_cells(rows):
    read = Read(TOP + rows)
    assert (surnames(read), read.problems) == (["Ross"] * (2 + rows.count("\n")), {})


@pytest.mark.parametrize(
    "rows",
    [
        "Tain,Jo,,\nTain,Di,do.,",
        "Tain,Jo,Mary,Orr,Al Orr\nTain,Di,do.,",
        "Tain,Jo,Orr,Al Orr\nTain,Di,Orr,Hugh do.",
    ],
)
def test_a_mark_with_no_sure_meaning_refuses_its_row(rows):
    assert "ditto mark" in Read(TOP + rows).problems[4]


def test_a_mark_copies_neither_the_header_nor_another_mark():
    assert list(Read("id,child\n1,Ditto\n2,Ditto\n").problems) == [2, 3]


def test_a_mark_reaches_past_a_new_page():
    assert surnames(Read(f"{TOP}\n{TOP.splitlines()[0]}\nTain,Jo,do.,\n")) == ["Ross", "Ross"]


def test_do_is_a_surname_in_a_sheet_that_does_not_use_it_as_a_mark():
    read = Read(TOP + "Tain,Anh,Do,Minh Do\n")
    assert (surnames(read), "write 'Do.'" in read.notes) == (["Ross", "Do"], True)


def test_a_mapping_may_call_a_mark_blank():
    assert surnames(Read(TOP + "Tain,Jo,Ditto,\n", Mapping(blanks=["ditto"]))) == ["Ross", None]


@pytest.mark.parametrize("name", ["Dodo", "Dod", "''"])
def test_what_only_looks_like_marks_is_not_copied_over(name):
    assert surnames(Read(f"{TOP}Tain,Jo,{name},\n")) == ["Ross", name]


def test_a_plain_table_still_refuses_a_bare_mark():
    stream = io.BufferedReader(io.BytesIO(b'id,name,place\n1,Ann,Tain\n2,",Nigg\n'))
    assert [bool(each.problem) for each in read_records(stream, "id", [], None)] == [False, True]
