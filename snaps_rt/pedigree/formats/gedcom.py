"""GEDCOM 5.5.1 and 7. Each record stands alone, so a whole store can be written as it is read."""

from collections import defaultdict
from datetime import date
from typing import Final

from snaps_rt.pedigree.formats import notes
from snaps_rt.pedigree.formats.gedcom_lines import Lines, Version, day_value
from snaps_rt.pedigree.views import Event, Family, Particulars, Pedigree, Relative, Sex

NOTES: Final = (
    "Occupations, addresses, witnesses and other spellings of names are left out.",
    "A birth year marked ABT is worked out from a stated age.",
)

_TAGS: Final = {
    "birth": "BIRT",
    "stillbirth": "BIRT",
    "baptism": "CHR",
    "death": "DEAT",
    "burial": "BURI",
    "marriage": "MARR",
    "banns": "MARB",
}
_SOURCE: Final = "@S1@"
_SUBMITTER: Final = "@U1@"


def as_gedcom(pedigree: Pedigree, version: Version, today: date) -> tuple[str, list[str]]:
    headed: dict[int, list[Family]] = defaultdict(list)
    childhood: dict[int, list[Family]] = defaultdict(list)
    for family in pedigree.families:
        for partner in family.partners:
            headed[partner].append(family)
        for child in {*family.children, *family.adopted, *family.stepchildren}:
            childhood[child].append(family)
    stepchildren = [child for family in pedigree.families for child in family.stepchildren]
    remarks = [
        *NOTES,
        *notes.about(stepchildren, "A step-parent is an associate (ASSO), and no parent, of"),
    ]
    sexes = {relative.person: relative.sex for relative in pedigree.people}
    writer = Gedcom(version)
    records = [
        writer.head([*notes.truncation(pedigree), *remarks], today),
        *(writer.person(one, childhood[one.person], headed[one.person]) for one in pedigree.people),
        *(writer.family(family, sexes[family.partners[0]]) for family in pedigree.families),
        writer.tail(),
    ]
    return "".join(records), remarks


