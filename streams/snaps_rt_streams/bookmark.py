"""The journal offset before which everything is applied and has its receipt. Kafka keeps it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiokafka import AIOKafkaConsumer, TopicPartition

from snaps_rt_streams.broker import Broker
from snaps_rt_streams.topics import Topics


class Bookmark:
    def __init__(self, broker: Broker, consumer: AIOKafkaConsumer, journal: str) -> None:
        self._broker = broker
        self._consumer = consumer
        self._partition = TopicPartition(journal, 0)
        consumer.assign([self._partition])
        consumer.seek(self._partition, 0)
        consumer.pause(self._partition)  # or questions would queue behind a waiting fetch

    async def read(self) -> int | None:
        offset: int | None = await self._broker.ask(self._consumer.committed(self._partition))
        return offset

    async def move(self, offset: int) -> None:
        await self._broker.ask(self._consumer.commit({self._partition: offset}))

    async def end(self) -> int:
        """Of the journal."""
        offsets = await self._broker.ask(self._consumer.end_offsets([self._partition]))
        return int(offsets[self._partition])


@asynccontextmanager
async def open_bookmark(broker: Broker, topics: Topics) -> AsyncIterator[Bookmark]:
    async with broker.consumer(f"{topics.prefix}.receipts") as consumer:
        yield Bookmark(broker, consumer, topics.journal)
