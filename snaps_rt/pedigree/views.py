"""People and families as they are shown. Text is as transcribed, and None where there is none."""

from datetime import date
from typing import Final, Literal

from msgspec import Struct

DOUBTFUL_BELOW: Final = 0.9  # a link's probability

Sex = Literal["M", "F"] | None
Side = Literal["maternal", "paternal", "both", "none"]
Status = Literal["reported", "confirmed", "death-certificate"]
Format = Literal["json", "text", "svg", "report", "gedcom", "gedcom7", "ped", "canrisk", "csv"]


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


class Citation(Struct):
    """A certificate that names a person."""

    certificate_id: str
    kind: str  # birth, death or marriage; or baptism, stillbirth, burial or banns
    role: str
    date: str | None
    place: str | None
    source_url: str | None


class Diagnosis(Struct):
    site: str  # a key of `cancers.SITES`, such as "breast"; or any other words
    age: int | None  # at diagnosis, which a death certificate never gives
    status: Status

    @property
    def text(self) -> str:
        age = "" if self.age is None else f" at {self.age}"
        return f"{self.site}{age} ({self.status})"


class WeakLink(Struct):
    """The linker's belief that two certificates name the same person."""

    person: int
    probability: float
    certificates: tuple[str, str]

    @property
    def is_doubtful(self) -> bool:
        return self.probability < DOUBTFUL_BELOW


class Particulars(Summary):
    """What is known of someone, whoever's pedigree they are in."""

    birth_year: int | None = None  # from a birth or a stated age; never guessed from relatives
    deceased: bool = False  # False says only that no death is known
    age_at_death: int | None = None  # in whole years
    alive_at: date | None = None  # the last day they are known to have lived, unless deceased
    diagnoses: list[Diagnosis] = []
    added_by_hand: bool = False  # then `person` is negative
    citations: list[Citation] = []  # their own certificates, or else the first to name them
    cohesion: float = 1.0  # the probability of the weakest link among all their certificates


class Relative(Particulars, kw_only=True):
    relation: str  # to the person whose pedigree this is
    generation: int  # 1 for their parents, -1 for their children
    father: int | None  # biological, and only if in the pedigree too
    mother: int | None
    side: Side = "none"  # "both" for full siblings; "none" for oneself, descendants and in-laws
    degree: int | None = None  # 0 for oneself; None unless related by blood
    weakest_link: WeakLink | None = None  # on the way here; None if the way needs no link
    death_link: WeakLink | None = None  # the weakest on from there to their death certificate
    impossible: str | None = None  # why they cannot be their parent's child, if the years say so
    twin_group: int | None = None  # shared by those born together: the id of the first of them
    affected: bool = False  # by the pedigree's condition


class Family(Struct):
    """A couple, or a lone parent, with those of their children who are in the pedigree."""

    partners: list[int]
    marriage: Event | None
    children: list[int]  # born to these partners; eldest first
    adopted: list[int] = []  # these two are not among `children`, and may be another family's
    stepchildren: list[int] = []
    doubtful: list[int] = []  # those of `children` placed here by a doubtful link, or impossibly
    related: bool = False  # the partners are known to share an ancestor


class Scope(Struct, frozen=True):
    """How far a pedigree reaches: one or the other."""

    generations: int | None = None
    degree: int | None = None


class AffectedCount(Struct):
    """Blood relatives of one degree on one side."""

    degree: int
    side: Side
    affected: int
    relatives: int  # affected or not
    unknown: int  # those with neither a cause of death nor a diagnosis


class Pedigree(Struct):
    person: int
    generations: int  # as asked for; or, by degree, as far up or down as anyone lies
    people: list[Relative]  # that person first
    families: list[Family]
    truncated: bool  # the farthest relatives were left out, to keep within a limit
    scope: Scope = Scope()
    condition: str | None = None  # in words, such as "breast cancer"
    affected: list[AffectedCount] = []  # by degree and then side; empty without a condition