class Gedcom:
    """Each public method gives the text of whole records."""

    def __init__(self, version: Version) -> None:
        self._version = version
        self._lines = Lines(version)

    def head(self, remarks: list[str], today: date) -> str:
        lines = self._lines
        lines.add(0, "HEAD")
        lines.add(1, "GEDC")
        lines.add(2, "VERS", self._version)
        if not lines.is_seven:
            lines.add(2, "FORM", "LINEAGE-LINKED")
            lines.add(1, "CHAR", "UTF-8")
        lines.add(1, "SOUR", "SNAPS-RT")
        lines.add(1, "DATE", day_value(today))
        lines.add(1, "SUBM", _SUBMITTER)
        lines.text(1, "NOTE", " ".join(remarks))
        lines.add(0, _SUBMITTER, "SUBM")
        lines.add(1, "NAME", "snaps-rt")
        lines.add(0, _SOURCE, "SOUR")
        lines.add(1, "TITL", "Birth, death and marriage certificates, cited by their ids")
        return lines.taken()

    def person(self, person: Particulars, childhood: list[Family], headed: list[Family]) -> str:
        lines = self._lines
        lines.add(0, _person_pointer(person.person), "INDI")
        self._names(person)
        lines.add(1, "SEX", person.sex or "U")
        self._birth(person)
        self._death(person)
        for family in childhood:
            self._childhood(person.person, family)
        for family in filter(_is_written, headed):
            lines.add(1, "FAMS", _family_pointer(family))
        for remark in _remarks(person):
            lines.text(1, "NOTE", remark)
        for citation in person.citations:
            self._cite(1, citation.certificate_id)
            role = citation.role.replace("_", " ")
            lines.text(2, "NOTE", f"{citation.kind}, as {role} {citation.source_url or ''}")
        return lines.taken()

    def family(self, family: Family, first_partners_sex: Sex) -> str:
        lines = self._lines
        if not _is_written(family):
            return ""
        lines.add(0, _family_pointer(family), "FAM")
        is_lone_mother = len(family.partners) == 1 and first_partners_sex == "F"
        tags = ("WIFE",) if is_lone_mother else ("HUSB", "WIFE")
        for tag, partner in zip(tags, family.partners, strict=False):
            lines.add(1, tag, _person_pointer(partner))
        for child in dict.fromkeys((*family.children, *family.adopted)):
            lines.add(1, "CHIL", _person_pointer(child))
        if family.marriage:
            self._event(family.marriage)
        return lines.taken()

    def tail(self) -> str:
        self._lines.add(0, "TRLR")
        return self._lines.taken()

    def _names(self, person: Particulars) -> None:
        forename = _without_slashes(person.forename)
        if forename or person.surname:
            self._lines.text(1, "NAME", f"{forename} /{_without_slashes(person.surname)}/")
        for surname in person.married_surnames:
            self._lines.text(1, "NAME", f"{forename} /{_without_slashes(surname)}/")
            self._lines.word(2, "TYPE", "married")

    def _birth(self, person: Particulars) -> None:
        if person.birth:
            self._event(person.birth)
        elif person.birth_year:
            self._lines.add(1, "BIRT")
            year = str(person.birth_year)
            self._lines.add(2, "DATE", year if person.added_by_hand else f"ABT {year}")

    def _death(self, person: Particulars) -> None:
        if person.death:
            self._event(person.death)
            if person.age_at_death is not None:
                self._lines.add(2, "AGE", f"{person.age_at_death}y")
            self._lines.text(2, "CAUS", person.death.cause_of_death)
        elif person.deceased:
            self._lines.add(1, "DEAT", "Y")

    def _event(self, event: Event) -> None:
        lines, tag = self._lines, _TAGS[event.event or event.kind]
        # With neither a date nor a place, only a Y says that it happened.
        is_bare = not (event.date or event.place) and (lines.is_seven or tag in ("DEAT", "MARR"))
        lines.add(1, f"{tag} Y" if is_bare else tag)
        if event.event == "stillbirth":
            lines.add(2, "TYPE", "Stillbirth")
        lines.date(2, event.date)
        lines.text(2, "PLAC", event.place)
        if event.certificate_id:
            self._cite(2, event.certificate_id)

    def _childhood(self, child: int, family: Family) -> None:
        """Most programs take any child of a family for a born one, unless it is "adopted"."""
        lines = self._lines
        if child in family.children or child in family.adopted:
            lines.add(1, "FAMC", _family_pointer(family))
            lines.word(2, "PEDI", "birth" if child in family.children else "adopted")
            if child in family.doubtful:
                lines.word(2, "STAT", "challenged")
        for partner in family.partners if child in family.stepchildren else ():
            lines.add(1, "ASSO", _person_pointer(partner))
            if lines.is_seven:
                lines.add(2, "ROLE", "OTHER")
                lines.add(3, "PHRASE", "step-parent")
            else:
                lines.add(2, "RELA", "step-parent")

    def _cite(self, level: int, certificate_id: str) -> None:
        self._lines.add(level, "SOUR", _SOURCE)
        self._lines.text(level + 1, "PAGE", certificate_id)


def _remarks(person: Particulars) -> list[str]:
    remarks = [f"Diagnosis: {diagnosis.text}" for diagnosis in person.diagnoses]
    if person.added_by_hand:
        remarks.append("Added by hand, from no certificate")
    if person.alive_at:
        remarks.append(f"Known to be alive on {person.alive_at.isoformat()}")
    if isinstance(person, Relative) and person.death_link and person.death_link.is_doubtful:
        remarks.append("The link to the death certificate is doubtful")
    return remarks


def _is_written(family: Family) -> bool:
    """A lone step-parent makes no family."""
    return bool(len(family.partners) > 1 or family.children or family.adopted)


def _person_pointer(person: int) -> str:
    return f"@I{notes.identifier(person)}@"


def _family_pointer(family: Family) -> str:
    return f"@F{'X'.join(map(notes.identifier, sorted(family.partners)))}@"


def _without_slashes(name: str | None) -> str:
    """Slashes mark the surname, so one that was transcribed becomes its look-alike."""
    return (name or "").replace("/", "\N{DIVISION SLASH}")
