"""Reads a transcribed date as the range of days that it could be."""

import re
from calendar import isleap
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from snaps_rt.certificates.months import month_named
from snaps_rt.certificates.numerals import (
    UNREAD,
    numbers_like,
    ordinals_as_digits,
    pattern_of,
    plain,
)

# Outside these years a number is a slip or a placeholder such as 9999.
YEARS = range(1400, 2100)
MONTHS = range(1, 13)
DAYS = range(1, 32)
LONGEST_TEXT = 80

# How many days a qualifier adds before and after. "Before" has no true bound, so it gets a life.
ABOUT, BEFORE, AFTER = (731, 731), (36_525, 0), (0, 36_525)
QUALIFIERS = {
    **dict.fromkeys(["abt", "about", "c", "ca", "circa", "approx", "est", "cal", "~"], ABOUT),
    **dict.fromkeys(["bef", "before", "<"], BEFORE),
    **dict.fromkeys(["aft", "after", ">"], AFTER),
}

ISO = re.compile(r"([0-9]{4})-([0-9]{2})-([0-9]{2})")
IN_WORDS = re.compile(r"([0-9]{1,2}) ([A-Za-z]{3,9}) ([0-9]{4})")
QUALIFIED = re.compile(r"([a-z]+|[~<>])[. ]*(.+)")
TIME_OF_DAY = re.compile(r"[t ]\d\d?:\d\d.*")
DUAL_YEAR = re.compile(r"(?<![\d/])(1[5-7][0-9]{2})([/-])(\d{1,4})$")
TWO_YEARS = re.compile(r"([0-9]{4})(?!-(?:0[0-9]|1[0-2]))[/-]([0-9]{1,2})")  # but no ISO month
SPAN = re.compile(r"(?:between |bet |from )?(.*\d{4}) ?(?:-|to|and|or) ?(.*\d{4})")
RUN_TOGETHER = re.compile(r"(?<=\d)(?=[a-z]{3})(?!\w{3}\b)|(?<=[a-z]{3})(?=\d\d)")
QUERIED_YEAR = re.compile(r"\d{4}\?")
DECADE = re.compile(r"(\d{3})0'?s")
COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)")
SEPARATORS = re.compile(r"[ ,./-]+")
FILLERS = re.compile(r"\b(?:the|day|of|on|in|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b")


class Date(NamedTuple):
    """A date as far as it is known.

    `first` and `last` are inclusive `date.toordinal()` bounds, both 0 if no year could be read.
    `year`, `month` and `day` are 0 where unread or ambiguous. `clear` is false where the text
    is garbled or ambiguous, as against merely partial.
    """

    first: int
    last: int
    year: int
    month: int
    day: int
    clear: bool


class Parts(NamedTuple):
    """The values that each part of a date could have; none where it is absent or unreadable."""

    years: tuple[int, ...]
    months: tuple[int, ...]
    days: tuple[int, ...]
    clear: bool


def read_date(text: str) -> Date | None:
    """The date that `text` could be, or None if nothing can be read from it."""
    return _read(text) if len(text) <= LONGEST_TEXT else None


@lru_cache(maxsize=1 << 16)
def _read(text: str) -> Date | None:
    if exact := _iso(text) or _in_words(text):
        return exact
    # Genealogists mark a birth with a star and a death with a cross.
    words = TIME_OF_DAY.sub("", plain(text)).lstrip("*+ ")
    if (match := QUALIFIED.fullmatch(words)) and match[1] in QUALIFIERS:
        return _widened(_unqualified(match[2]), *QUALIFIERS[match[1]])
    return _unqualified(words)


def _unqualified(words: str) -> Date | None:
    return _span(words) or _dual(words) or _two_years(words) or _single(words)


def _iso(text: str) -> Date | None:
    if not (match := ISO.fullmatch(text)):
        return None
    return _day(int(match[1]), int(match[2]), int(match[3]))


def _in_words(text: str) -> Date | None:
    match = IN_WORDS.fullmatch(text)
    month = month_named(match[2].lower()) if match else None
    if match is None or month is None or not month.exact:
        return None
    return _day(int(match[3]), month.number, int(match[1]))


def _day(year: int, month: int, day: int) -> Date | None:
    if year not in YEARS or month not in MONTHS or not 1 <= day <= _length(year, month):
        return None
    ordinal = date(year, month, day).toordinal()
    return Date(ordinal, ordinal, year, month, day, True)


def _span(words: str) -> Date | None:
    """`1860s`, `1860-1862`, `bet 1860 and 1862`."""
    if decade := DECADE.fullmatch(words):
        return _either(_single(f"{decade[1]}0"), _single(f"{decade[1]}9"))
    match = SPAN.fullmatch(words)
    return _either(_single(match[1]), _single(match[2])) if match else None


def _dual(words: str) -> Date | None:
    """`1723/4`: the year began on 25 March, so the weeks before it belong to the later year."""
    if not (match := DUAL_YEAR.search(words)):
        return None
    year, rest = int(match[1]) + 1, words[: match.start()]
    if not str(year).endswith(match[3]):
        return None
    if match[2] == "-":  # after a bare year, a hyphen is as likely to mark a span
        dated = _single(f"{rest} {year}")
        return dated if dated and dated.last - dated.first < 364 else None
    if rest.strip():
        return _single(f"{rest} {year}")
    return Date(date(year, 1, 1).toordinal(), date(year, 3, 24).toordinal(), year, 0, 0, True)


