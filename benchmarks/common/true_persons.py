"""The truth, by a store's own mention numbers."""

from snaps_rt.engine.collection import Collection
from snaps_rt.evaluate import Truth
from snaps_rt.linking.mention import ROLE_NAMES


def true_persons(truth: Truth, collection: Collection) -> dict[int, int]:
    """A mention that the truth omits is left out."""
    numbers = {key: entry.mentions for key, entry in collection.entries()}
    rows = zip(truth.certificate.tolist(), truth.role.tolist(), truth.person.tolist(), strict=True)
    return {
        number: person
        for certificate, role, person in rows
        if (number := numbers[truth.certificate_ids[certificate]].get(ROLE_NAMES[role]))
    }
