"""Dates moved by the secret offset, and written afresh so that nothing of their text is kept."""

from datetime import date
from functools import cache
from typing import Final

from snaps_rt.anonymise.secret import Secret
from snaps_rt.certificates.ages import YEAR
from snaps_rt.certificates.dates import (
    ABOUT,
    AFTER,
    BEFORE,
    QUALIFIED,
    QUALIFIERS,
    YEARS,
    read_date,
)
from snaps_rt.certificates.numerals import plain

YEARS_BACK: Final = range(12, 81)  # never forwards, which would put events in the future
# Whole years would keep birthdays. Much more than this, and a bare year would often fall on the
# wrong side of an exact date.
ODD_DAYS: Final = (*range(-60, -9), *range(10, 61))
# The same for every secret: a limit that moved with the offset would show it.
EARLIEST_YEAR: Final = YEARS.start + YEARS_BACK.stop

_PREFIXES: Final = {ABOUT: "abt ", BEFORE: "bef ", AFTER: "aft ", (0, 0): ""}


class Calendar:
    """Days move by days, months by months and years by years.

    A year written as the days that it covers once moved would show the offset.
    """

    def __init__(self, secret: Secret) -> None:
        random = secret.random("offset")
        self._years = random.choice(YEARS_BACK)
        self._days = round(self._years * YEAR) + random.choice(ODD_DAYS)
        self._months = round(self._days * 12 / YEAR)
        self.moved = cache(self._moved)

    def _moved(self, text: str) -> str | None:
        known = read_date(text)
        if known is None or not known.first or not (known.clear or known.year):
            return None
        qualified = QUALIFIED.fullmatch(plain(text).lstrip("*+ "))
        earlier, later = QUALIFIERS.get(qualified[1] if qualified else "", (0, 0))
        first, last = date.fromordinal(known.first + earlier), date.fromordinal(known.last - later)
        if first.year < EARLIEST_YEAR:
            return None
        return _PREFIXES[earlier, later] + self._span(first, last)

    def _span(self, first: date, last: date) -> str:
        if first == last:
            return date.fromordinal(first.toordinal() - self._days).isoformat()
        if (first.year, first.month) == (last.year, last.month):
            year, month = divmod(12 * first.year + first.month - 1 - self._months, 12)
            return f"{year}-{month + 1:02}"
        # Even a few months become their year: a moved quarter would show where years begin.
        if first.year == last.year:
            return str(first.year - self._years)
        return f"{first.year - self._years}-{last.year - self._years}"
