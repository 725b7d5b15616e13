"""Columns such as "Date of burial", which are a certificate's own only if it is of that kind."""

import re
from typing import Final

from snaps_rt.certificates.schema import EVENTS
from snaps_rt.sheets.fields import Path, squashed

# In order of preference. A birth has a field of its own for its date, and a death has none.
_WORDS: Final = {
    "baptism": "baptism|bapti[sz]ed|christening|christened",
    "birth": "birth|born",
    "death": "death|died",
    "burial": "burial|buried|interment",
    "marriage": "marriage|married|wedding",
    "banns": "banns",
}
_HEADERS: Final = {
    (event, field): re.compile(pattern.format(f"(?:{words})"))
    for event, words in _WORDS.items()
    for field, pattern in (
        ("date", "(?:date(?:of)?|when){0}|{0}date"),
        ("place", "(?:place(?:of)?|where){0}|{0}place"),
    )
}
_FLAT_NAMES: Final = ("birth_date", "birth_place")  # a person's fields, and no more


def event_column(header: str) -> tuple[str, str] | None:
    """The event, and `date` or `place`. A remark in brackets may follow."""
    key = "" if header in _FLAT_NAMES else squashed(header.partition("(")[0])
    return next((named for named, pattern in _HEADERS.items() if pattern.fullmatch(key)), None)


class EventColumns:
    """`fields` are those that the sheet has columns for, which come first."""

    def __init__(self, headers: list[str], fields: set[Path]) -> None:
        self.used: set[int] = set()
        self._positions: dict[tuple[str, str], int] = {}
        for position, header in enumerate(headers):
            if (named := event_column(header)) and (named[1],) not in fields:
                self._positions.setdefault(named, position)
        self.columns = set(self._positions.values())
        dated = {event: at for (event, field), at in self._positions.items() if field == "date"}
        self.dates = set(dated.values())
        # Any register may give a date of birth, or of the parents' marriage.
        self._kinds = {
            position: EVENTS.get(event, event)
            for event, position in dated.items()
            if event in ("baptism", "death", "burial") and ("kind",) not in fields
        }

    def kind(self, cells: list[str]) -> str | None:
        """Only of a row that has such a date: in a list of people, the others may be alive."""
        kinds = set(self._kinds.values())
        return kinds.pop() if len(kinds) == 1 and any(cells[at] for at in self._kinds) else None

    def values(self, cells: list[str], kind: str | None, stated: str | None) -> dict[Path, str]:
        """`stated` is the row's `event`."""
        values: dict[Path, str] = {}
        if not self._positions:
            return values
        events = [event for event in _WORDS if EVENTS.get(event, event) == kind]
        for event in sorted(events, key=lambda each: each != stated):
            for field in ("date", "place"):
                position = self._positions.get((event, field))
                if position is None:
                    continue
                self.used.add(position)
                if cells[position] and (field,) not in values:
                    values[field,] = cells[position]
                    if field == "date" and event in EVENTS and not stated:
                        values["event",] = event
        return values
