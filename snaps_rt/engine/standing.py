"""How a certificate stands beside the one stored under its id."""

from snaps_rt.certificates.schema import Certificate
from snaps_rt.commands import Receipt


def turned_away(certificate: Certificate, stored: Certificate) -> Receipt | None:
    """The receipt of one that is not to be stored; None for a later revision."""
    key, revision = certificate.key, certificate.revision_number
    if revision > stored.revision_number:
        return None
    if revision < stored.revision_number:
        warning = f"revision {stored.revision_number} is already stored"
        return Receipt(key, "stale", warnings=[warning])
    if certificate.says_the_same(stored) or (certificate.erase and stored.erase):
        return Receipt(key, "unchanged")
    error = f"revision {revision} is stored with other content; send a higher `revision`"
    return Receipt(key, "conflict", errors=[error])


def surprises(old: Certificate, new: Certificate) -> list[str]:
    """Signs that a sender has reused an id by mistake, rather than corrected its certificate."""
    if old.retracted or new.retracted:
        return []
    if old.kind != new.kind:
        return [f"this revision turns a {old.kind} into a {new.kind}"]
    before, after = _names(old), _names(new)
    if before and after and before.isdisjoint(after):
        return ["this revision changes every name"]
    return []


def _names(certificate: Certificate) -> set[tuple[str, str]]:
    return {
        (role, str(name).casefold())
        for role, party in certificate.parties().items()
        for name in (party.forename, party.surname, party.maiden_surname)
        if name
    }
