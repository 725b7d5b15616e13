"""Sheets that could be misread without anyone noticing."""

import datetime
import io

import openpyxl
import pytest

from snaps_rt.sheets.mapping import Mapping
from tests.sheets.reading import Read, mapping_from

BURIALS = "+INFO,a@example.org,x,SEQUENCED,BURIALS\n"


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def mapped(folder, content, **fields):
    lines = [f'{name} = "{template}"' for name, template in fields.items()]
    return Read(content, mapping_from(folder, "\n".join(["[[sheet]]", "[sheet.fields]", *lines])))


@pytest.mark.parametrize("title", ["Tain, Ross", "Births, Tain, Ross, 1861", "A, B\nC, D\nE, F"])
def test_commas_in_a_title_do_not_hide_the_separator_of_a_short_sheet(title):
    read = Read(f"{title}\nid;child\n1;Ross, Ann\n")
    assert read.column("people") == [{"child": {"forename": "Ann", "surname": "Ross"}}]


@pytest.mark.parametrize(
    "content",
    [
        "date,child,father\n1861,Ann Ross,Ian Ross\ndate,deceased,spouse,age\n1870,Al Orr,Di Orr,4",
        "date,child,father\n1861,Ann Ross,Ian Ross\ndate,father,child\n1862,Ian Ross,Jo Ross",
        "Child,,Father,,Mother\nForename,Surname,Forename,Surname,Forename\nA,Ross,I,Ross,Di",
    ],
)
def test_a_sheet_with_two_headers_is_refused_whole(content):
    read = Read(content)
    assert not read.certificates
    assert "are different headers" in read.problems[0]


def test_a_header_repeated_in_another_case_is_passed_over():
    read = Read("date,child_forename\n1861,Ann\nDate,Child Forename\n1862,Jo\n")
    assert (read.column("date"), read.problems) == (["1861", "1862"], {})


@pytest.mark.parametrize(
    ("content", "role", "forename"),
    [
        ("Child's Name,Surname\nMary Ann,Ross", "child", "Mary Ann"),
        ("Child's Name,Surname\nMary Ann Ross,Ross", "child", "Mary Ann"),
        ("forename,surname,deceased\nAnn,Ross,yes", "deceased", "Ann"),
    ],
)
def test_a_column_of_surnames_comes_before_a_full_name(content, role, forename):
    [people] = Read(content).column("people")
    assert people[role] == {"forename": forename, "surname": "Ross"}


def test_a_table_passed_over_or_a_file_of_refused_rows_is_not_the_whole_source():
    register = [["id", "child"], [1, "Ann Ross"]]
    assert not Read(workbook(register, [["Typed in 2004"], ["Checked"]])).findings.partial
    assert Read(workbook(register, [["No", "Who"], [2, "Jo Ross"]])).findings.partial
    assert Read("id,child\n1,Ann Ross,REFUSED: line 2: why\n").findings.partial


def test_a_file_of_refused_rows_is_utf_8_whatever_its_source_was():
    read = Read("id,child\n1,Łukasz Żak\n".encode("utf-8-sig"), Mapping(encoding="cp1250"))
    assert read.column("people") == [{"child": {"forename": "Łukasz", "surname": "Żak"}}]


def test_a_rows_id_does_not_depend_on_the_other_dates():
    alone, among = (Read(f"date,child\n03/04/1861,C D\n{more}") for more in ("", "24/12/1861,A B"))
    assert alone.column("date")[0] != among.column("date")[0]
    assert alone.column("id")[0] == among.column("id")[0]


def test_days_of_the_month_are_not_day_numbers():
    assert Read("date,child\n12,A B\n14,C D\n23,E F\n").column("date") == ["12", "14", "23"]


def test_a_date_cell_before_1900_is_refused_with_its_cause():
    read = Read(workbook([["date", "child"], [datetime.date(1861, 4, 3), "Ann Ross"]]))
    assert "before 1900" in read.problems[2]


def test_a_blank_part_of_a_template_does_not_shift_the_others(tmp_path):
    content = "Y,M,D,Yr,Mo\n1861,,5,,7\n1861,4,5,2,\n"
    read = mapped(tmp_path, content, date="{Y}-{M}-{D}", deceased_age="{Yr} yr {Mo} mo")
    assert read.column("date") == ["1861", "1861-4-5"]
    assert [people["deceased"]["age"] for people in read.column("people")] == ["7 mo", "2 yr"]


def test_a_mapping_by_position_takes_no_entry_or_title_for_its_header(tmp_path):
    rows, fields = "1,1861,Tain,Ann Ross\n", {"date": "{2}", "child": "{4}"}
    assert "needs `columns`" in mapped(tmp_path, rows * 2, **fields).problems[0]
    titled = f"Births,Tain\nNo,When,Where,Who\n{rows}"
    assert mapped(tmp_path, titled, **fields).column("date") == ["1861"]


def test_a_column_may_be_named_by_a_mark(tmp_path):
    assert mapped(tmp_path, "#,,Who\n7,,Ann Ross\n", id="{#}", child="{Who}").column("id") == ["7"]


@pytest.mark.parametrize(
    ("relationship", "roles"), [("son in law of", []), ("base son of", ["father", "mother"])]
)
def test_freereg_in_laws_are_not_parents(relationship, roles):
    row = f"KEN,Deal,St Mary,1,2 May 1771,Tom,{relationship},John,Mary,Orr,,,,"
    [people] = Read(BURIALS + row).column("people")
    assert sorted(people) == ["deceased", *roles]


def test_freereg_rows_that_do_not_fit_its_fixed_layout_are_pointed_out():
    assert "+DEF" in Read(f"{BURIALS}+DEF\nchapman_code,place_name\nKEN,Deal\n").problems[0]
    row = "KEN,Deal,St Mary,1,2 May 1771,Tom,,,,,Orr,,1,Hill,drowned"
    assert "from line 2" in Read(BURIALS + row).notes