def _two_years(words: str) -> Date | None:
    """`1861-62`; and `1861-2`, which may also be February."""
    match = TWO_YEARS.fullmatch(words)
    if not match or not str(int(match[1]) + 1).endswith(match[2]):
        return None
    both = _either(_single(match[1]), _single(str(int(match[1]) + 1)))
    return both._replace(clear=int(match[2]) not in MONTHS) if both else None


def _single(words: str) -> Date | None:
    readings = [known for parts in _readings(_tokens(words)) if (known := _bounded(parts))]
    if len(readings) == 2 and readings[0] != readings[1]:
        either = _either(*readings)
        return either and either._replace(clear=False)
    return readings[0] if readings else None


def _tokens(words: str) -> list[str]:
    if match := COMPACT.fullmatch(words):
        return list(match.groups())
    words = RUN_TOGETHER.sub(" ", ordinals_as_digits(FILLERS.sub("", words)))
    return [token for token in SEPARATORS.split(words) if token]


def _readings(tokens: list[str]) -> Iterator[Parts]:
    """Each way of sharing the tokens out as year, month and day."""
    position = _year_position(tokens)
    year = "" if position is None else tokens.pop(position)
    named = next((token for token in tokens if month_named(token)), "")
    if named:
        tokens.remove(named)
        days = [token for token in tokens if _values(token, DAYS)] or tokens
        # Of two numbers that could be the day, as in `14 March 12`, neither can be trusted.
        parts = _parts(year, named, days[0] if len(days) == 1 else "")
        yield parts._replace(clear=parts.clear and len(tokens) < 2)
    elif not year and len(tokens) == 3:
        yield from _yearless(*tokens)
    elif not tokens or len(tokens) > 2 or not year:
        yield _parts(year, "", "")._replace(clear=not tokens and year.isdigit())
    elif len(tokens) == 1:
        yield _parts(year, tokens[0], "")
    elif position == 0:
        yield _parts(year, *tokens)
    else:
        yield from _day_first_or_month_first(year, *tokens)


def _yearless(first: str, middle: str, last: str) -> list[Parts]:
    """`????-12-24`, `24/12/????`: the long token stands where the year was."""
    if len(first) > 2:
        return [_parts("", middle, last)]
    return _day_first_or_month_first("", first, middle)


def _day_first_or_month_first(year: str, left: str, right: str) -> list[Parts]:
    both = [_parts(year, right, left), _parts(year, left, right)]
    return [parts for parts in both if parts.months and (parts.days or parts.clear)] or both


def _year_position(tokens: list[str]) -> int | None:
    """Where the year stands: last or first, but a clean year anywhere beats a garbled one."""
    positions = [at for at, token in enumerate(tokens) if _years(token)]
    return max(positions, key=lambda at: (tokens[at].isdigit(), at), default=None)


def _years(token: str) -> tuple[int, ...]:
    if QUERIED_YEAR.fullmatch(token):
        token = token[:4]
    # A star stands for as many digits as are missing.
    pattern = pattern_of(token.replace("*", UNREAD * (5 - len(token))))
    readable = len(pattern) == 4 and pattern.count(UNREAD) <= 2
    return numbers_like(pattern, YEARS) if readable else ()


def _values(token: str, allowed: range) -> tuple[int, ...]:
    pattern = pattern_of(token)
    return numbers_like(pattern, allowed) if len(pattern) <= 2 and pattern.strip(UNREAD) else ()


def _parts(year: str, month: str, day: str) -> Parts:
    name = month_named(month)
    months = (name.number,) if name else _values(month, MONTHS)
    days = _values(day, DAYS)
    # Databases write an absent part as 00.
    month_clear = name.exact if name else not month.strip("0") or (month.isdigit() and bool(months))
    day_clear = not day.strip("0") or (day.isdigit() and bool(days))
    return Parts(_years(year), months, days, year.isdigit() and month_clear and day_clear)


def _bounded(parts: Parts) -> Date | None:
    years, months, days, clear = parts
    if not years:
        month, day = _only(months), _only(days)
        return Date(0, 0, 0, month, day, False) if month and day else None
    first = _first_real(years, months or tuple(MONTHS), days or tuple(DAYS))
    last = _first_real(years[::-1], (months or tuple(MONTHS))[::-1], (days or tuple(DAYS))[::-1])
    if not first or not last:
        return _bounded(Parts(years, months, (), False))
    return Date(first, last, _only(years), _only(months), _only(days), clear)


def _first_real(years: tuple[int, ...], months: tuple[int, ...], days: tuple[int, ...]) -> int:
    """The ordinal of the first combination that the calendar has, or 0."""
    for year, month, day in product(years, months, days):
        if day <= _length(year, month):
            return date(year, month, day).toordinal()
    return 0


def _length(year: int, month: int) -> int:
    if month == 2:
        return 29 if isleap(year) else 28
    return 30 if month in (4, 6, 9, 11) else 31


def _only(values: tuple[int, ...]) -> int:
    return values[0] if len(values) == 1 else 0


def _either(one: Date | None, other: Date | None) -> Date | None:
    """The smallest date that covers both."""
    if not (one and other and one.first and other.first):
        return None
    year, month, day = (a if a == b else 0 for a, b in zip(one[2:5], other[2:5], strict=True))
    first, last = min(one.first, other.first), max(one.last, other.last)
    return Date(first, last, year, month, day, one.clear and other.clear)


def _widened(known: Date | None, earlier: int, later: int) -> Date | None:
    if not known or not known.first:
        return None
    return Date(known.first - earlier, known.last + later, 0, 0, 0, known.clear)
