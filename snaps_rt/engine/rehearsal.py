"""A dry run: the receipts that certificates would get, with nothing stored and nobody linked."""

from snaps_rt.certificates.schema import Certificate, claimed_id, parse
from snaps_rt.commands import Receipt
from snaps_rt.engine.collection import Collection
from snaps_rt.engine.standing import surprises, turned_away
from snaps_rt.errors import InvalidInputError
from snaps_rt.linking.naming import Namer
from snaps_rt.linking.reading import Reading
from snaps_rt.linking.vocabulary import Vocabulary
from snaps_rt.store.table import Tables


class Rehearsal:
    """Each certificate meets those rehearsed before it. No collection means an empty store."""

    def __init__(self, collection: Collection | None = None) -> None:
        self._collection = collection
        self._accepted: dict[str, bytes] = {}
        self._vocabulary = Vocabulary(Tables())
        self._namer = Namer(self._vocabulary)

    def submit(self, text: bytes) -> Receipt:
        try:
            certificate = parse(text)
        except InvalidInputError as error:
            return Receipt(claimed_id(text), "rejected", errors=[str(error)])
        stored = self._stored(certificate.key)
        if stored and (receipt := turned_away(certificate, stored)):
            return receipt
        self._accepted[certificate.key] = text
        warnings = surprises(stored, certificate) if stored else []
        return Receipt(certificate.key, "accepted", warnings=warnings + self._read(certificate))

    def _stored(self, key: str) -> Certificate | None:
        if key in self._accepted:
            return parse(self._accepted[key])
        return self._collection.stored(key) if self._collection else None

    def _read(self, certificate: Certificate) -> list[str]:
        reading = Reading(self._vocabulary, self._namer, 0)
        if parties := certificate.parties():
            numbers = {role: number for number, role in enumerate(parties, 1)}
            reading.mentions(certificate, parties, 0, numbers)
        return reading.warnings
