"""The changes topic: publishing to it, and checking a replica against what it says."""

import asyncio
from typing import Final

import msgspec
from aiokafka import AIOKafkaProducer
from msgspec import Struct

from snaps_rt.engine import feed
from snaps_rt_streams.broker import Broker
from snaps_rt_streams.journal import JournalError
from snaps_rt_streams.outbox import Outbox
from snaps_rt_streams.reading import PartitionReader
from snaps_rt_streams.store import Store
from snaps_rt_streams.topics import Topics

_TRANSACTION_SIZE: Final = 1_000
_TRANSACTION_SECONDS: Final = 0.2
_encode: Final = msgspec.json.Encoder().encode


class _Mark(Struct):
    number: int
    checksum: int


class ChangeFeed:
    def __init__(
        self, broker: Broker, topics: Topics, store: Store, topic: PartitionReader
    ) -> None:
        self.published = 0
        self._broker = broker
        self._name = topics.changes
        self._database = store.collection.database
        self._lineage = self._database.lineage.encode()
        self._topic = topic
        self._unchecked: _Mark | None = None  # seen on the topic, and not yet reached here

    async def check(self) -> None:
        """Raise if this replica has moved other mentions than the publisher did."""
        if self._unchecked is None:
            await self._look()
        if self._unchecked is not None:
            self._compare(self._unchecked)

    async def publish(self) -> None:
        """Until cancelled or fenced. Starting the producer fences whoever published before."""
        async with self._broker.producer(transactional_id=self._name) as producer:
            outbox = Outbox(self._broker, producer)
            await self._abort_leftovers(producer, outbox)
            await self._look()
            while self._unchecked is not None:
                await asyncio.sleep(_TRANSACTION_SECONDS)
                self._compare(self._unchecked)
            while True:
                if changes := feed.changes(self._database, self.published, _TRANSACTION_SIZE):
                    await self._broker.ask(producer.begin_transaction())
                    await outbox.deliver(
                        [(self._name, self._lineage, _encode(change), []) for change in changes]
                    )
                    await self._broker.ask(producer.commit_transaction())
                    self.published = changes[-1].number
                if len(changes) < _TRANSACTION_SIZE:
                    await asyncio.sleep(_TRANSACTION_SECONDS)

    async def _abort_leftovers(self, producer: AIOKafkaProducer, outbox: Outbox) -> None:
        """A broker that is killed can forget a transaction and leave its messages undecided.

        They would be unseen now, and then be committed along with the next, as doubles.
        """
        while await self._topic.has_undecided():
            await self._broker.ask(producer.begin_transaction())
            await outbox.deliver([(self._name, self._lineage, b"{}", [])])
            await self._broker.ask(producer.abort_transaction())
            await asyncio.sleep(_TRANSACTION_SECONDS)

    async def _look(self) -> None:
        last = await self._topic.last()
        if last is not None and last.key != self._lineage:
            raise JournalError(f"{self._name} holds the changes of another journal; delete it")
        self._unchecked = None if last is None else msgspec.json.decode(last.value, type=_Mark)
        self.published = self._unchecked.number if self._unchecked else 0

    def _compare(self, mark: _Mark) -> None:
        """It stays unchecked if this replica has yet to come so far."""
        for own in feed.changes(self._database, mark.number - 1, 1):
            if own.checksum != mark.checksum:
                raise JournalError(
                    f"the store in {self._database.folder} has diverged: by change {mark.number} "
                    f"its links differ from those published on {self._name}. Check that every "
                    "replica runs the same version, and restore this one from another's backup"
                )
            self._unchecked = None
