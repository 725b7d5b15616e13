"""A posting: one of a person's names, with one of their events, and all that scoring needs.

It is 32 bytes, little-endian, with the fields of `FIELDS`. The two credits are percentages: less
than 100 for a name that the person only perhaps went by.
"""

import struct
from datetime import date
from typing import Final

from snaps_rt.search.card import Card

FIELDS: Final = (
    ("person", "I"),
    ("surname", "I"),
    ("forename", "I"),
    ("middle_name", "I"),
    ("forename_credit", "B"),
    ("surname_credit", "B"),
    ("kind", "B"),
    ("sex", "B"),
    ("mention", "I"),
    ("place", "I"),
    ("first_year", "H"),
    ("last_year", "H"),
)
_NAME: Final = struct.Struct("<" + "".join([code for _, code in FIELDS[:6]]))
_EVENT: Final = struct.Struct("<" + "".join([code for _, code in FIELDS[6:]]))
_HEAD: Final = struct.Struct("<III")
POSTING_BYTES: Final = _NAME.size + _EVENT.size
FORENAME_SPAN: Final = 16**3

FULL_CREDIT: Final = 100
MIDDLE_NAME_CREDIT: Final = 80
HUSBAND_CREDIT: Final = 95
AS_SPELT: Final = 0  # no credit unless asked for in just this spelling, and then full credit


def postings(person_id: int, card: Card) -> set[bytes]:
    sex, forenames, middle_name, surnames, husbands, events = card
    if not events:
        return set()
    given = dict.fromkeys(forenames or (0,), FULL_CREDIT)
    if middle_name:
        given.setdefault(middle_name, MIDDLE_NAME_CREDIT)
    family = dict.fromkeys(husbands, HUSBAND_CREDIT)
    for surname in surnames:
        family[surname] = FULL_CREDIT
    pooled = [
        _NAME.pack(person_id, surname, forename, middle_name, forename_credit, surname_credit)
        for surname, surname_credit in family.items()
        for forename, forename_credit in given.items()
    ]
    found: set[bytes] = set()
    for mention, kind, first, last, place, spelt_forename, spelt_surname, spelt_married in events:
        first_year = _year(first)
        last_year = first_year if last == first else _year(last)
        names = pooled
        # The linker may have mended a name that was right, so the spelling is filed as well.
        for surname in (spelt_surname, spelt_married):
            if surname and (surname not in family or spelt_forename not in given):
                credits = given.get(spelt_forename, AS_SPELT), family.get(surname, AS_SPELT)
                spelt = _NAME.pack(person_id, surname, spelt_forename, middle_name, *credits)
                names = [*names, spelt]
        event = _EVENT.pack(kind, sex, mention, place, first_year, last_year)
        found.update([name + event for name in names])
    return found


def surname_of(posting: bytes) -> int:
    return int.from_bytes(posting[4:8], "little")


def path_of(posting: bytes) -> int:
    """A common surname is divided first by forename, and then by person."""
    head: tuple[int, int, int] = _HEAD.unpack_from(posting)
    person_id, _, forename = head
    return forename % FORENAME_SPAN + person_id * FORENAME_SPAN


def _year(day: int) -> int:
    return date.fromordinal(day).year if day else 0
