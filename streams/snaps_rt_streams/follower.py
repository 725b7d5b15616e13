"""Applies the journal to a store, and takes writes by way of the journal."""

import asyncio
import time
import uuid
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Final

from aiokafka import AIOKafkaProducer

from snaps_rt.commands import Command, Receipt, Submit
from snaps_rt_streams import lineage
from snaps_rt_streams.broker import Broker, BrokerError
from snaps_rt_streams.envelope import Envelope
from snaps_rt_streams.journal import JournalReader, Record, command_message
from snaps_rt_streams.outbox import Outbox
from snaps_rt_streams.receipts import ReceiptPublisher
from snaps_rt_streams.screening import screen
from snaps_rt_streams.store import Store
from snaps_rt_streams.topics import Topics, create_missing

_CHECKPOINT_SECONDS: Final = 1.0
_BACKLOG_SECONDS: Final = 120
_SHARE: Final = 2000


@asynccontextmanager
async def following(broker: Broker, topics: Topics, store: Store) -> AsyncIterator["Follower"]:
    await create_missing(broker, topics)
    group = f"{topics.prefix}.receipts"
    async with broker.producer() as producer, broker.consumer(group) as consumer:
        journal = JournalReader(broker, consumer, topics.journal)
        offset = await lineage.join(store, journal, Outbox(broker, producer))
        receipts = ReceiptPublisher(topics, journal, Outbox(broker, producer))
        await receipts.recover(store, offset)
        journal.seek(offset)
        yield Follower(broker, producer, store, journal, receipts)


class Follower:
    def __init__(
        self,
        broker: Broker,
        producer: AIOKafkaProducer,
        store: Store,
        journal: JournalReader,
        receipts: ReceiptPublisher,
    ) -> None:
        self._broker = broker
        self._producer = producer
        self._store = store
        self._journal = journal
        self._receipts = receipts
        self._lineage = store.collection.database.lineage
        self._awaited: dict[bytes, asyncio.Queue[Receipt]] = {}  # by correlation id

    async def run(self) -> None:
        """Each command takes effect once, as its effects and its offset are one commit."""
        checkpointed = time.monotonic()
        while True:
            if records := await self._journal.read(self._lineage, self._store.batch_size):
                commands = [record.command for record in records]
                receipts = await self._store.apply(commands, self._journal.position)
                self._answer(records, receipts)
                await self._receipts.publish(records, receipts)
            if time.monotonic() - checkpointed > _CHECKPOINT_SECONDS:
                await self._receipts.checkpoint(self._journal.position)
                checkpointed = time.monotonic()

    async def submit(self, commands: Sequence[Command]) -> list[Receipt]:
        """Append to the journal, and answer once this store has applied what was appended."""
        # A large request goes in shares, so that other writers get in between.
        receipts: list[Receipt] = []
        while share := commands[len(receipts) : len(receipts) + _SHARE]:
            receipts += await self._submit_share(share)
        return receipts

    async def _submit_share(self, commands: Sequence[Command]) -> list[Receipt]:
        refusals = [screen(each.text) if isinstance(each, Submit) else None for each in commands]
        fit = [each for each, refusal in zip(commands, refusals, strict=True) if refusal is None]
        receipts = iter(await self._round_trip(fit))
        return [refusal or next(receipts) for refusal in refusals]

    async def _round_trip(self, commands: list[Command]) -> list[Receipt]:
        envelope = Envelope(correlation_id=uuid.uuid4().hex.encode())
        topic = self._journal.topic
        messages = [command_message(topic, self._lineage, each, envelope) for each in commands]
        receipts = self._awaited[envelope.correlation_id] = asyncio.Queue()
        try:
            await Outbox(self._broker, self._producer).deliver(messages)
            async with asyncio.timeout(_BACKLOG_SECONDS):
                return [await receipts.get() for _ in commands]
        except TimeoutError:
            raise BrokerError("this is in the journal, but a backlog is ahead of it") from None
        finally:
            del self._awaited[envelope.correlation_id]

    def _answer(self, records: list[Record], receipts: list[Receipt]) -> None:
        for record, receipt in zip(records, receipts, strict=True):
            if (awaited := self._awaited.get(record.envelope.correlation_id)) is not None:
                awaited.put_nowait(receipt)
