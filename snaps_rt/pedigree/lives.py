"""A stored person's particulars: the years of their life, its end, and the certificates for it."""

from datetime import date
from typing import Final

from msgspec.structs import astuple

from snaps_rt.certificates.ages import YEAR, read_age
from snaps_rt.linking.mention import KINDS, ROLE_NAMES, Mention
from snaps_rt.linking.person import Person
from snaps_rt.linking.profile import Profile
from snaps_rt.pedigree.cancers import cancers_in
from snaps_rt.pedigree.describe import Describer, own_mentions, written
from snaps_rt.pedigree.links import cohesion
from snaps_rt.pedigree.views import Citation, Diagnosis, Event, Particulars

_ROUGHEST_AGE: Final = 5 * 366  # days between its bounds, as in "about 70"


def particulars(describer: Describer, person: Person) -> Particulars:
    profile = person.profile
    found = Particulars(*astuple(describer.summary(person)))
    is_stillborn = found.birth is not None and found.birth.event == "stillbirth"
    found.birth_year = _birth_year(profile)
    found.deceased = bool(profile.deaths or profile.dead_by or is_stillborn)
    found.age_at_death = 0 if is_stillborn else _age_at_death(profile, found.death)
    if profile.alive_until > 0 and not found.deceased:
        found.alive_at = date.fromordinal(profile.alive_until)
    found.diagnoses = _diagnoses(describer, profile)
    cited = own_mentions(person) or person.mentions[:1]
    found.citations = [_citation(describer, mention) for mention in cited]
    found.cohesion = cohesion(person)
    return found


def exact_birthday(profile: Profile) -> int:
    """0 unless a birth's record gives the very day; a baptism alone does not."""
    for mention in profile.births:
        if mention.born_first and mention.born_first == mention.born_last:
            return mention.born_first
    return 0


def years_between(first: date, last: date) -> int:
    return last.year - first.year - int((last.month, last.day) < (first.month, first.day))


def _birth_year(profile: Profile) -> int | None:
    dated = [mention for mention in profile.births if mention.born_first] or list(profile.dated)
    if not dated:
        return None
    closest = min(dated, key=lambda mention: mention.born_last - mention.born_first)
    # Most children were baptised within days, so the end of that range is the likeliest.
    is_baptism = closest.rite and closest.born_last == closest.last
    return date.fromordinal(closest.first if is_baptism else closest.era).year


def _age_at_death(profile: Profile, death: Event | None) -> int | None:
    """Two exact dates beat an informant's memory."""
    if death is None:
        return None
    born = exact_birthday(profile)
    for mention in profile.deaths:
        if 0 < born <= mention.first == mention.last:
            return years_between(date.fromordinal(born), date.fromordinal(mention.first))
    age = read_age(death.age) if death.age else None
    if age is not None and age.most - age.least <= (_ROUGHEST_AGE if age.least else YEAR):
        return int((age.least + age.most) / 2 / YEAR)
    for mention in profile.deaths:
        for birth in profile.births:
            if 0 < birth.era <= mention.last:
                return int(max((mention.first + mention.last) // 2 - birth.era, 0) / YEAR)
    return None


def _diagnoses(describer: Describer, profile: Profile) -> list[Diagnosis]:
    causes = [describer.certificate(mention).cause_of_death for mention in profile.deaths]
    sites = {site: None for cause in causes if cause for site in cancers_in(str(cause))}
    return [Diagnosis(site, None, "death-certificate") for site in sites]


def _citation(describer: Describer, mention: Mention) -> Citation:
    source = describer.certificate(mention)
    return Citation(
        certificate_id=source.key,
        kind=source.event or KINDS[mention.kind],
        role=ROLE_NAMES[mention.role],
        date=written(source.date),
        place=written(source.place),
        source_url=str(source.source_url) if source.source_url else None,
    )
