"""A whole collection, row by row, in memory that does not grow with it."""

from collections.abc import Callable, Iterator
from typing import Final

from snaps_rt.certificates.entry import Entry
from snaps_rt.certificates.files import one_line
from snaps_rt.certificates.schema import Certificate, parse
from snaps_rt.commands import Submit
from snaps_rt.engine.collection import Collection

_TRIM_EVERY: Final = 1_000  # certificates


def links(collection: Collection) -> Iterator[tuple[str, str, int]]:
    """Certificate id, role and person, for each mention."""
    for certificate_id, entry in _entries(collection):
        for role, number in entry.mentions.items():
            person_id = collection.people.owner(number)
            if person_id > 0:
                yield certificate_id, role, person_id


def certificates(
    collection: Collection, wanted: Callable[[Certificate], bool] | None = None
) -> Iterator[bytes]:
    """Each current certificate on one line, in the order they came, which reloading depends on."""
    register = collection.register
    for number, command in collection.commands():
        if number % _TRIM_EVERY == 0:
            collection.tables.trim()
        if isinstance(command, Submit):
            certificate = parse(command.text)
            entry = register.entries.require(certificate.key)
            is_current = entry.history[-1] == number and not certificate.retracted
            if is_current and (wanted is None or wanted(certificate)):
                yield one_line(command.text)


def _entries(collection: Collection) -> Iterator[tuple[str, Entry]]:
    for count, row in enumerate(collection.entries(), 1):
        if count % _TRIM_EVERY == 0:
            collection.tables.trim()
        yield row
