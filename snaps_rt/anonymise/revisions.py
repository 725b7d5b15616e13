"""The certificates that a store would hold after reading the same input."""

from collections.abc import Iterator

from snaps_rt.certificates.schema import Certificate, claimed_id, parse
from snaps_rt.commands import Receipt
from snaps_rt.engine.standing import turned_away
from snaps_rt.errors import InvalidInputError


class Revisions:
    """Holds JSON, which takes a fraction of the memory of parsed certificates."""

    def __init__(self) -> None:
        self.texts: list[bytes] = []  # of every revision, since none of their words may come out
        self._latest: dict[str, bytes] = {}
        self._withheld: set[str | None] = set()

    def submit(self, text: bytes) -> Receipt:
        receipt = self._receive(text)
        if receipt.is_refusal:  # it may have been meant to correct or retract
            self._withheld.add(receipt.id)
        return receipt

    def keys(self) -> list[str]:
        return [key for key in self._latest if key not in self._withheld]

    def current(self, keys: list[str]) -> Iterator[Certificate]:
        certificates = (parse(self._latest[key]) for key in keys)
        return (certificate for certificate in certificates if not certificate.retracted)

    def _receive(self, text: bytes) -> Receipt:
        try:
            certificate = parse(text)
        except InvalidInputError as error:
            return Receipt(claimed_id(text), "rejected", errors=[str(error)])
        self.texts.append(text)
        held = self._latest.get(certificate.key)
        if held and (receipt := turned_away(certificate, parse(held))):
            return receipt
        self._latest[certificate.key] = text
        return Receipt(certificate.key, "accepted")
