"""Sends many messages without waiting for each, then confirms them together."""

import asyncio
from typing import Any

from aiokafka import AIOKafkaProducer

from snaps_rt_streams.broker import Broker
from snaps_rt_streams.envelope import Headers

Message = tuple[str, bytes | None, bytes, Headers]  # topic, key, value, headers


class Outbox:
    def __init__(self, broker: Broker, producer: AIOKafkaProducer) -> None:
        self._broker = broker
        self._producer = producer
        self._deliveries: list[asyncio.Future[Any]] = []

    async def send(self, messages: list[Message]) -> None:
        await self._broker.ask(self._enqueue(messages))

    async def confirm(self) -> None:
        """Return once every in-sync replica holds all that was sent."""
        deliveries, self._deliveries = self._deliveries, []
        await self._broker.ask(_all(deliveries))

    async def deliver(self, messages: list[Message]) -> None:
        await self.send(messages)
        await self.confirm()

    async def _enqueue(self, messages: list[Message]) -> None:
        for topic, key, value, headers in messages:
            self._deliveries.append(await self._producer.send(topic, value, key, headers=headers))


async def _all(deliveries: list[asyncio.Future[Any]]) -> None:
    # Most are done already, and `gather` would schedule a callback for each.
    for delivery in deliveries:
        await delivery
