"""Reading a stretch of one partition, leaving out what aborted transactions wrote."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiokafka import AIOKafkaConsumer, ConsumerRecord, TopicPartition

from snaps_rt_streams.broker import Broker


class PartitionReader:
    def __init__(
        self, broker: Broker, consumer: AIOKafkaConsumer, partition: TopicPartition
    ) -> None:
        self._broker = broker
        self._ask = broker.ask
        self._consumer = consumer
        self._partition = partition
        consumer.assign([partition])
        consumer.seek(partition, 0)
        consumer.pause(partition)

    async def bounds(self) -> tuple[int, int]:
        starts = await self._ask(self._consumer.beginning_offsets([self._partition]))
        ends = await self._ask(self._consumer.end_offsets([self._partition]))
        return starts[self._partition], ends[self._partition]

    async def has_undecided(self) -> bool:
        """Whether it ends with a transaction that is neither committed nor aborted."""
        async with self._broker.consumer() as seeing_all:
            ends = await self._ask(seeing_all.end_offsets([self._partition]))
        _, decided = await self.bounds()
        return bool(decided < ends[self._partition])

    async def between(self, start: int, end: int) -> AsyncIterator[ConsumerRecord]:
        consumer, partition = self._consumer, self._partition
        consumer.seek(partition, start)
        consumer.resume(partition)
        while await self._ask(consumer.position(partition)) < end:
            found = await self._ask(consumer.getmany(timeout_ms=50))
            for message in found.get(partition, ()):
                if message.offset < end:
                    yield message
        consumer.pause(partition)

    async def last(self) -> ConsumerRecord | None:
        """Transaction markers and aborted messages may follow it, so the search widens."""
        start, end = await self.bounds()
        span = 2
        while end > start:
            stretch = max(end - span, start)
            if found := [message async for message in self.between(stretch, end)]:
                return found[-1]
            end, span = stretch, span * 8
        return None


@asynccontextmanager
async def reading(broker: Broker, topic: str, partition: int = 0) -> AsyncIterator[PartitionReader]:
    async with broker.consumer(isolation_level="read_committed", fetch_max_wait_ms=50) as consumer:
        yield PartitionReader(broker, consumer, TopicPartition(topic, partition))
