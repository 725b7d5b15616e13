from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snaps_rt.certificates.dates import read_date

quick = settings(max_examples=200, derandomize=True, deadline=None, database=None)
days = st.dates(date(1538, 1, 1), date(2030, 12, 31))


def span(text):
    read = read_date(text)
    return str(date.fromordinal(read.first)), str(date.fromordinal(read.last))


def parts(text):
    read = read_date(text)
    return read.year, read.month, read.day


@pytest.mark.parametrize(
    "text",
    [
        "1861-12-24",
        "1861-12-24T09:30:00",
        "18611224",
        "1861/12/24",
        "24 December 1861",
        " 24  DEC 1861 ",
        "24DEC1861",
        "24-Dec-1861",
        "December 24 1861",
        "Dec 24th, 1861",
        "Tuesday the 24th day of Decr. 1861",
        "1861 December Twenty-fourth",
        "24.12.1861",
        "12/24/1861",
        "24 XII 1861",
    ],
)
def test_one_day_is_read_however_it_is_written(text):
    day = date(1861, 12, 24).toordinal()
    assert read_date(text) == (day, day, 1861, 12, 24, True)


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("1861", "1861-01-01", "1861-12-31"),
        ("* 1750", "1750-01-01", "1750-12-31"),
        ("1861-00-00", "1861-01-01", "1861-12-31"),
        ("March 1861", "1861-03-01", "1861-03-31"),
        ("00/03/1861", "1861-03-01", "1861-03-31"),
        ("1864-02", "1864-02-01", "1864-02-29"),
        ("1860s", "1860-01-01", "1869-12-31"),
        ("bet 1860 and 1862", "1860-01-01", "1862-12-31"),
        ("1723/4", "1724-01-01", "1724-03-24"),
        ("12 Feb 1723-4", "1724-02-12", "1724-02-12"),
        ("1861-62", "1861-01-01", "1862-12-31"),
        ("1861-02", "1861-02-01", "1861-02-28"),
        ("1711-12", "1711-12-01", "1711-12-31"),
        ("1900-01", "1900-01-01", "1900-01-31"),
        ("3 Feb 1699/1700", "1700-02-03", "1700-02-03"),
    ],
)
def test_a_partial_date_is_a_range_and_needs_no_warning(text, first, last):
    assert span(text) == (first, last)
    assert read_date(text).clear


@pytest.mark.parametrize(
    ("text", "first", "last", "known"),
    [
        ("186w", "1860-01-01", "1869-12-31", (0, 0, 0)),
        ("186[38]", "1860-01-01", "1869-12-31", (0, 0, 0)),
        ("18*", "1800-01-01", "1899-12-31", (0, 0, 0)),
        ("1723-4", "1723-01-01", "1724-12-31", (0, 0, 0)),
        ("1861-2", "1861-01-01", "1862-12-31", (0, 0, 0)),
        ("1860/1", "1860-01-01", "1861-12-31", (0, 0, 0)),
        ("1861?", "1861-01-01", "1861-12-31", (1861, 0, 0)),
        ("3 May 18u9", "1809-05-03", "1899-05-03", (0, 5, 3)),
        ("1_ Mar 1861", "1861-03-10", "1861-03-19", (1861, 3, 0)),
        ("3 OCOBER 1861", "1861-10-03", "1861-10-03", (1861, 10, 3)),
        ("January missing 1861", "1861-01-01", "1861-01-31", (1861, 1, 0)),
        ("3 missing 1861", "1861-01-03", "1861-12-03", (1861, 0, 0)),
        ("31 February 1861", "1861-02-01", "1861-02-28", (1861, 2, 0)),
        ("1861-02-29", "1861-02-01", "1861-02-28", (1861, 2, 0)),
        ("03/04/1861", "1861-03-04", "1861-04-03", (1861, 0, 0)),
    ],
)
def test_a_garbled_or_ambiguous_date_is_all_that_it_could_be(text, first, last, known):
    assert span(text) == (first, last)
    assert parts(text) == known
    assert not read_date(text).clear


def test_a_word_as_near_to_june_as_to_july_is_neither():
    assert read_date("20 Juny 1861").month == 0


def test_day_and_month_that_are_equal_are_not_ambiguous():
    assert read_date("04/04/1861") == read_date("4 April 1861")


@pytest.mark.parametrize("text", ["24 December missing", "Dec 24", "????-12-24", "24/12/????"])
def test_day_and_month_survive_an_unreadable_year(text):
    assert read_date(text) == (0, 0, 0, 12, 24, False)


def test_qualifiers_widen_a_date_and_claim_no_year():
    assert span("abt 1860")[0] < "1859" < "1862" < span("abt 1860")[1]
    assert span("bef 3 May 1860")[1] == span("aft. 3 May 1860")[0] == "1860-05-03"
    assert parts("c1860") == parts("bef 1860") == (0, 0, 0)


@pytest.mark.parametrize("text", ["", "missing", "?", "9999", "0000-00-00", "May", "1861 " * 99])
def test_text_that_holds_no_date_is_unknown(text):
    assert read_date(text) is None


@quick
@given(days, st.sampled_from(["%Y-%m-%d", "%d %B %Y", "%b %d, %Y", "%d/%m/%Y", "%m/%d/%Y", "%Y"]))
def test_the_range_holds_the_day_that_was_written(day, layout):
    read = read_date(day.strftime(layout))
    assert read.first <= day.toordinal() <= read.last


@quick
@given(days, st.sampled_from(["%Y-%m-%d", "%d %B %Y", "%B %d %Y"]), st.data())
def test_an_unread_digit_never_rules_out_the_true_day(day, layout, data):
    text = day.strftime(layout)
    at = data.draw(st.sampled_from([at for at, sign in enumerate(text) if sign.isdigit()]))
    read = read_date(text[:at] + data.draw(st.sampled_from("_?wq")) + text[at + 1 :])
    assert read.first <= day.toordinal() <= read.last
    assert not read.clear


@quick
@given(
    st.text() | st.from_regex(r"(abt |bef )?([0-9_*?]{1,4}[ /.-]|feb |may ){1,4}", fullmatch=True)
)
def test_any_text_gives_an_ordered_range_or_nothing(text):
    read = read_date(text)
    assert read is None or 0 <= read.first <= read.last
