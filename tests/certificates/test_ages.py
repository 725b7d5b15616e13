from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snaps_rt.certificates.ages import YEAR, read_age

quick = settings(max_examples=200, derandomize=True, deadline=None, database=None)


def years(text):
    age = read_age(text)
    return pytest.approx((age.least / YEAR, age.most / YEAR), abs=0.01)


@pytest.mark.parametrize(
    ("text", "least", "under"),
    [
        ("34", 34, 35),
        ("34.0", 34, 35),
        ("Aged 34 yrs.", 34, 35),
        ("0", 0, 1),
        ("3 1/2", 3.5, 4),
        ("3½", 3.5, 4),
        ("3.5", 3.5, 4),
        ("5 months", 5 / 12, 6 / 12),
        ("5/12", 5 / 12, 6 / 12),
        ("10/12", 10 / 12, 11 / 12),
        ("1 11/12", 23 / 12, 2),
        ("3-4/12", 3 / 12, 5 / 12),
        ("3-1/2", 3.5, 4),
        ("1-1/2", 1.5, 2),
        ("2 yr 3 mo", 2.25, 2.33),
        ("2y3m", 2.25, 2.33),
        ("2 yr + 3 mo", 2.25, 2.33),
        ("30-35", 30, 36),
        ("abt 60", 58, 63),
        ("21+", 21, 120),
        ("under 21", 0, 21),
        ("Infant", 0, 3),
        ("minor", 0, 21),
        ("Full Age", 21, 120),
    ],
)
def test_an_age_is_the_range_that_it_stands_for(text, least, under):
    assert years(text) == (least, under)
    assert read_age(text).clear


@pytest.mark.parametrize(
    ("text", "least", "most"),
    [("6 weeks", 42, 48), ("3 days", 3, 3), ("2 hours", 0, 0), ("stillborn", 0, 0)],
)
def test_a_baby_is_aged_to_the_day(text, least, most):
    assert read_age(text) == (least, most, True)


@pytest.mark.parametrize(
    ("text", "least", "under"), [("5q", 50, 60), ("5?", 50, 60), ("34?", 34, 35)]
)
def test_a_garbled_age_is_all_that_it_could_be(text, least, under):
    assert years(text) == (least, under)
    assert not read_age(text).clear


@pytest.mark.parametrize(
    "text", ["", "?0", "999", "-1", "missing", "N/K", "-----", "3 4", "1/0", "nan", "9" * 5000]
)
def test_text_that_holds_no_age_is_unknown(text):
    assert read_age(text) is None


@quick
@given(st.dates(date(1801, 1, 1), date(1830, 1, 1)), st.dates(date(1830, 1, 1), date(1899, 1, 1)))
def test_age_last_birthday_covers_the_days_lived(born, died):
    stated = died.year - born.year - ((died.month, died.day) < (born.month, born.day))
    age = read_age(str(stated))
    assert age.least <= (died - born).days <= age.most


@quick
@given(
    st.text() | st.from_regex(r"(abt |under )?([0-9]{1,3}[ /.?+-]?(y|mo|d)?){1,3}", fullmatch=True)
)
def test_any_text_gives_an_ordered_range_or_nothing(text):
    age = read_age(text)
    assert age is None or 0 <= age.least <= age.most
