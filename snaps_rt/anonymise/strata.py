"""A person's sex and age band, within which a cause or an occupation must be common."""

from bisect import bisect_right
from typing import Final, NamedTuple

from snaps_rt.anonymise.public import FEMALE, MALE
from snaps_rt.certificates.ages import YEAR, read_age
from snaps_rt.certificates.dates import read_date
from snaps_rt.certificates.particulars import read_sex
from snaps_rt.certificates.schema import Certificate, Party
from snaps_rt.linking import mention
from snaps_rt.linking.reading import implied_sex

BANDS_FROM: Final = (20, 41)  # years: under 20, 20 to 40, over 40
UNKNOWN_AGE: Final = -1

_POOLS: Final = {mention.MALE: MALE, mention.FEMALE: FEMALE, 0: ""}


class Stratum(NamedTuple):
    sex: str  # empty if unknown
    band: int


def sex_of(party: Party, role: str) -> str:
    return (party.sex and read_sex(str(party.sex))) or _POOLS[implied_sex(role)]


def stratum_of(party: Party, role: str, certificate: Certificate) -> Stratum:
    days = _days_lived(party, certificate)
    band = UNKNOWN_AGE if days is None else bisect_right(BANDS_FROM, (days + 1) / YEAR)
    return Stratum(sex_of(party, role), band)


def _days_lived(party: Party, certificate: Certificate) -> int | None:
    if party.birth_date:
        born, event = read_date(str(party.birth_date)), read_date(str(certificate.date))
        if born and event and born.first and event.first:
            return (event.first + event.last - born.first - born.last) // 2
    age = None if party.age is None else read_age(str(party.age))
    return None if age is None else age.least
