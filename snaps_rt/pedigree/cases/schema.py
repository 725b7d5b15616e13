"""A case as it is written: a proband, and what is known of people beyond their certificates."""

from collections import Counter
from datetime import date
from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta, Struct

from snaps_rt.certificates.dates import read_date
from snaps_rt.errors import InvalidInputError
from snaps_rt.pedigree.conditions import Condition
from snaps_rt.pedigree.extract import checked
from snaps_rt.pedigree.views import Scope

MAX_BYTES: Final = 256 * 1024
VAGUEST_YEARS: Final = 12  # ages come from the middle of a date, so a wider one would invent them
USUAL_DEGREE: Final = 3  # as far as cousins, which is what a cancer clinic asks for

PersonId = Annotated[int, Meta(gt=-100_000, lt=1 << 62)]
PersonIds = Annotated[list[PersonId], Meta(max_length=10)]
Words = Annotated[str, Meta(min_length=1, max_length=200)]


class _Part(Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class CaseDiagnosis(_Part):
    site: Words
    age: Annotated[int, Meta(ge=0, le=120)] | None = None
    status: Literal["reported", "confirmed"] = "reported"


class CasePerson(_Part):
    """A negative id adds a person. With a stored person's id, it overrules their certificates."""

    person: PersonId
    forename: Words | None = None
    surname: Words | None = None
    sex: Literal["M", "F"] | None = None
    birth_date: Words | None = None
    death_date: Words | None = None
    cause_of_death: Words | None = None
    deceased: bool | None = None  # false overrules a death that was linked to them
    alive_at: date | None = None
    diagnoses: Annotated[list[CaseDiagnosis], Meta(max_length=20)] = []
    father: PersonId | None = None
    mother: PersonId | None = None
    not_father: PersonId | None = None
    not_mother: PersonId | None = None
    spouses: PersonIds = []
    adoptive_parents: PersonIds = []

    def relatives(self) -> list[int]:
        parents = self.father, self.mother, self.not_father, self.not_mother
        named = [parent for parent in parents if parent is not None]
        return named + self.spouses + self.adoptive_parents

    @property
    def has_died(self) -> bool:
        return bool(self.deceased or self.death_date or self.cause_of_death)


class Case(_Part):
    proband: PersonId
    people: Annotated[list[CasePerson], Meta(max_length=500)] = []
    degree: int | None = None
    generations: int | None = None
    condition: Words | None = None
    notes: Annotated[str, Meta(max_length=10_000)] = ""

    @property
    def scope(self) -> Scope:
        if self.degree is None and self.generations is None:
            return Scope(degree=USUAL_DEGREE)
        return Scope(self.generations, self.degree)

    def named(self) -> list[int]:
        """Every id in the case."""
        ids = (each for entry in self.people for each in (entry.person, *entry.relatives()))
        return list(dict.fromkeys((self.proband, *ids)))


def parse_case(text: bytes) -> Case:
    """With every check that needs no store."""
    if len(text) > MAX_BYTES:
        raise InvalidInputError(f"a case may be at most {MAX_BYTES:,} bytes")
    try:
        case = msgspec.json.decode(text.decode("utf-8-sig"), type=Case)
    except msgspec.DecodeError as error:
        raise InvalidInputError(f"this is not a case: {error}") from None
    except UnicodeDecodeError:
        raise InvalidInputError("a case must be UTF-8") from None
    _check_ids(case)
    checked(case.scope)
    if case.condition is not None:
        Condition(case.condition)
    for entry in case.people:
        if problem := _unreadable_date(entry) or _contradiction(entry):
            raise InvalidInputError(f"person {entry.person} {problem}")
    return case


def _check_ids(case: Case) -> None:
    listed = Counter(entry.person for entry in case.people)
    for person in case.named():
        if not person:
            raise InvalidInputError("0 is nobody's id; leave the field out")
        if listed[person] > 1:
            raise InvalidInputError(f"person {person} is listed twice in `people`")
        if person < 0 and not listed[person]:
            raise InvalidInputError(f"person {person} is named, but is not in `people`")


def _unreadable_date(entry: CasePerson) -> str:
    for field, text in (("birth_date", entry.birth_date), ("death_date", entry.death_date)):
        if not text:
            continue
        if not ((when := read_date(text)) and when.first):
            return f"has a `{field}` that cannot be read as a date"
        if when.last - when.first > VAGUEST_YEARS * 366:
            return (
                f"has a `{field}` that spans more than {VAGUEST_YEARS} years; "
                "give a closer one, such as `abt 1990` or `1985-1995`, or leave it out"
            )
    return ""


def _contradiction(entry: CasePerson) -> str:
    if entry.deceased is False and entry.has_died:
        return "has a death, but `deceased` is false"
    if entry.person > 0 and (entry.forename or entry.surname):
        return "is stored, so their names come from their certificates"
    if entry.father is not None and entry.father == entry.not_father:
        return "has the same `father` and `not_father`"
    if entry.mother is not None and entry.mother == entry.not_mother:
        return "has the same `mother` and `not_mother`"
    return ""
