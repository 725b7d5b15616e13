"""People and families as they are shown. Text is as transcribed, and None where there is none."""

from typing import Literal

from msgspec import Struct

Sex = Literal["M", "F"] | None


class Event(Struct):
    """A birth, death or marriage, as one certificate gives it."""

    kind: str
    event: str | None  # baptism, stillbirth, burial or banns
    date: str | None
    year: int | None  # None unless the date settles it
    place: str | None
    age: str | None
    cause_of_death: str | None
    certificate_id: str


class Summary(Struct):
    person: int
    forename: str | None
    surname: str | None  # at birth
    married_surnames: list[str]
    sex: Sex
    birth: Event | None
    death: Event | None

    @property
    def name(self) -> str:
        if not self.married_surnames:
            return " ".join(filter(None, (self.forename, self.surname))) or "(unnamed)"
        married = " ".join(filter(None, (self.forename, " or ".join(self.married_surnames))))
        return f"{married} née {self.surname}" if self.surname else married


class Relative(Summary):
    relation: str  # to the person whose pedigree this is
    generation: int  # 1 for their parents, -1 for their children
    father: int | None  # only if in the pedigree too
    mother: int | None


class Family(Struct):
    """A couple, or a lone parent, with those of their children who are in the pedigree."""

    partners: list[int]
    marriage: Event | None
    children: list[int]  # eldest first


class Pedigree(Struct):
    person: int
    generations: int
    people: list[Relative]  # that person first
    families: list[Family]
    truncated: bool  # the farthest relatives were left out, to keep within a limit
