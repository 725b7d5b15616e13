"""A receipt for every certificate in the journal, at least once.

The store's commit and the receipts cannot be one write. So every replica holds its receipts until
the bookmark has passed them, and any replica can go on from there.
"""

import asyncio
import time
from collections import deque
from typing import Final

from snaps_rt.commands import Receipt, Submit
from snaps_rt_streams.bookmark import Bookmark
from snaps_rt_streams.journal import JournalReader, Record
from snaps_rt_streams.outbox import Message, Outbox
from snaps_rt_streams.outcomes import announcements
from snaps_rt_streams.store import Store
from snaps_rt_streams.topics import Topics

_BOOKMARK_SECONDS: Final = 0.04  # the intake goes by it, so it is kept fresh
_RENEWAL_SECONDS: Final = 60  # Kafka forgets an offset that is left alone for days


class Receipts:
    def __init__(self, topics: Topics, bookmark: Bookmark, outbox: Outbox) -> None:
        self._topics = topics
        self._bookmark = bookmark
        self._outbox = outbox
        self._held: deque[tuple[int, Message]] = deque()  # each with its journal offset
        self._more = asyncio.Event()
        self._applied = 0
        self._announced = 0  # a new replica replays what comes before this without a word

    @property
    def is_level(self) -> bool:
        """Whether this replica has come as far as the one that last published."""
        return self._applied >= self._announced

    async def recover(self, store: Store, journal: JournalReader, offset: int) -> None:
        """Make again those that were held when this replica stopped."""
        bookmark = await self._bookmark.read()
        if bookmark is None:
            await self._bookmark.move(bookmark := offset)
        self._announced = max(bookmark, await journal.start())
        records = journal.records(store.collection.database.lineage, self._announced, offset)
        missed = [record async for record in records if isinstance(record.command, Submit)]
        # A certificate that comes again changes nothing, and gets a true receipt.
        self.hold(missed, await store.apply([each.command for each in missed], offset), offset)

    def hold(self, records: list[Record], receipts: list[Receipt], applied: int) -> None:
        for record, receipt in zip(records, receipts, strict=True):
            command, envelope, offset = record.command, record.envelope, record.offset
            if isinstance(command, Submit) and not envelope.seed and offset >= self._announced:
                messages = announcements(self._topics, command.text, envelope, receipt)
                self._held.extend((offset, message) for message in messages)
        self._applied = applied
        self._more.set()

    async def drop_announced(self) -> None:
        self._let_go(await self._bookmark.read() or 0)

    async def publish(self) -> None:
        """Until cancelled."""
        await self.drop_announced()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_bookmark())
            while True:
                self._more.clear()
                applied = self._applied
                await self._outbox.deliver([message for _, message in self._held])
                self._let_go(applied)
                await self._more.wait()

    def _let_go(self, announced: int) -> None:
        self._announced = max(self._announced, announced)
        while self._held and self._held[0][0] < self._announced:
            self._held.popleft()

    async def _keep_bookmark(self) -> None:
        marked, when = None, 0.0
        while True:
            if marked != self._announced or time.monotonic() - when > _RENEWAL_SECONDS:
                marked, when = self._announced, time.monotonic()
                await self._bookmark.move(marked)
            await asyncio.sleep(_BOOKMARK_SECONDS)
