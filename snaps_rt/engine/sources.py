"""Taking a corrected register as the new truth of its source: the certificates under one prefix."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

import msgspec
from msgspec import Struct

from snaps_rt.certificates.schema import LAST_REVISION, Certificate, parse
from snaps_rt.commands import Receipt
from snaps_rt.engine.collection import Collection
from snaps_rt.errors import InvalidInputError
from snaps_rt.store import keys


class Alteration(Struct, omit_defaults=True):
    id: str
    action: Literal["added", "changed", "retracted"]
    fields: dict[str, tuple[str, str]] = {}  # each as it was and as it is; empty for absent


class Update:
    """It works out what to submit, and stores nothing. No collection means an empty store."""

    def __init__(self, collection: Collection | None, id_prefix: str) -> None:
        self.alterations: list[Alteration] = []
        self.is_partial = False  # this is not the whole register, so nothing is to be retracted
        self._collection = collection
        self._id_prefix = id_prefix
        self._revisions: dict[str, int] = {}

    def revised(self, text: bytes) -> bytes:
        """The certificate, at the revision that stores it if it differs from the one stored."""
        try:
            certificate = parse(text)
        except InvalidInputError:
            self.is_partial = True
            return text
        key, given = certificate.key, certificate.revision_number
        # An id that comes twice gets one revision, and so conflicts as in any other load.
        if key not in self._revisions:
            self._revisions[key] = self._revision_for(certificate)
        if self._revisions[key] == given:
            return text
        fields = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
        return msgspec.json.encode(fields | {"revision": self._revisions[key]})

    def retractions(self) -> Iterator[bytes]:
        """For what the source had, and `revised` has not met.

        If that is more than it has met, the wrong file or only some of the files were given.
        """
        if self._collection is None or self.is_partial:
            return
        prefix = self._id_prefix
        rows = self._collection.database.scan(keys.ENTRIES + prefix.encode())
        unmet = (key for rest, _ in rows if (key := prefix + rest.decode()) not in self._revisions)
        current = (each for each in map(self._stored, unmet) if each and not each.retracted)
        missing = {each.key: each.revision_number for each in current}
        self.is_partial = 0 < len(self._revisions) < len(missing)
        for key, revision in () if self.is_partial else missing.items():
            self.alterations.append(Alteration(key, "retracted"))
            yield msgspec.json.encode(Certificate(key, revision=_after(revision), retracted=True))

    def _revision_for(self, certificate: Certificate) -> int:
        key, stored = certificate.key, self._stored(certificate.key)
        if stored is None:
            self.alterations.append(Alteration(key, "added"))
            return certificate.revision_number
        if stored.erase:  # an old copy of the register must not bring it back
            return min(certificate.revision_number, stored.revision_number - 1)
        certificate.revision = stored.revision_number
        if certificate.says_the_same(stored):
            return stored.revision_number
        if certificate.retracted:
            self.alterations.append(Alteration(key, "retracted"))
        elif stored.retracted:
            self.alterations.append(Alteration(key, "added"))
        else:
            self.alterations.append(Alteration(key, "changed", _differences(stored, certificate)))
        return stored.revision_number + 1 if certificate.erase else _after(stored.revision_number)

    def _stored(self, key: str) -> Certificate | None:
        return self._collection.stored(key) if self._collection else None


def carried_out(alterations: list[Alteration], receipts: Iterable[Receipt]) -> list[Alteration]:
    """An update's alterations are only a plan, until the store has answered."""
    accepted = {each.id for each in receipts if each.status == "accepted"}
    return [each for each in alterations if each.id in accepted]


def failures(retractions: Iterable[Receipt]) -> list[str]:
    """A message for each that left its certificate standing, as a stale one does too."""
    return [
        f"{each.id} was not retracted: {'; '.join(each.errors or each.warnings)}"
        for each in retractions
        if each.status not in ("accepted", "unchanged")
    ]


def _after(revision: int) -> int:
    """The last is kept for an erasure, so a change to the one before it conflicts."""
    return revision if revision + 1 == LAST_REVISION else revision + 1


def _differences(old: Certificate, new: Certificate) -> dict[str, tuple[str, str]]:
    before, after = (dict(_flattened(msgspec.to_builtins(each))) for each in (old, new))
    return {
        field: (before.get(field, ""), after.get(field, ""))
        for field in before | after
        if field != "revision" and before.get(field, "") != after.get(field, "")
    }


def _flattened(value: Any, name: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _flattened(item, name if key == "people" else f"{name}_{key}".lstrip("_"))
    elif value is not None:
        yield name, str(value)
