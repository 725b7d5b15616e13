"""The latest merges in the change feed, each with the person that it has led to."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Final

from msgspec import Struct

from snaps_rt.engine.collection import Collection
from snaps_rt.engine.feed import Change, changes
from snaps_rt.engine.queries import describer_of
from snaps_rt.errors import WithdrawnError
from snaps_rt.pedigree.views import Summary

MOST_MERGES: Final = 10
_CHANGES_SEARCHED: Final = 500


class Merge(Struct):
    number: int  # of the change
    cause: str | None  # the certificate's or the judgement's id
    person: Summary  # as they are today
    mentions: int


class Merges(Struct):
    merges: list[Merge]


def latest_merges(collection: Collection) -> Merges:
    """Newest first, and each person once."""
    describer = describer_of(collection)
    found: dict[int, Merge] = {}
    for change, merged in _merged_lately(collection):
        with suppress(WithdrawnError):
            person = collection.people.find(merged)
            if person.id not in found:
                summary, mentions = describer.summary(person), len(person.mentions)
                found[person.id] = Merge(change.number, change.cause.id, summary, mentions)
        if len(found) == MOST_MERGES:
            break
    return Merges(list(found.values()))


def _merged_lately(collection: Collection) -> Iterator[tuple[Change, int]]:
    last = collection.totals.commands
    for number in range(last, max(last - _CHANGES_SEARCHED, 0), -1):
        if collection.changes.require(number).merges:
            [change] = changes(collection.database, number - 1, 1)
            yield from ((change, each.new[0]) for each in change.events if each.type == "merged")
