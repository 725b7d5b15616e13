"""Joins a store to a journal, or refuses: the two must tell one and the same history.

| Store                     | Empty journal     | Journal in use                           |
|---------------------------|-------------------|------------------------------------------|
| empty                     | opens it          | adopts its lineage and replays it        |
| has commands, no journal  | seeds it          | refused, unless this store was its seed  |
| has followed a journal    | refused           | goes on, if lineage and offsets agree    |
"""

import logging
import uuid
from itertools import batched
from typing import Final

from msgspec.structs import replace

from snaps_rt_streams.broker import BrokerError
from snaps_rt_streams.envelope import Envelope
from snaps_rt_streams.journal import (
    JournalError,
    JournalReader,
    Opening,
    command_message,
    opening_message,
)
from snaps_rt_streams.outbox import Outbox
from snaps_rt_streams.store import Store

log = logging.getLogger(__name__)

_SEED: Final = Envelope(seed=True)
_SEED_BATCH: Final = 5000
_SEEDER_FILE: Final = "seeder"  # beside the rows, so that a backup leaves it out
_WAY_OUT: Final = "check --kafka and --topic-prefix, or give a new --data folder"


async def join(store: Store, journal: JournalReader, outbox: Outbox) -> int:
    """The offset from which the store is to go on reading."""
    offset = store.collection.offset
    if offset is None:
        offset = await _join_first_time(store, journal, outbox)
        await store.apply([], offset)
    else:
        await _check_resumable(store, journal, offset)
    return offset


async def is_open(journal: JournalReader, opening: Opening) -> bool:
    """Whether the seed is all there, so that other commands may follow it."""
    return await journal.end() > opening.seeded


async def _check_resumable(store: Store, journal: JournalReader, offset: int) -> None:
    database = store.collection.database
    opening = await journal.opening()
    start, end = await journal.start(), await journal.end()
    if end == 0 or (opening and opening.lineage != database.lineage):
        raise JournalError(
            f"the store in {database.folder} follows a journal, and {journal.topic} is not that "
            f"one, or was recreated; {_WAY_OUT}"
        )
    if not start <= offset <= end:
        raise JournalError(
            f"the store in {database.folder} is at offset {offset}, but {journal.topic} runs "
            f"from {start} to {end}: it was truncated"
        )


async def _join_first_time(store: Store, journal: JournalReader, outbox: Outbox) -> int:
    database, held = store.collection.database, store.collection.totals.commands
    if await journal.start() > 0:
        raise JournalError(
            f"{journal.topic} has lost its beginning, so only a store that has followed it "
            "can go on; restore a backup of one"
        )
    # Read back even our own opening, as another store's may have got there first.
    while (opening := await journal.opening()) is None:
        if held:
            (database.folder / _SEEDER_FILE).write_text(uuid.uuid4().hex)
        await outbox.deliver([opening_message(journal.topic, _opening_of(store))])
    if held:
        return await _seed(store, journal, outbox, opening)
    if not opening.replayable:
        raise JournalError(
            f"{journal.topic} was seeded from a store with erasures, so a replay would not give "
            "the same links; restore a backup of that store"
        )
    if not await is_open(journal, opening):
        raise _still_seeding(journal)
    database.adopt_lineage(opening.lineage)
    return 1  # just after the opening


def _opening_of(store: Store) -> Opening:
    totals, database = store.collection.totals, store.collection.database
    file = database.folder / _SEEDER_FILE
    seeder = file.read_text() if file.exists() else ""
    return Opening(database.lineage, totals.commands, not totals.erased, seeder)


async def _seed(store: Store, journal: JournalReader, outbox: Outbox, opening: Opening) -> int:
    """Copy the store's commands to the journal, going on from where a crash left off."""
    collection, own = store.collection, _opening_of(store)
    if opening != replace(own, seeder=opening.seeder):
        raise _other_history(store, journal)
    if opening.seeder != own.seeder and not await is_open(journal, opening):
        raise _still_seeding(journal)
    log.info("Seeding %s with the store's %s commands", journal.topic, f"{opening.seeded:,}")
    copied, _ = await _compare(store, journal)
    rest = (
        command_message(journal.topic, opening.lineage, command, _SEED)
        for _, command in collection.commands(after=copied)
    )
    for batch in batched(rest, _SEED_BATCH, strict=False):
        await outbox.deliver(list(batch))
    copied, offset = await _compare(store, journal)
    if copied != opening.seeded:
        raise _other_history(store, journal)
    return offset


async def _compare(store: Store, journal: JournalReader) -> tuple[int, int]:
    """How many of the store's commands the journal begins with, and the offset after them."""
    stored = store.collection.commands()
    copied, offset = 0, 1
    async for record in journal.records(store.collection.database.lineage, 0, await journal.end()):
        expected = next(stored, None)
        if expected is None:
            break
        if record.command != expected[1]:
            raise _other_history(store, journal)
        copied, offset = expected[0], record.offset + 1
    return copied, offset


def _still_seeding(journal: JournalReader) -> BrokerError:
    return BrokerError(f"{journal.topic} is still being seeded; start this one when it is done")


def _other_history(store: Store, journal: JournalReader) -> JournalError:
    return JournalError(
        f"the store in {store.collection.database.folder} holds commands of its own, and "
        f"{journal.topic} already holds others; give it a new --topic-prefix to seed, "
        "or give a new --data folder to follow this journal"
    )
