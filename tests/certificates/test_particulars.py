import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snaps_rt.certificates.particulars import read_address, read_sex, read_status


@pytest.mark.parametrize(
    ("written", "sex"), [("M", "male"), ("Dau.", "female"), ("Varón", "male"), ("U", None)]
)
def test_sex_is_read_from_the_words_that_registers_use(written, sex):
    assert read_sex(written) == sex


@pytest.mark.parametrize(
    ("written", "status"),
    [
        ("Spinster", "single"),
        ("Widow of John Ross", "widowed"),
        ("Married to Ann Gunn", "married"),
        ("divorced", "divorced"),
        ("not known", None),
    ],
)
def test_marital_status_is_read_from_its_first_word(written, status):
    assert read_status(written) == status


@pytest.mark.parametrize(
    ("written", "parts"),
    [
        ("12 Castle St., Dornoch", (12, "castle street", "dornoch")),
        ("No. 12a Castle Street", (12, "castle street", "")),
        ("12, Castle Street", (12, "castle street", "")),
        ("St Gilbert Rd, Tain", (0, "st gilbert road", "tain")),
        ("Embo", (0, "embo", "")),
        ("unknown", (0, "", "")),
    ],
)
def test_an_address_is_a_number_a_street_and_a_place(written, parts):
    assert read_address(written) == parts


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("0123456789٣ ,aNo.", max_size=12))
def test_a_house_number_fits_the_14_bits_that_it_is_packed_in(text):
    assert 0 <= read_address(f"{text} High Street")[0] < 1 << 14
