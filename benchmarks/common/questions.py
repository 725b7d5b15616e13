"""Searches such as a genealogist would make, drawn from a set's own certificates."""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice
from random import Random
from string import ascii_lowercase
from typing import NamedTuple

from benchmarks.common.sets import DataSet
from snaps_rt.certificates.dates import read_date
from snaps_rt.certificates.names import read_forenames, read_surnames
from snaps_rt.certificates.schema import PRINCIPALS, parse
from snaps_rt.search.query import Query

SAMPLE = 50_000  # certificates, evenly spread; it bounds time and memory on a large set
COMMONEST = 200  # full names
TRIES = 200
SHORTEST = 3  # letters; below that it is an initial or an abbreviation


class Subject(NamedTuple):
    """The principal of a certificate whose names, year and place can all be read."""

    certificate_id: str
    role: str
    kind: str
    forename: str
    surname: str
    year: int
    place: str


class Questions:
    def __init__(self, data: DataSet) -> None:
        sample = islice(data.lines(), 0, None, max(1, data.size // SAMPLE))
        everyone = [subject for line in sample for subject in _subjects(line)]
        self._subjects = _well_copied(everyone)
        if not self._subjects:
            raise SystemExit(f"nobody in {data.name} has names, a year and a place to search by")
        self._used = {name for each in everyone for name in (each.forename, each.surname)}
        self._random = Random(1)

    def commonest(self, count: int) -> list[Query]:
        names = Counter((subject.forename, subject.surname) for subject in self._subjects)
        return list(islice(cycle(Query(*name) for name, _ in names.most_common(COMMONEST)), count))

    def misspelt(self, count: int) -> list[Query]:
        return [Query(*self._one_name_wrong(subject)) for subject in self.subjects(count)]

    def mixed(self, count: int) -> list[Query]:
        queries = self.commonest(count // 3) + self.misspelt(count // 3)
        queries += map(self.looking_for, self.subjects(count - len(queries)))
        return self._random.sample(queries, count)

    def subjects(self, count: int) -> list[Subject]:
        return self._random.choices(self._subjects, k=count)

    def looking_for(self, subject: Subject) -> Query:
        """One name misspelt, the kind of event, its year give or take one, and its place."""
        return Query(
            *self._one_name_wrong(subject),
            kind=subject.kind,
            year_from=subject.year - 1,
            year_to=subject.year + 1,
            place=subject.place,
        )

    def _one_name_wrong(self, subject: Subject) -> tuple[str, str]:
        if self._random.random() < 0.5:
            return self._unseen(subject.forename), subject.surname
        return subject.forename, self._unseen(subject.surname)

    def _unseen(self, name: str) -> str:
        """A spelling that no subject has and no earlier question used, so no cache holds it."""
        for _ in range(TRIES):
            wrong = slip(name, self._random)
            if wrong not in self._used and _is_name(wrong):
                self._used.add(wrong)
                return wrong
        return self._unseen(name + self._random.choice(ascii_lowercase))  # single slips are spent


def slip(name: str, random: Random) -> str:
    """A letter dropped, added, changed, or swapped with the next."""
    at, letter = random.randrange(len(name) - 1), random.choice(ascii_lowercase)
    before, this, following, after = name[:at], name[at], name[at + 1], name[at + 2 :]
    edits = (following, this + letter + following, this + letter, following + this)
    return before + random.choice(edits) + after


def _well_copied(subjects: list[Subject]) -> list[Subject]:
    """Without names met only once or in the wrong box: a slip in those would be a second error."""
    forenames = Counter(subject.forename for subject in subjects)
    surnames = Counter(subject.surname for subject in subjects)
    return [
        subject
        for subject in subjects
        if forenames[subject.forename] > max(1, surnames[subject.forename])
        and surnames[subject.surname] > max(1, forenames[subject.surname])
    ]


def _is_name(text: str) -> bool:
    return bool(read_forenames(text) and read_surnames(text))


def _subjects(line: bytes) -> Iterator[Subject]:
    certificate = parse(line)
    date = read_date(str(certificate.date or ""))
    if not (certificate.kind and certificate.place and date and date.year):
        return
    for role, party in certificate.parties().items():
        if role in PRINCIPALS:
            forenames = read_forenames(str(party.forename or ""))
            surnames = read_surnames(str(party.surname or ""))
            names = (*forenames[:1], *surnames[:1])
            if len(names) == 2 and all(len(name) >= SHORTEST and _is_name(name) for name in names):
                key, kind, place = certificate.key, certificate.kind, str(certificate.place)
                yield Subject(key, role, kind, names[0], names[1], date.year, place)
