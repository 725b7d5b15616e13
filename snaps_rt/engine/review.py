"""A page of the review queue: the decisions that were closest, for a human to judge."""

import re
from collections.abc import Iterator
from heapq import merge
from typing import Final, Literal

from msgspec import Struct

from snaps_rt.engine import doubts
from snaps_rt.engine.collection import Collection
from snaps_rt.engine.explain import PairCase, pair_case
from snaps_rt.errors import InvalidInputError

Kind = Literal["link", "near-miss"]

KINDS: Final[tuple[Kind, ...]] = ("link", "near-miss")  # by their codes in `doubts`
DEFAULT_LIMIT: Final = 20
MAX_LIMIT: Final = 200
MOST_SKIPPED: Final = 200  # barred near misses, after which a page ends short
_CURSOR: Final = re.compile("[0-9a-f]{23}")


class Doubt(PairCase):
    kind: Kind
    people: tuple[int, int]  # who holds `left`, and who `right`


class Doubts(Struct):
    doubts: list[Doubt]  # most doubtful first
    next: str | None  # `after` for the following page


def review(
    collection: Collection,
    kind: Kind | None = None,
    limit: int = DEFAULT_LIMIT,
    after: str | None = None,
) -> Doubts:
    if not 1 <= limit <= MAX_LIMIT:
        raise InvalidInputError(f"`limit` must be from 1 to {MAX_LIMIT}")
    if after is not None and not _CURSOR.fullmatch(after):
        raise InvalidInputError("`after` must be the `next` of an earlier page")
    collection.tables.trim()
    page: list[Doubt] = []
    for seen, doubt in enumerate(_queued(collection, kind, after)):
        if len(page) == limit or seen - len(page) == MOST_SKIPPED:
            return Doubts(page, after)
        after = doubts.place(doubt)
        # A change to their relatives can bar two people, and leave both of them as they were.
        if doubt[0] == doubts.LINK or collection.doubts.is_open(doubt):
            link, owner = doubts.link_of(doubt), collection.people.owner
            people = owner(link.left), owner(link.right)
            page.append(Doubt(*pair_case(collection, link), KINDS[doubt[0]], people))
    return Doubts(page, None)


def _queued(collection: Collection, kind: Kind | None, after: str | None) -> Iterator[doubts.Filed]:
    start = after.encode() + b"\0" if after else b""
    scans = [
        collection.database.scan(prefix, start)
        for each, prefix in zip(KINDS, doubts.QUEUES, strict=True)
        if kind in (None, each)
    ]
    return (doubts.decode_doubt(row) for _, row in merge(*scans))
