"""The first pass: what the current certificates say, and how often."""

from collections import Counter

from snaps_rt.anonymise.public import SURNAME
from snaps_rt.anonymise.rare import Bearers
from snaps_rt.anonymise.strata import sex_of, stratum_of
from snaps_rt.certificates.names import read_forenames, read_surnames, surnames_of
from snaps_rt.certificates.schema import Certificate, Party, Text


class Survey:
    def __init__(self, k: int) -> None:
        self.names: Counter[tuple[str, str]] = Counter()
        self.places: Counter[str] = Counter()
        self.addresses: Counter[str] = Counter()
        self.causes = Bearers(k)
        self.occupations = Bearers(k)

    def add(self, certificate: Certificate) -> None:
        _count(self.places, certificate.place)
        _count(self.addresses, certificate.address)
        if certificate.parents_marriage:
            _count(self.places, certificate.parents_marriage.place)
        for role, party in certificate.parties().items():
            self._add_party(party, role, certificate)
            if role == "deceased" and certificate.cause_of_death:
                stratum = stratum_of(party, role, certificate)
                self.causes.add(str(certificate.cause_of_death), stratum, certificate.key)

    def _add_party(self, party: Party, role: str, certificate: Certificate) -> None:
        if party.forename:
            self.names[str(party.forename), sex_of(party, role)] += 1
        for surname in (*surnames_of(party), *(party.other_surnames or ())):
            if surname:
                self.names[str(surname), SURNAME] += 1
        _count(self.places, party.birth_place)
        _count(self.addresses, party.address)
        if party.occupation:
            # By name, or the only lighthouse keeper would be common once he had ten children.
            forenames = read_forenames(str(party.forename or ""))
            bearer = forenames[:1], read_surnames(str(party.surname or party.maiden_surname))[:1]
            stratum = stratum_of(party, role, certificate)
            self.occupations.add(str(party.occupation), stratum, bearer)


def _count(counts: Counter[str], text: Text) -> None:
    if text:
        counts[str(text)] += 1
