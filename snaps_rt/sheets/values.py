"""A sheet's own ways of writing dates, ages and the like, put as the readers expect them."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Final, NamedTuple

from snaps_rt.certificates.dates import YEARS
from snaps_rt.certificates.numerals import plain
from snaps_rt.sheets.fields import DATE_FIELDS, Path
from snaps_rt.sheets.mapping import DateOrder, Words

AGREEMENT: Final = 0.95  # of the dates that show an order, this share must show the same one

_NUMERIC_DATE: Final = re.compile(r"(\d\d?) ?[/. -] ?(\d\d?) ?[/. -] ?(\d{4})(?: \d\d?:\d\d.*)?")
_WHOLE_NUMBER: Final = re.compile(r"(\d+)[.,]0+")
_DECIMAL_COMMA: Final = re.compile(r"(\d+),(\d+)")
_DAY_NUMBER: Final = re.compile(r"[0-9]{3,5}")
_NO_MONTH: Final = re.compile(r"\d\d?[-/.]{2}(\d{4})|(\d{4})[-/.]{2}\d?\d?")
_EXCEL_EPOCH: Final = date(1899, 12, 30)


class Habits(NamedTuple):
    """How a sheet writes its dates, as far as the dates themselves show."""

    order: DateOrder | None
    day_numbers: bool  # Excel's count of days, saved with no date format


def habits_of(dates: Iterable[str]) -> Habits:
    orders: Counter[DateOrder] = Counter()
    years = day_numbers = 0
    for text in dates:
        if match := _NUMERIC_DATE.fullmatch(text):
            first, second = int(match[1]), int(match[2])
            if min(first, second) <= 12 < max(first, second):
                orders["dmy" if first > 12 else "mdy"] += 1
        elif _DAY_NUMBER.fullmatch(text) and text.strip("9"):
            years += int(text) in YEARS
            day_numbers += int(text) not in YEARS
    agreed = [order for order, count in orders.items() if count >= AGREEMENT * orders.total()]
    # A stray number or two is a mistyped year.
    return Habits(agreed[0] if agreed else None, day_numbers > max(years, 2))


class Rewriter:
    def __init__(self, words: Words, habits: Habits) -> None:
        self.reordered = 0  # dates that the order settled
        self.left_open = 0  # and those that it would have, had there been one
        self._order, self._day_numbers = habits
        self._words = {
            **dict.fromkeys(DATE_FIELDS, _Phrases(words.dates)),
            "age": _Phrases(words.ages),
            "sex": _Phrases(words.sex),
            "marital_status": _Phrases(words.marital_status),
        }

    def rewrite(self, values: dict[Path, str]) -> None:
        """What was written is kept under `extra`, wherever its words or their order change."""
        for path, written in list(values.items()):
            field = path[-1]
            if path[0] == "extra" or (field not in self._words and field != "revision"):
                continue
            if number := _WHOLE_NUMBER.fullmatch(written):
                values[path] = written = number[1]
            text = self._words[field].replace(written) if field in self._words else written
            if field in DATE_FIELDS:
                text = self._date(text)
            elif number := _DECIMAL_COMMA.fullmatch(text):
                text = f"{number[1]}.{number[2]}"
            if text != written:
                values[path] = text
                values["extra", f"{'_'.join(path[-2:])} as written"] = written

    def _date(self, text: str) -> str:
        if self._day_numbers and _DAY_NUMBER.fullmatch(text) and int(text) not in YEARS:
            return (_EXCEL_EPOCH + timedelta(int(text))).isoformat()
        if year := _NO_MONTH.fullmatch(text):  # its day would be read as the month
            return year[1] or year[2]
        match = _NUMERIC_DATE.fullmatch(text)
        if not match:
            return text
        day, month = int(match[1]), int(match[2])
        if day == month or max(day, month) > 12:
            return text
        if self._order is None:
            self.left_open += 1
            return text
        self.reordered += 1
        day, month = (day, month) if self._order == "dmy" else (month, day)
        return f"{match[3]}-{month:02}-{day:02}"


class _Phrases:
    def __init__(self, replacements: dict[str, str]) -> None:
        self._replacements = {plain(phrase): text for phrase, text in replacements.items()}
        longest_first = sorted(self._replacements, key=len, reverse=True)
        self._pattern = re.compile(
            "|".join(
                # A word must stand whole, though it may follow a number; a mark goes anywhere.
                f"(?<![a-z]){re.escape(phrase)}(?![a-z])"
                if phrase[:1].isalnum()
                else re.escape(phrase)
                for phrase in longest_first
            )
        )

    def replace(self, written: str) -> str:
        if not self._replacements:
            return written
        text, count = self._pattern.subn(lambda found: self._replacements[found[0]], plain(written))
        return " ".join(text.split()).strip(", ") if count else written
