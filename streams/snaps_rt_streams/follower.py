"""Applies the journal to a store, and takes writes by way of the journal."""

import asyncio
import uuid
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from typing import Final

from aiokafka import AIOKafkaProducer

from snaps_rt import audit
from snaps_rt.commands import Command, Receipt, Relink, Submit, runs
from snaps_rt.engine.workload import Following
from snaps_rt_streams import lineage
from snaps_rt_streams.bookmark import open_bookmark
from snaps_rt_streams.broker import Broker, BrokerError
from snaps_rt_streams.envelope import Envelope
from snaps_rt_streams.feed import ChangeFeed
from snaps_rt_streams.gauges import Gauges
from snaps_rt_streams.journal import JournalReader, Record, command_message
from snaps_rt_streams.outbox import Outbox
from snaps_rt_streams.publisher import Publisher
from snaps_rt_streams.reading import reading
from snaps_rt_streams.receipts import Receipts
from snaps_rt_streams.screening import screen, to_be_erased
from snaps_rt_streams.store import Store
from snaps_rt_streams.topics import Topics, create_missing

_GAUGE_SECONDS: Final = 2.0
_BACKLOG_SECONDS: Final = 120
_SHARE: Final = 500


@asynccontextmanager
async def following(broker: Broker, topics: Topics, store: Store) -> AsyncIterator[Follower]:
    layout = await create_missing(broker, topics)
    async with AsyncExitStack() as connections:
        connect = connections.enter_async_context
        producer = await connect(broker.producer())
        journal = JournalReader(broker, await connect(broker.consumer()), topics.journal)
        offset = await lineage.join(store, journal, Outbox(broker, producer))
        bookmark = await connect(open_bookmark(broker, topics))
        receipts = Receipts(topics, bookmark, Outbox(broker, producer))
        await receipts.recover(store, journal, offset)
        feed = ChangeFeed(broker, topics, store, await connect(reading(broker, topics.changes)))
        await feed.check()
        gauges = Gauges(broker, await connect(broker.consumer(topics.intake_group)), topics, layout)
        publisher = Publisher(broker, topics, receipts, feed)
        journal.seek(offset)
        follower = Follower(
            broker,
            producer,
            store,
            journal,
            receipts,
            publisher,
            feed,
            gauges,
            await bookmark.end(),
            Following(rejected=await gauges.rejected()),  # or old ones would seem to be new
        )
        follower.report(offset)
        yield follower


@dataclass
class Follower:
    broker: Broker
    producer: AIOKafkaProducer
    store: Store
    journal: JournalReader
    receipts: Receipts
    publisher: Publisher
    feed: ChangeFeed
    gauges: Gauges
    first_end: int  # of the journal, when this replica started
    _standing: Following
    _awaited: dict[bytes, asyncio.Queue[Receipt]] = field(default_factory=dict)  # by correlation id

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._follow())
            tasks.create_task(self.publisher.run())
            tasks.create_task(self._read_gauges())

    async def submit(self, commands: Sequence[Command]) -> list[Receipt]:
        """Append to the journal, and answer once this store has applied what was appended."""
        # A large request goes in shares, so that other writers get in between.
        receipts: list[Receipt] = []
        while share := commands[len(receipts) : len(receipts) + _SHARE]:
            receipts += await self._submit_share(share)
        return receipts

    def report(self, applied: int) -> None:
        standing = self._standing
        standing.lag = max(self.journal.last_known_end, self.first_end, applied) - applied
        standing.caught_up = applied >= self.first_end
        standing.publishing, standing.published = self.publisher.is_chosen, self.feed.published
        self.store.report(standing)

    async def _follow(self) -> None:
        """Each command takes effect once, as its effects and its offset are one commit."""
        lineage_id = self.store.collection.database.lineage
        while True:
            fetched = await self.journal.read(lineage_id, self.store.batch_size)
            for run in runs([record.command for record in fetched]):
                if records := fetched[run]:
                    offset = records[-1].offset + 1
                    self._audit_erasures(records)
                    receipts = await self.store.apply([each.command for each in records], offset)
                    self.report(offset)
                    self._answer(records, receipts)
                    self.receipts.hold(records, receipts, offset)
            if not fetched:
                self.report(self.journal.position)
                self.receipts.hold([], [], self.journal.position)

    def _audit_erasures(self, records: list[Record]) -> None:
        """Those from an input topic. One that came over HTTP was recorded with its sender."""
        folder = self.store.collection.database.folder
        for record in records:
            command, source = record.command, record.envelope.source
            if source and isinstance(command, Submit) and (key := to_be_erased(command.text)):
                audit.record(folder, "kafka", "erase", [key], source.decode())

    async def _read_gauges(self) -> None:
        """This is also how a lost broker is noticed while there is nothing to do."""
        while True:
            self._standing.intake_lag = await self.gauges.intake_lag()
            self._standing.rejected = await self.gauges.rejected()
            await asyncio.sleep(_GAUGE_SECONDS)

    async def _submit_share(self, commands: Sequence[Command]) -> list[Receipt]:
        refusals = [screen(each.text) if isinstance(each, Submit) else None for each in commands]
        fit = [each for each, refusal in zip(commands, refusals, strict=True) if refusal is None]
        receipts = iter(await self._round_trip(fit))
        return [refusal or next(receipts) for refusal in refusals]

    async def _round_trip(self, commands: list[Command]) -> list[Receipt]:
        envelope = Envelope(correlation_id=uuid.uuid4().hex.encode())
        topic, lineage_id = self.journal.topic, self.store.collection.database.lineage
        messages = [command_message(topic, lineage_id, each, envelope) for each in commands]
        is_long = any(isinstance(each, Relink) for each in commands)
        receipts = self._awaited[envelope.correlation_id] = asyncio.Queue()
        try:
            await Outbox(self.broker, self.producer).deliver(messages)
            async with asyncio.timeout(None if is_long else _BACKLOG_SECONDS):
                return [await receipts.get() for _ in commands]
        except TimeoutError:
            raise BrokerError("this is in the journal, but a backlog is ahead of it") from None
        finally:
            del self._awaited[envelope.correlation_id]

    def _answer(self, records: list[Record], receipts: list[Receipt]) -> None:
        for record, receipt in zip(records, receipts, strict=True):
            if (awaited := self._awaited.get(record.envelope.correlation_id)) is not None:
                awaited.put_nowait(receipt)
