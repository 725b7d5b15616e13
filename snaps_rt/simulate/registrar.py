"""Writes events into the registers, with the columns that Scottish registers had."""

from collections import Counter
from datetime import date
from typing import NamedTuple

import msgspec

from snaps_rt.certificates import schema
from snaps_rt.certificates.schema import Certificate, Kind, Party, People
from snaps_rt.simulate.informant import Informant
from snaps_rt.simulate.population import Birth, Death, Event, Identity, Resident, Wedding

REGISTRATION_BEGINS = date(1855, 1, 1).toordinal()
# In these years the forms asked for neither the parents' marriage nor a spouse's name.
SHORT_FORMS = range(date(1856, 1, 1).toordinal(), date(1861, 1, 1).toordinal())
MONTHS = "January February March April May June July August September October November December"
MONTH_NAMES = MONTHS.split()
WORKING_AGE = 14 * 365


class Record(NamedTuple):
    """A certificate, and the number of the person who is truly behind each of its roles."""

    certificate: Certificate
    truth: dict[str, int]

    @property
    def json(self) -> bytes:
        return msgspec.json.encode(self.certificate)


class Registrar:
    def __init__(self, informant: Informant) -> None:
        self._informant = informant
        self._entries: Counter[str] = Counter()

    def register(self, event: Event) -> Record:
        page = Page(self._informant, event.day)
        if isinstance(event, Birth):
            return self._numbered(page, "birth", _birth(page, event))
        if isinstance(event, Death):
            return self._numbered(page, "death", _death(page, event.deceased))
        return self._numbered(page, "marriage", _marriage(page, event))

    def _numbered(self, page: Page, kind: Kind, certificate: Certificate) -> Record:
        book = f"{kind[0].upper()}/{date.fromordinal(page.day).year}/{certificate.place}"
        self._entries[book] += 1
        certificate.id, certificate.kind = f"{book}/{self._entries[book]}", kind
        certificate.people = People(**page.parties)
        return Record(certificate, page.truth)


class Page:
    """One entry while it is being written."""

    def __init__(self, informant: Informant, day: int) -> None:
        self.informant = informant
        self.day = day
        self.parties: dict[str, Party] = {}
        self.truth: dict[str, int] = {}
        self._spellings: dict[str, str] = {}

    def heading(self, resident: Resident, longest_delay: int) -> Certificate:
        return Certificate(
            id="",
            date=_written(self.day),
            place=resident.home.parish.name,
            address=resident.home.address,
            registered=_written(self.day + self.informant.delay(longest_delay)),
        )

    def name(self, role: str, who: Identity, husband: Identity | None = None) -> Party:
        """A wife or widow goes under her husband's surname, with her own beside it."""
        party = Party(
            forename=self.informant.forename(who, principal=role in schema.PRINCIPALS),
            surname=self.spelt(who.surname),
        )
        if husband:
            party.surname, party.maiden_surname = self.spelt(husband.surname), party.surname
        elif who.sex == "M" and self.day - who.born > WORKING_AGE:
            party.occupation = who.trade
        self.parties[role], self.truth[role] = party, who.number
        return party

    def spelt(self, surname: str) -> str:
        if surname not in self._spellings:
            self._spellings[surname] = self.informant.surname(surname)
        return self._spellings[surname]


def _birth(page: Page, birth: Birth) -> Certificate:
    certificate = page.heading(birth.mother, 21)
    father, mother, _, acknowledged = birth.child.parents
    page.name("child", birth.child.who).sex = birth.child.who.sex
    if acknowledged:
        page.name("father", father).deceased = father.dies < birth.day or None
    party = page.name("mother", mother, father if birth.marriage else None)
    if not birth.marriage:
        party.occupation = mother.trade
    elif birth.day not in SHORT_FORMS:
        day = min(page.informant.wedding_day(birth.marriage.day), birth.day)
        certificate.parents_marriage = schema.Wedding(_written(day), birth.marriage.place)
    return certificate


def _death(page: Page, deceased: Resident) -> Certificate:
    who, informant = deceased.who, page.informant
    certificate = page.heading(deceased, 8)
    certificate.cause_of_death = who.cause_of_death
    party = _principal(page, "deceased", deceased)
    party.sex, party.age = who.sex, informant.age_at_death(page.day - who.born)
    # Her parents' column gives it instead.
    party.maiden_surname = None
    if page.day not in SHORT_FORMS:
        _spouses(page, deceased)
    # The older the dead, the likelier that the informant never knew their parents.
    _parents(page, "", deceased, doubt=max(0, (page.day - who.born) / 365 - 35) / 250)
    return certificate


def _marriage(page: Page, wedding: Wedding) -> Certificate:
    for role, resident in (("groom", wedding.groom), ("bride", wedding.bride)):
        party = _principal(page, role, resident)
        party.age = page.informant.age_at_marriage(page.day - resident.who.born)
        party.address = f"{resident.home.address}, {resident.home.parish.name}"
        if not resident.marriages:
            party.marital_status = "Bachelor" if role == "groom" else "Spinster"
        _parents(page, f"{role}_", resident, doubt=0.005)
    return page.heading(wedding.bride, 3)


def _principal(page: Page, role: str, resident: Resident) -> Party:
    who, marriages = resident.who, resident.marriages
    husband = marriages[-1].spouse if marriages and who.sex == "F" else None
    party = page.name(role, who, husband)
    if resident.partner:
        party.marital_status = "Married"
    elif marriages:
        party.marital_status = "Widow" if who.sex == "F" else "Widower"
    elif page.day - who.born > WORKING_AGE:
        party.marital_status, party.occupation = "Single", who.trade
    return party


def _spouses(page: Page, deceased: Resident) -> None:
    """The last spouse first. Earlier ones are often forgotten."""
    roles = ("spouse", "spouse_2", "spouse_3")
    for role, marriage in zip(roles, reversed(deceased.marriages), strict=False):
        if role != "spouse" and page.informant.chance(0.35):
            return
        living = deceased.partner and deceased.partner.who is marriage.spouse
        page.name(role, marriage.spouse).deceased = not living or None


def _parents(page: Page, prefix: str, child: Resident, doubt: float) -> None:
    """`doubt` is the chance of each lapse: no parents, a wrong mother, no maiden surname."""
    father, mother, married, acknowledged = child.parents
    informant = page.informant
    if informant.chance(doubt / 2):
        return
    if acknowledged:
        party = page.name(f"{prefix}father", father)
        party.deceased = (father.dies < page.day and informant.chance(0.93)) or None
        party.relation = None if married else "reputed"
    if acknowledged and informant.chance(doubt / 2):
        return
    party = page.name(f"{prefix}mother", mother, father if married else None)
    party.deceased = (mother.dies < page.day and informant.chance(0.93)) or None
    if informant.chance(doubt / 2):
        party.forename = informant.wrong_forename(mother)
    if informant.chance(doubt):
        party.maiden_surname = None


def _written(day: int) -> str:
    # Not strftime, whose month names follow the locale.
    when = date.fromordinal(day)
    return f"{when.day} {MONTH_NAMES[when.month - 1]} {when.year}"
