"""GEDCOM's lines and dates, in version 5.5.1 or 7."""

import re
from calendar import monthrange
from collections.abc import Iterator
from datetime import date
from typing import Final, Literal

from snaps_rt.certificates.dates import Date, read_date
from snaps_rt.display import printable

Version = Literal["5.5.1", "7.0"]

_MONTHS: Final = "JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC".split()
_BANNED: Final = re.compile("[\ufffe\uffff]")
_LONGEST_VALUE: Final = 240  # bytes, so that a line of 5.5.1 keeps within 255
_PIECE: Final = _LONGEST_VALUE // 4  # characters, which then fit however they are encoded


class Lines:
    """Text goes through `text`, where it cannot pass for a line, a pointer or an escape."""

    def __init__(self, version: Version) -> None:
        self.is_seven = version == "7.0"
        self._lines: list[str] = []

    def add(self, level: int, *words: str) -> None:
        self._lines.append(f"{level} {' '.join(words)}\n")

    def text(self, level: int, tag: str, value: str | None) -> None:
        """Nothing is written for a blank."""
        plain = _BANNED.sub(" ", printable(value or "")).strip()
        if not plain:
            return
        if self.is_seven:
            self.add(level, tag, f"@{plain}" if plain.startswith("@") else plain)
            return
        first, *rest = (piece.replace("@", "@@") for piece in _pieces(plain))
        self.add(level, tag, first)
        for piece in rest:
            self.add(level + 1, "CONC", piece)

    def word(self, level: int, tag: str, value: str) -> None:
        """One of a fixed list, which version 7 has in capitals."""
        self.add(level, tag, value.upper() if self.is_seven else value)

    def date(self, level: int, written: str | None) -> None:
        """Unless it plainly gives a day, the wording is kept beside what was read of it."""
        if not written:
            return
        known = read_date(written)
        value = _date_value(known) if known and known.first else None
        is_plain = known is not None and known.clear and 0 < known.first == known.last
        if value or self.is_seven:
            self.add(level, f"DATE {value}" if value else "DATE")
        if is_plain or written.upper() == value:
            return
        if self.is_seven:
            self.text(level + 1, "PHRASE", written)
        else:
            self.text(level, "NOTE", f"Date as written: {written}")

    def taken(self) -> str:
        """All that was added since the last time."""
        text, self._lines = "".join(self._lines), []
        return text


def day_value(day: date) -> str:
    return f"{day.day} {_MONTHS[day.month - 1]} {day.year}"


def _date_value(known: Date) -> str:
    first, last = date.fromordinal(known.first), date.fromordinal(known.last)
    if first == last:
        return day_value(first)
    if (first, last) == (date(first.year, 1, 1), date(first.year, 12, 31)):
        return str(first.year)
    month_end = first.replace(day=monthrange(first.year, first.month)[1])
    if (first.day, last) == (1, month_end):
        return f"{_MONTHS[first.month - 1]} {first.year}"
    return f"BET {day_value(first)} AND {day_value(last)}"


def _pieces(text: str) -> Iterator[str]:
    """Parted inside words where it can be, since readers trim the ends of lines."""
    if len(text.encode()) + text.count("@") <= _LONGEST_VALUE:
        yield text
        return
    start = 0
    while len(text) - start > _PIECE:
        cuts = range(start + _PIECE, start, -1)
        cut = next((at for at in cuts if " " not in text[at - 1 : at + 1]), cuts[0])
        yield text[start:cut]
        start = cut
    yield text[start:]
