"""What the queries return. Each is sent as JSON just as it stands."""

from msgspec import Raw, Struct

from snaps_rt.certificates.schema import Party
from snaps_rt.pedigree.views import Event, Summary
from snaps_rt.search.ranking import Match


class Appearance(Struct):
    """A mention: one role on one certificate."""

    certificate_id: str
    role: str
    kind: str
    date: str | None
    place: str | None
    as_written: Party


class Hit(Summary):
    score: float  # 100 if everything asked for matches exactly
    matches: dict[str, Match]  # for each field asked for
    matched: Appearance  # the certificate whose year and place were scored
    father_name: str | None  # these tell namesakes apart
    mother_name: str | None
    spouse_name: str | None
    partner_name: str | None  # the other parent of a child, if no certificate shows any marriage


class Results(Struct, omit_defaults=True):
    results: list[Hit]
    incomplete: bool = False  # the names are so common that a better match may have been missed


class PersonDetail(Summary):
    names: list[str]  # every way it is written, the commonest first
    events: list[Event]
    mentions: list[Appearance]
    father: Summary | None
    mother: Summary | None
    siblings: list[Summary]
    spouses: list[Summary]
    partners: list[Summary]  # other parents of their children, whom nothing shows they married
    children: list[Summary]


class Revision(Struct):
    revision: int
    certificate: Raw  # as it was sent


class CertificateDetail(Struct):
    id: str
    revision: int
    certificate: Raw
    people: dict[str, int]  # role to today's person
    earlier_revisions: list[Revision]  # oldest first
