"""The dates and ages on one certificate, and what they imply of when each person was born."""

from typing import Final

from snaps_rt.certificates.ages import read_age
from snaps_rt.certificates.dates import Date, read_date
from snaps_rt.certificates.schema import Certificate, Party, Text
from snaps_rt.certificates.words import fold
from snaps_rt.linking.mention import BABY, FEMALE, NEWLYWED, SINGLE, Mention

YEAR: Final = 365
VAGUE: Final = 12 * YEAR  # a wider range than this says too little to be called a date
# Typical ages, for placing people whose own age is not given.
FATHERHOOD: Final = 33 * YEAR
MOTHERHOOD: Final = 30 * YEAR
FIRST_WEDDING: Final = 25 * YEAR
LATER_WEDDING: Final = 38 * YEAR
AGE_GAP: Final = 3 * YEAR
BAPTISM_DELAY: Final = YEAR // 2
REGISTRATION_DELAY: Final = 42


def checked_date(text: Text, field: str, warnings: list[str]) -> Date | None:
    if not text:
        return None
    date = read_date(str(text))
    if date is None:
        if fold(str(text)):
            warnings.append(f"`{field}` cannot be read, and counts as unknown")
    elif not date.clear:
        warnings.append(f"`{field}` is unclear, and counts as any date that it could be")
    return date


def event_span(certificate: Certificate, date: Date | None, warnings: list[str]) -> tuple[int, int]:
    if date is not None and date.first and date.last - date.first <= VAGUE:
        return date.first, date.last
    registered = checked_date(certificate.registered, "registered", warnings)
    if registered is not None and registered.first and registered.last - registered.first <= VAGUE:
        return max(registered.first - REGISTRATION_DELAY, 1), registered.last
    return 0, 0


def wedding_digits(date: Date | None) -> int:
    return 0 if date is None else date.year * 10_000 + date.month * 100 + date.day


def wedding_day(digits: int) -> int:
    """Near enough, for comparing with other events; 0 if the year is unknown."""
    year, month = digits // 10_000, digits // 100 % 100
    return year and (year - 1) * 146_097 // 400 + (month or 7) * 61 // 2 - 15


def date_birth(mention: Mention, party: Party, role: str, warnings: list[str]) -> None:
    """Fill in when the person was born, as far as their own fields and part say."""
    first = last = 0
    if party.birth_date:
        born = checked_date(party.birth_date, f"people.{role}.birth_date", warnings)
        if born is not None:
            first, last = born.first, born.last
    if not first and party.age is not None and party.age != "":
        age = read_age(str(party.age))
        if (age is None and fold(str(party.age))) or (age is not None and not age.clear):
            counts_as = "unknown" if age is None else "any age that it could be"
            warnings.append(f"`people.{role}.age` is unclear, and counts as {counts_as}")
        if age is not None and mention.first:
            first, last = mention.first - age.most, mention.last - age.least
    if not first and mention.part == BABY and mention.first:
        first, last = mention.first - (BAPTISM_DELAY if mention.rite else 0), mention.last
    if first > 0 and last - first <= VAGUE:
        mention.born_first, mention.born_last = first, last
        mention.era = (first + last) // 2
    elif mention.part == NEWLYWED and mention.first:
        usual_age = LATER_WEDDING if mention.status > SINGLE else FIRST_WEDDING
        mention.era = max(mention.first - usual_age, 0)


def date_parent(parent: Mention, child: Mention) -> None:
    parent.child_first, parent.child_last = child.born_first, child.born_last
    if child.era and not parent.era:
        parent.era = max(child.era - (MOTHERHOOD if parent.side == FEMALE else FATHERHOOD), 0)


def date_partner(partner: Mention, known: Mention) -> None:
    if known.era and not partner.era:
        partner.era = max(known.era + (AGE_GAP if partner.side == FEMALE else -AGE_GAP), 0)
