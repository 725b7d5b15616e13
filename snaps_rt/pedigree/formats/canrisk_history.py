"""One person's ages and cancers, as CanRisk's columns take them."""

from datetime import date
from typing import Final

from snaps_rt.certificates.dates import read_date
from snaps_rt.pedigree.cancers import site_named
from snaps_rt.pedigree.lives import years_between
from snaps_rt.pedigree.views import Diagnosis, Particulars, Sex

FIRST_YEAR: Final = 1850
OLDEST: Final = 125  # the highest age that CanRisk takes
LONGEST_LIFE: Final = 110
AGE_UNKNOWN: Final = "AU"

_SITES: Final = ("breast", "ovary", "prostate", "pancreas")
_IMPOSSIBLE: Final = {("ovary", "M"), ("prostate", "F")}


class History:
    """`remarks` are for the export's notes. In every column, 0 is unknown or none."""

    def __init__(self, person: Particulars, sex: Sex, today: date) -> None:
        self.remarks: list[str] = []
        self.is_dead = self._is_dead(person, today)
        self.birth_year = self._birth_year(person)
        by_site = self._by_site(person.diagnoses, sex)
        self.age = self._age(person, [one for found in by_site.values() for one in found])
        first, *others = (self._first_age(by_site[site]) for site in _SITES)
        self.cancers = [first, self._second_breast(by_site["breast"]), *others]
        for site, found in by_site.items():
            self._note_set_aside(found, columns=2 if site == "breast" else 1)
        if not (self.age and self.birth_year):
            self.remarks.append("No usable age or birth year, so CanRisk can make little of them")

    def _is_dead(self, person: Particulars, today: date) -> bool:
        if person.deceased:
            return True
        if person.birth_year and today.year - person.birth_year > LONGEST_LIFE:
            self.remarks.append(f"Marked dead, as born over {LONGEST_LIFE} years ago")
            return True
        if not person.added_by_hand:
            self.remarks.append("No death was found, which does not show that they are alive")
        return False

    def _birth_year(self, person: Particulars) -> int:
        year = person.birth_year or 0
        if 0 < year < FIRST_YEAR:
            self.remarks.append(f"The birth year is dropped, as it is before {FIRST_YEAR}")
        return year if year >= FIRST_YEAR else 0

    def _age(self, person: Particulars, diagnoses: list[Diagnosis]) -> int:
        """At death, or when last known alive: never counted on to today."""
        age = _age_when_last_alive(person) if person.age_at_death is None else person.age_at_death
        oldest = max((diagnosis.age or 0 for diagnosis in diagnoses), default=0)
        if oldest > (age or 0):
            self.remarks.append("The age is raised to that at a diagnosis")
        return min(max(age or 0, oldest), OLDEST)

    def _by_site(self, diagnoses: list[Diagnosis], sex: Sex) -> dict[str, list[Diagnosis]]:
        found: dict[str, list[Diagnosis]] = {site: [] for site in _SITES}
        for diagnosis in diagnoses:
            site = site_named(diagnosis.site)
            if (site, sex) in _IMPOSSIBLE:
                self.remarks.append("A cancer is dropped, as its site contradicts their sex")
            elif site in found:
                found[site].append(diagnosis)
            else:
                self.remarks.append("A diagnosis is dropped, as CanRisk has no column for it")
        return found

    def _first_age(self, diagnoses: list[Diagnosis]) -> str:
        if not diagnoses:
            return "0"
        if all(diagnosis.status == "reported" for diagnosis in diagnoses):
            self.remarks.append("A cancer is only reported, which this format cannot show")
        if ages := _ages(diagnoses):
            return str(ages[0])
        self.remarks.append(f"The age at diagnosis is unknown, and written {AGE_UNKNOWN}")
        return AGE_UNKNOWN

    def _second_breast(self, diagnoses: list[Diagnosis]) -> str:
        """A report and its confirmation may differ in age, and are still one cancer."""
        ages = _ages(diagnoses)
        if len(ages) < 2:
            return "0"
        self.remarks.append("A second breast cancer is taken to be in the other breast")
        return str(ages[1])

    def _note_set_aside(self, diagnoses: list[Diagnosis], columns: int) -> None:
        written = _ages(diagnoses)[:columns]
        if any(each.age and min(each.age, OLDEST) not in written for each in diagnoses):
            self.remarks.append(
                "A diagnosis at another age is left out, though it may be a separate cancer"
            )


def _age_when_last_alive(person: Particulars) -> int | None:
    if not (person.alive_at and person.birth_year):
        return None
    birth = person.birth
    born = read_date(birth.date) if birth and birth.date and not birth.event else None
    if born and 0 < born.first == born.last:
        return years_between(date.fromordinal(born.first), person.alive_at)
    return person.alive_at.year - person.birth_year


def _ages(diagnoses: list[Diagnosis]) -> list[int]:
    """In order; of the confirmed diagnoses alone, if any of them has an age."""
    dated = [diagnosis for diagnosis in diagnoses if diagnosis.age]
    best = [diagnosis for diagnosis in dated if diagnosis.status == "confirmed"] or dated
    return sorted({min(diagnosis.age or 0, OLDEST) for diagnosis in best})
