"""Reads a stated age as the range of days lived that it could be."""

import re
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

from snaps_rt.certificates.numerals import plain

YEAR = 365.25
OLDEST = 120
LONGEST_TEXT = 60
ABOUT_YEARS = 2

UNITS = {
    **dict.fromkeys(["", "y", "yr", "yrs", "year", "years"], YEAR),
    **dict.fromkeys(["m", "mo", "mos", "mth", "mths", "mon", "month", "months"], YEAR / 12),
    **dict.fromkeys(["w", "wk", "wks", "week", "weeks"], 7),
    **dict.fromkeys(["d", "dy", "dys", "day", "days"], 1),
    **dict.fromkeys(["h", "hr", "hrs", "hour", "hours"], 1 / 24),
    **dict.fromkeys(["min", "mins", "minute", "minutes"], 1 / 1440),
}
# From the first number of years to just under the second.
WORDS = {
    **dict.fromkeys(["stillborn", "still born", "newborn"], (0, 0)),
    **dict.fromkeys(["infant", "inf", "an infant", "baby"], (0, 3)),
    **dict.fromkeys(["child", "a child"], (0, 15)),
    **dict.fromkeys(["minor", "a minor", "under age", "underage"], (0, 21)),
    **dict.fromkeys(["full age", "of full age", "full", "of age", "adult"], (21, OLDEST)),
}

FILLERS = re.compile(r"^aged? |\b(?:old|and)\b|[,&]|\+(?= *\d)|\.(?!\d)")
MIXED_FRACTION = re.compile(r"(\d)(?=[¼½¾])")
HYPHENED_FRACTION = re.compile(r"(?<=\d)- ?(?=[1-3]/[2-4]\b)")  # but `3-4/12` is a span of months
TERM = re.compile(
    r" *(?:(\d+(?:\.\d+)?)(?![\d/]))? *(?:([1-9]|1[01](?=/12))/([1-9]\d?))? *([a-z]*)"
)
ABOUT = re.compile(r"(?:about|abt|circa|ca|c|approx|~) *(\d.*)")
AT_LEAST = re.compile(r"(?:over|above|>) *(\d.*)|(\d.*?) *(?:\+|upwards)")
UNDER = re.compile(r"(?:under|<) *(\d.*)")
SPAN = re.compile(r"(\d+) *(?:-|to|or) *(\d+)(.*)")
LAST_DIGIT_UNREAD = re.compile(r"([1-9]|1[01])[^\d ]")


class Age(NamedTuple):
    """Inclusive bounds in days. `clear` is false where the text is garbled."""

    least: int
    most: int
    clear: bool


def read_age(text: str) -> Age | None:
    """The age that `text` could be, or None if it says nothing useful."""
    return _read(text) if len(text) <= LONGEST_TEXT else None


@lru_cache(maxsize=4096)
def _read(text: str) -> Age | None:
    words = " ".join(FILLERS.sub(" ", plain(MIXED_FRACTION.sub(r"\1 ", text))).split())
    words = HYPHENED_FRACTION.sub(" ", words)
    if words in WORDS:
        return _years(*WORDS[words])
    return _counted(words) or _qualified(words) or _span(words) or _garbled(words)


def _counted(words: str) -> Age | None:
    """A sum such as `2 yr 3 mo`, good to one of its smallest unit."""
    days, step, unit = 0.0, 0.0, float("inf")
    for term in TERM.finditer(words):
        number, numerator, denominator, name = term.groups()
        if not term[0] and term.start() == len(words):
            break
        if not (number or numerator) or UNITS.get(name, unit) >= unit:
            return None
        unit = UNITS[name]
        amount = float(number or 0) + int(numerator or 0) / int(denominator or 1)
        days += amount * unit
        step = unit if amount.is_integer() else unit / int(denominator or 2)
    if not step or days >= OLDEST * YEAR:
        return None
    return _days(days, days + step)


def _qualified(words: str) -> Age | None:
    if (match := ABOUT.fullmatch(words)) and (age := _counted(match[1])):
        slack = ABOUT_YEARS * (age.most - age.least + 1)
        return Age(max(0, age.least - slack), age.most + slack, True)
    if (match := AT_LEAST.fullmatch(words)) and (age := _counted(match[1] or match[2])):
        return _days(age.least, OLDEST * YEAR)
    if (match := UNDER.fullmatch(words)) and (age := _counted(match[1])):
        return _days(0, age.least)
    return None


def _span(words: str) -> Age | None:
    """`30-35`, `2 or 3 weeks`."""
    if not (match := SPAN.fullmatch(words)):
        return None
    younger, older = _counted(match[1] + match[3]), _counted(match[2] + match[3])
    return Age(younger.least, older.most, True) if younger and older and younger <= older else None


def _garbled(words: str) -> Age | None:
    """`5q` is the fifties. With its first digit unread an age could be nearly anything."""
    if words.endswith("?") and len(words) > 2 and (queried := _counted(words.rstrip("? "))):
        return queried._replace(clear=False)
    if not (match := LAST_DIGIT_UNREAD.fullmatch(words)):
        return None
    decade = 10 * int(match[1])
    return _years(decade, decade + 10)._replace(clear=False)


def _years(least: int, under: int) -> Age:
    return _days(least * YEAR, under * YEAR)


def _days(least: float, under: float) -> Age:
    return Age(floor(least), max(floor(least), ceil(under) - 1), True)
