"""One person's particulars, with what a case says of them."""

from collections.abc import Iterator
from datetime import date

from msgspec.structs import replace

from snaps_rt.certificates.dates import read_date
from snaps_rt.pedigree.cancers import UNSPECIFIED, cancers_in, site_named
from snaps_rt.pedigree.cases.schema import CasePerson
from snaps_rt.pedigree.graph import Birthday
from snaps_rt.pedigree.lives import years_between
from snaps_rt.pedigree.views import Diagnosis, Event, Particulars


def stranger(person: int) -> Particulars:
    return Particulars(person, None, None, [], None, None, None, added_by_hand=True)


def likeliest_day(text: str | None) -> Birthday:
    when = read_date(text) if text else None
    if when is None:
        return Birthday(0, is_exact=False)
    return Birthday((when.first + when.last) // 2, when.first == when.last)


def amended(known: Particulars, entry: CasePerson, born: Birthday) -> Particulars:
    """The case prevails over the certificates. `born` takes the case into account already."""
    person = replace(
        known,
        forename=entry.forename or known.forename,
        surname=entry.surname or known.surname,
        sex=entry.sex or known.sex,
    )
    if entry.birth_date:
        person.birth = _event("birth", entry.birth_date, known.birth)
        person.birth_year = date.fromordinal(born.day).year
    if entry.deceased is False:
        _revive(person)
    elif entry.has_died:
        _bury(person, entry, born)
    alive = [day for day in (entry.alive_at, known.alive_at) if day]
    person.alive_at = None if person.deceased else max(alive, default=None)
    person.diagnoses = _diagnoses(entry, person.diagnoses)
    return person


def impossibilities(person: Particulars, entry: CasePerson) -> Iterator[str]:
    """Of what the case says, given the person as amended. A year's slack allows for birthdays."""
    born, died = person.birth_year, person.death.year if person.death else None
    alive = entry.alive_at.year if entry.alive_at else None
    if born and died and died < born and (entry.birth_date or entry.death_date):
        yield "dies before being born"
    if alive and born and alive < born:
        yield "has an `alive_at` before their birth"
    if alive and died and alive > died:
        yield "has an `alive_at` after their death; if that is not theirs, set `deceased` to false"
    last = died or (None if person.deceased else alive)
    eldest = max((each.age or 0 for each in entry.diagnoses), default=0)
    if born and last and born <= last < born + eldest - 1:
        yield f"has a diagnosis at {eldest}, an age that they are not known to have reached"


def doubts(entry: CasePerson) -> Iterator[str]:
    """The site is not quoted, because warnings go into exports that leave out free text."""
    for number, each in enumerate(entry.diagnoses, 1):
        is_vague = each.site.lower().strip(" .") in ("cancer", UNSPECIFIED)
        if not is_vague and site_named(each.site) in (None, UNSPECIFIED):
            yield (
                f"diagnosis {number} of person {entry.person} does not name one known site of "
                "cancer, so it counts towards no site; check its spelling"
            )


def _revive(person: Particulars) -> None:
    person.deceased, person.death, person.age_at_death = False, None, None
    person.diagnoses = [each for each in person.diagnoses if each.status != "death-certificate"]
    person.citations = [each for each in person.citations if each.role != "deceased"]


def _bury(person: Particulars, entry: CasePerson, born: Birthday) -> None:
    person.deceased = True
    if entry.death_date or entry.cause_of_death:
        person.death = _event("death", entry.death_date, person.death, entry.cause_of_death)
    died = likeliest_day(entry.death_date)
    if died.day and person.birth_year and born.day:
        age = years_between(date.fromordinal(born.day), date.fromordinal(died.day))
        person.age_at_death = max(age, 0)


def _event(kind: str, when: str | None, stored: Event | None, cause: str | None = None) -> Event:
    """It cites no certificate, since none says this."""
    event = replace(
        stored or Event(kind, None, None, None, None, None, None, ""), certificate_id=""
    )
    if when and (read := read_date(when)):
        event.event, event.date, event.year, event.age = None, when, read.year or None, None
    event.cause_of_death = cause or event.cause_of_death
    return event


def _diagnoses(entry: CasePerson, known: list[Diagnosis]) -> list[Diagnosis]:
    """A cancer that is also the cause of death is one cancer, and not two."""
    found = [Diagnosis(_site(each.site), each.age, each.status) for each in entry.diagnoses]
    fatal = [Diagnosis(site, None, "reported") for site in cancers_in(entry.cause_of_death or "")]
    if entry.cause_of_death:  # it replaces the certificate's, whose cancers stay only if repeated
        repeated = {each.site for each in fatal}
        known = [one for one in known if one.status != "death-certificate" or one.site in repeated]
    for others in (known, fatal):
        sites = {each.site for each in found}
        found += [each for each in others if each.site not in sites]
    return found


def _site(words: str) -> str:
    site = site_named(words)
    return words if site is None or site == UNSPECIFIED else site
