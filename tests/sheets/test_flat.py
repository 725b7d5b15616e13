import csv
import datetime
import gzip
import io
import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snaps_rt.certificates.schema import parse
from snaps_rt.errors import InvalidInputError
from snaps_rt.sheets.full_names import split_name
from snaps_rt.sheets.mapping import Mapping
from tests.sheets.reading import Read

HEADER = (
    "id kind date child_forename father_forename deceased_forename deceased_age father_deceased"
)
ROWS = [
    HEADER.split(),
    ["1", "birth", "1901-03-14", "Zoë", "René, junr", "", "", ""],
    ["2", "death", "1902-12-24", "", 'Hugh "Red"', "Ann", "34", "true"],
]
CERTIFICATES = [
    {
        "id": "1",
        "kind": "birth",
        "date": "1901-03-14",
        "people": {"child": {"forename": "Zoë"}, "father": {"forename": "René, junr"}},
    },
    {
        "id": "2",
        "kind": "death",
        "date": "1902-12-24",
        "people": {
            "deceased": {"forename": "Ann", "age": "34"},
            "father": {"forename": 'Hugh "Red"', "deceased": True},
        },
    },
]
TYPED = "ID,Kind,Date,Child's Forename,Father's First Name,Forename of deceased,Age,FatherDeceased"
quick = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def text_of(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook_of(**sheets):
    workbook, content = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    workbook.save(content)
    return content.getvalue()


NATIVE = [
    ["Births and deaths"],
    [],
    ROWS[0],
    [1, "birth", datetime.date(1901, 3, 14), *ROWS[1][3:]],
    [2.0, "Death", datetime.datetime(1902, 12, 24), *ROWS[2][3:6], 34, True],
]
SAVED = {
    "clean": text_of(ROWS),
    "semicolons": text_of(ROWS, delimiter=";"),
    "tabs in UTF-16": text_of(ROWS, delimiter="\t").encode("utf-16"),
    "all quoted, old Mac line ends": text_of(ROWS, quoting=csv.QUOTE_ALL, lineterminator="\r"),
    "byte-order mark": text_of(ROWS).encode("utf-8-sig"),
    "Windows code page": text_of(ROWS).encode("cp1252"),
    "gzip": gzip.compress(text_of(ROWS).encode()),
    "title and empty rows": "Tain, Ross-shire\n\n"
    + text_of([ROWS[0], [""] * 8, *ROWS[1:], []], delimiter=";"),
    "stray spaces": text_of([[f" {cell}\u00a0" for cell in row] for row in ROWS]),
    "typed headers": text_of([TYPED.split(","), *ROWS[1:]]),
    "header on each page": text_of([*ROWS[:2], ROWS[0], ROWS[2]]),
    "workbook": workbook_of(notes=[["Keyed in 2020"]], register=NATIVE),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_sheet_gives_the_same_certificates_however_it_was_saved(how):
    read = Read(SAVED[how])
    assert (read.certificates, read.problems) == (CERTIFICATES, {})


def test_another_code_page_is_pointed_out_and_can_be_named():
    content = "id,child_forename\n1,Stanisław\n".encode("cp1250")
    assert "--encoding" in Read(content).notes
    [certificate] = Read(content, Mapping(encoding="cp1250")).certificates
    assert certificate["people"]["child"]["forename"] == "Stanisław"
    assert "not utf-8" in Read(content, Mapping(encoding="utf-8")).problems[2]


def test_a_strange_column_is_kept_and_named_with_a_suggestion():
    read = Read("id,child_forename,fahter_surname,Folio\n1,Ann,Ross,12\n")
    assert read.column("extra") == [{"fahter_surname": "Ross", "Folio": "12"}]
    assert "`fahter_surname` (did you mean `father_surname`?), `Folio`" in read.notes


def test_each_bad_row_costs_only_itself_and_a_bare_number_is_skipped():
    rows = (
        '1,"Ann,1861',
        "2,Una,1862",
        "3,,",
        "4,Hugh,Tain,1863",
        ",Kate,1864",
        '6,"Jo\nAnn",1865',
        "7,Ian",
    )
    read = Read("id,child_forename,date\n" + "\n".join(rows))
    assert (read.column("id"), read.findings.skipped) == (["2", "6", "7"], 1)
    assert {line: problem.split()[1] for line, problem in read.problems.items()} == {
        2: "quotation",
        5: "has",
        6: "is",
    }


def test_a_file_with_no_known_header_is_refused_whole():
    assert "--mapping" in Read("Nombre,Apellido\nJuan,Quispe\n").problems[0]
    assert "workbook" in Read(workbook_of(register=ROWS)[:900]).problems[0]


def test_derived_ids_survive_a_new_order_and_keep_identical_rows_apart():
    header, rows = "child_forename,date,no\n", ["Ann,1861,1", "Ann,1861,2", "Ann,1861,2"]
    ids = Read(header + "\n".join(rows)).column("id")
    assert len(set(ids)) == 3
    assert set(Read(header + "\n".join(reversed(rows))).column("id")) == set(ids)


@pytest.mark.parametrize(
    ("other", "stated", "read", "said"),
    [
        ("24/12/1861", None, "1861-04-03", "day first"),
        ("12/24/1861", None, "1861-03-04", "month first"),
        ("24/12/1861", "mdy", "1861-03-04", ""),
        ("5 May 1861", None, "03/04/1861", "--date-order"),
        ("24/12/1861\n3,Ian,12/24/1861", None, "03/04/1861", "--date-order"),
    ],
)
def test_day_and_month_go_by_a_stated_order_or_the_other_dates(other, stated, read, said):
    found = Read(f"id,child,date\n1,Ann,03/04/1861\n2,Una,{other}\n", Mapping(date_order=stated))
    assert found.column("date")[0] == read
    assert "03/04/1861" in str(found.certificates[0])
    assert said in found.notes


def test_numbers_as_a_spreadsheet_exports_them_are_understood():
    rows = "1;4567;3,5", "2;1861.0;34.0", "3;439;1", "4;18389;1"
    read = Read("id;date;deceased_age\n" + "\n".join(rows))
    assert read.column("date") == ["1912-07-02", "1861", "1901-03-14", "1950-05-06"]
    assert [people["deceased"]["age"] for people in read.column("people")[:2]] == ["3.5", "34"]
    assert "day numbers" in read.notes


def test_a_mistyped_year_is_not_taken_for_a_day_number():
    assert Read("id,child,date\n1,Ann,2861\n2,Una,3 May 1862").column("date")[0] == "2861"


def test_a_row_of_totals_is_no_certificate():
    assert Read("id,kind,deceased_age\n1,death,3\nTotal,,3").column("kind") == ["death", None]


def test_the_share_of_dates_and_ages_that_could_be_read_is_counted():
    findings = Read("date,deceased_age\n1861,3 1/2\nsoon,old\nn/a,Infant\n").findings
    assert list(findings.shares_read()) == ["50.0% of 2 dates", "66.6% of 3 ages"]


@pytest.mark.parametrize(
    ("written", "parts"),
    [
        ("Ann Mackay M.S. Ross", "Ann|Mackay|Ross"),
        ("Mrs Ann Gunn formerly Bain, née Ross", "Mrs Ann|Gunn|Ross"),
        ("Mackay, Mary Ann", "Mary Ann|Mackay|"),
        ("Ann Ross or Mackay", "Ann|Ross or Mackay|"),
        ("Juan de la Roca", "Juan|de la Roca|"),
        ("J. W. Mc Kay, junr", "J. W.|Mc Kay junr|"),
        ("Jon Ross (sic)", "Jon|Ross (sic)|"),
        ("Ann Mackay M.S.Ross", "Ann|Mackay|Ross"),
        ("Ann Mackay m/s Ross", "Ann|Mackay|Ross"),
        ("Ann Mackay ms Ross", "Ann|Mackay|Ross"),
        ("ms ann ross", "ms ann|ross|"),
        ("M.S.Ross", "M.S.|Ross|"),
        ("John Ross, farmer", "John|Ross|"),
        ("Rev. John Ross, D.D.", "Rev. John|Ross|"),
        ("Ross, D.D.", "D.D.|Ross|"),
        ("de la Roca, M.A.", "M.A.|de la Roca|"),
        ("Garcia Lopez, Ma.", "Ma.|Garcia Lopez|"),
        ("Ross, john", "john|Ross|"),
        ("John Ross Senior", "John|Ross Senior|"),
        ("John Ross, Senior", "John|Ross Senior|"),
        ("John Ross III", "John|Ross III|"),
        ("John Ross the younger", "John|Ross the younger|"),
        ("John Senior", "John|Senior|"),
        ("Mary Ann Senior", "Mary Ann|Senior|"),
        ("John M' Kay", "John|M' Kay|"),
        ("John O Neil", "John|O Neil|"),
        ("John O Smith", "John O|Smith|"),
        ("JOHN O NEILL", "JOHN|O NEILL|"),
        ("Sean Ó Murchú", "Sean|Ó Murchú|"),
        ("John O. Neil", "John O.|Neil|"),
        ("J.Ross", "J.|Ross|"),
        ("John Ross (dec)", "John|Ross|"),
        ("Domingo", "Domingo||"),
        ("not known", "not known||"),
    ],
)
def test_a_full_name_is_split(written, parts):
    found = split_name(written)
    assert (
        "|".join(found.get(key, "") for key in ("forename", "surname", "maiden_surname")) == parts
    )


def test_a_cross_after_a_name_marks_the_dead():
    assert split_name("Juan Sanchez (+)") == {
        "forename": "Juan",
        "surname": "Sanchez",
        "deceased": True,
    }


CELL = st.text('ab ,;"\né', min_size=1, max_size=8).map(lambda text: f"x{text}x")


@quick
@given(st.lists(CELL, min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_any_text_in_a_cell_comes_back_as_it_was(cells, separator):
    rows = [
        ["id", "kind", "notes", "date"],
        *([n, "birth", cell, 1861] for n, cell in enumerate(cells)),
    ]
    assert Read(text_of(rows, delimiter=separator)).column("notes") == cells


@quick
@given(
    st.binary(max_size=200),
    st.sampled_from([b"", b"id,kind,child,date\n", b"PK\x03\x04", b"+INFO,BURIALS\n"]),
)
def test_no_content_makes_the_reader_raise(content, start):
    assert all(Read(start + content).problems.values())


@pytest.mark.parametrize("kind", ["birth", ""])
def test_a_row_can_be_retracted_with_its_names_left_in(kind):
    [found] = Read(f"id,kind,forename,surname,retracted\n1,{kind},Ann,Ross,yes\n").certificates
    assert parse(json.dumps(found).encode()).retracted


@pytest.mark.parametrize("kind", ["birht", ""])
def test_a_bad_kind_is_blamed_and_not_the_names_that_depend_on_it(kind):
    [found] = Read(f"id,kind,forename,surname\n1,{kind},Ann,Ross\n").certificates
    with pytest.raises(InvalidInputError, match="`kind`"):
        parse(json.dumps(found).encode())
