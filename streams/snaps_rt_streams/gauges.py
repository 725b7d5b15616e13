"""Figures that only the broker has."""

from aiokafka import AIOKafkaConsumer, TopicPartition

from snaps_rt_streams.broker import Broker
from snaps_rt_streams.topics import Topics


class Gauges:
    """`consumer` is of the intake's group, which it never joins."""

    def __init__(
        self, broker: Broker, consumer: AIOKafkaConsumer, topics: Topics, layout: dict[str, int]
    ) -> None:
        self._ask = broker.ask
        self._consumer = consumer
        self._inputs = _partitions(topics.inputs, layout)
        self._rejected = _partitions([topics.rejected], layout)

    async def intake_lag(self) -> int:
        starts = await self._ask(self._consumer.beginning_offsets(self._inputs))
        ends = await self._ask(self._consumer.end_offsets(self._inputs))
        lag = 0
        for partition in self._inputs:
            if ends[partition] > starts[partition]:
                done = await self._ask(self._consumer.committed(partition))
                lag += max(ends[partition] - max(done or 0, starts[partition]), 0)
        return lag

    async def rejected(self) -> int:
        ends: dict[TopicPartition, int] = await self._ask(
            self._consumer.end_offsets(self._rejected)
        )
        return sum(ends.values())


def _partitions(names: list[str], layout: dict[str, int]) -> list[TopicPartition]:
    return [TopicPartition(name, number) for name in names for number in range(layout[name])]
