"""Refusing what is no certificate before it travels further. The journal is kept for ever."""

from typing import Final

from snaps_rt.certificates.schema import claimed_id, parse
from snaps_rt.commands import Receipt
from snaps_rt.errors import InvalidInputError

_MAX_ERROR_LENGTH: Final = 1000  # an error may quote the text, and must fit in a Kafka message


def screen(text: bytes) -> Receipt | None:
    """The receipt that rejects it, or None for a certificate."""
    try:
        parse(text)
    except InvalidInputError as error:
        return Receipt(claimed_id(text), "rejected", errors=[str(error)[:_MAX_ERROR_LENGTH]])
    return None


def to_be_erased(text: bytes) -> str | None:
    """The certificate's id, if this is an erasure."""
    try:
        certificate = parse(text)
    except InvalidInputError:
        return None
    return certificate.key if certificate.erase else None
