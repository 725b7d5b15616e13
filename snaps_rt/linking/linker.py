"""The linking loop."""

from snaps_rt.certificates.register import Register
from snaps_rt.certificates.schema import Certificate, Party
from snaps_rt.linking.naming import Namer
from snaps_rt.linking.people import People
from snaps_rt.linking.reading import Reading
from snaps_rt.linking.settings import Settings
from snaps_rt.linking.vocabulary import Vocabulary
from snaps_rt.store.table import Tables


class Linker:
    def __init__(
        self,
        tables: Tables,
        register: Register,
        vocabulary: Vocabulary,
        people: People,
        settings: Settings,
    ) -> None:
        self._vocabulary = vocabulary
        self._people = people
        self._namer = Namer(vocabulary)

    def admit(
        self,
        certificate: Certificate,
        parties: dict[str, Party],
        command: int,
        numbers: dict[str, int],
    ) -> list[str]:
        reading = Reading(self._vocabulary, self._namer, 1)
        for mention in reading.mentions(certificate, parties, command, numbers):
            self._people.add(mention)
        return reading.warnings

    def withdraw(self, certificate: Certificate, numbers: dict[str, int]) -> None:
        for role in certificate.parties():
            self._people.withdraw(numbers[role], numbers[role])

    def resolve(self, command: int) -> None:
        pass

    def forget(self) -> None:
        pass
