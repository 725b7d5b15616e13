"""The change feed: one record for each command, numbered from 1 with no gaps. It holds ids only."""

from itertools import islice
from typing import Final, Literal

from msgspec import Struct, field

from snaps_rt.engine.changes import flows
from snaps_rt.engine.rows import Cause, ChangeRecord, Move
from snaps_rt.linking.mention import ROLE_NAMES
from snaps_rt.store import keys
from snaps_rt.store.database import Database
from snaps_rt.store.table import unpacker

_decode: Final = unpacker(ChangeRecord)


class MovedMention(Struct, gc=False):
    """`from` is null for a new mention, and `to` for a withdrawn one."""

    certificate_id: str
    role: str
    before: int | None = field(name="from")
    after: int | None = field(name="to")


class PersonEvent(Struct, gc=False):
    """The person ids that went in, and those that came out."""

    type: Literal["created", "merged", "split", "renumbered", "withdrawn"]
    old: list[int]
    new: list[int]


class Change(Struct, gc=False):
    number: int
    cause: Cause
    moves: list[MovedMention]
    events: list[PersonEvent]
    merges: int
    splits: int
    checksum: int


def changes(database: Database, after: int, limit: int) -> list[Change]:
    """It reads committed rows and no cache, so it may run beside the resolver."""
    rows = islice(database.scan(keys.CHANGES, (after + 1).to_bytes(8, "big")), limit)
    return [_change(int.from_bytes(key, "big"), _decode(row)) for key, row in rows]


def _change(number: int, record: ChangeRecord) -> Change:
    own_id = record.cause.id or ""
    moves = [
        MovedMention(certificate_id or own_id, ROLE_NAMES[role], before or None, after or None)
        for _, before, after, role, certificate_id in record.moves
    ]
    events = _events(record.moves)
    return Change(
        number, record.cause, moves, events, record.merges, record.splits, record.checksum
    )


def _events(moves: list[Move]) -> list[PersonEvent]:
    """Splits come first. A new mention that joins a person is a merge with its own number."""
    heirs: dict[int, list[int]] = {}
    sources: dict[int, list[int]] = {}
    for before, after in sorted(flows(moves)):
        heirs.setdefault(before, [])
        if after:
            heirs[before].append(after)
            sources.setdefault(after, []).append(before)
    events = [
        PersonEvent("split" if parts else "withdrawn", [person], parts)
        for person, parts in heirs.items()
        if len(parts) != 1
    ]
    for person, (first, *others) in sorted(sources.items()):
        if others:
            events.append(PersonEvent("merged", sorted({*map(abs, (first, *others))}), [person]))
        elif first < 0:
            events.append(PersonEvent("created", [], [person]))
        elif first != person and len(heirs[first]) == 1:
            events.append(PersonEvent("renumbered", [first], [person]))
    return events
