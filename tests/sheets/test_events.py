import pytest

from tests.sheets.reading import Read


@pytest.mark.parametrize(
    ("header", "read"),
    [
        ("Deceased,Date of death,Place of death", "death None 1861 1862"),
        ("Deceased,Burial date,Date of Death", "death None 1862 None"),
        ("Deceased,Date of birth,Date buried", "death burial 1862 None"),
        ("Deceased,Date of birth,Place of birth", "death None None None"),
        ("Surname,Date of burial,Age", "death burial 1861 None"),
        ("Surname,Date of baptism,Date of death", "None None None None"),
        ("Child,Date of birth,Place of birth", "birth None 1861 1862"),
        ("Child,birth_date,birth_place", "birth None None None"),
        ("Child,Date of birth,Date of baptism", "birth baptism 1862 None"),
        ("Child,Date of marriage,Date of death", "birth None None None"),
        ("Child,Date of baptism,Date", "birth None 1862 None"),
        ("Bride,Date of marriage,Marriage place", "marriage None 1861 1862"),
    ],
)
def test_an_events_column_is_the_certificates_only_if_it_is_of_that_kind(header, read):
    [found] = Read(f"{header}\nAnn,1861,1862\n").certificates
    assert " ".join(str(found.get(key)) for key in ("kind", "event", "date", "place")) == read


def test_each_row_takes_its_own_kinds_date_in_the_sheets_order():
    read = Read(
        "kind,forename,Date of death,Date of burial,Date of marriage\n"
        "death,Ann,03/04/1861,24/04/1861,\nburial,Jo,1862,1863,1840\n"
    )
    assert read.column("date") == ["1861-04-03", "1863"]
    assert "`extra`: `Date of marriage`" in read.notes


def test_a_rows_id_is_that_of_its_cells_whether_or_not_the_header_is_understood():
    assert Read("Deceased,Age,Date of death\nAnn Ross,3,1861\n").column("id") == [
        "5b6f1d26201cee1ad0f1"
    ]


def test_a_person_with_no_date_of_death_is_not_given_a_death():
    read = Read("Forename,Date of birth,Date of death\nAnn,1861,1900\nJo,1862,\n")
    assert read.column("kind") == ["death", None]
