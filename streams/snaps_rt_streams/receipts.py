"""Publishes a receipt for every certificate in the journal, at least once.

The store's commit and the receipts cannot be one write. So a bookmark in Kafka trails the store:
everything before it is known to have been announced.
"""

from snaps_rt.commands import Receipt, Submit
from snaps_rt_streams.journal import JournalReader, Record
from snaps_rt_streams.outbox import Message, Outbox
from snaps_rt_streams.outcomes import announcements
from snaps_rt_streams.store import Store
from snaps_rt_streams.topics import Topics


class ReceiptPublisher:
    def __init__(self, topics: Topics, journal: JournalReader, outbox: Outbox) -> None:
        self._topics = topics
        self._journal = journal
        self._outbox = outbox
        self._announced = 0  # a new replica replays what comes before this without a word

    async def recover(self, store: Store, offset: int) -> None:
        """Announce what the store applied just before a crash."""
        bookmark = await self._journal.bookmark()
        if bookmark is None or bookmark > await self._journal.end():
            bookmark = offset
        self._announced = start = max(bookmark, await self._journal.start())
        lineage = store.collection.database.lineage
        records = self._journal.records(lineage, start, offset)
        missed = [record async for record in records if isinstance(record.command, Submit)]
        # A certificate that comes again changes nothing, and gets a true receipt.
        await self.publish(missed, await store.apply([each.command for each in missed], offset))
        await self.checkpoint(offset)

    async def publish(self, records: list[Record], receipts: list[Receipt]) -> None:
        messages: list[Message] = []
        for record, receipt in zip(records, receipts, strict=True):
            command, envelope = record.command, record.envelope
            if (
                isinstance(command, Submit)
                and not envelope.seed
                and record.offset >= self._announced
            ):
                messages += announcements(self._topics, command.text, envelope, receipt)
        await self._outbox.send(messages)

    async def checkpoint(self, offset: int) -> None:
        """Done even when idle, as it is also how a lost broker is noticed."""
        await self._outbox.confirm()
        self._announced = max(self._announced, offset)
        await self._journal.move_bookmark(self._announced)
