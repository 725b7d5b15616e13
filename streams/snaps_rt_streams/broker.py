"""Connections to Kafka, and its failures as messages that name the broker."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Final, TypeVar

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.errors import KafkaConnectionError, KafkaError

from snaps_rt.errors import SnapsError

Result = TypeVar("Result")

ANSWER_SECONDS: Final = 10
_CLOSE_SECONDS: Final = 2

# It logs every retry, ten a second; what finally fails reaches the user as a BrokerError.
logging.getLogger("aiokafka").setLevel(logging.CRITICAL)


class BrokerError(SnapsError, ConnectionError):
    """Kafka did not do as it was asked. Being a `ConnectionError`, it is worth another try."""


@dataclass(frozen=True)
class Broker:
    address: str  # HOST:PORT, or several with commas between

    async def ask(self, request: Awaitable[Result]) -> Result:
        """Wait for an answer, but not for ever, as aiokafka would."""
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                return await request
        except TimeoutError:
            raise BrokerError(f"the Kafka broker at {self.address} does not answer") from None
        except KafkaConnectionError:
            raise BrokerError(f"cannot reach a Kafka broker at {self.address}") from None
        except KafkaError as error:
            raise BrokerError(f"the Kafka broker at {self.address} refused: {error}") from None

    @asynccontextmanager
    async def producer(self) -> AsyncIterator[AIOKafkaProducer]:
        producer = AIOKafkaProducer(
            bootstrap_servers=self.address,
            acks="all",
            enable_idempotence=True,  # a retry neither doubles nor reorders
            compression_type="lz4",
            max_batch_size=256 * 1024,
        )
        try:
            await self.ask(producer.start())
            yield producer
        finally:
            await _close(producer.stop())

    @asynccontextmanager
    async def consumer(self, group: str | None = None) -> AsyncIterator[AIOKafkaConsumer]:
        """It reads only where `assign` and `seek` put it. A group just stores offsets for it."""
        consumer = AIOKafkaConsumer(
            bootstrap_servers=self.address,
            group_id=group,
            enable_auto_commit=False,
            auto_offset_reset="none",  # the other policies skip lost records in silence
        )
        try:
            await self.ask(consumer.start())
            yield consumer
        finally:
            await _close(consumer.stop())

    @asynccontextmanager
    async def admin(self) -> AsyncIterator[AIOKafkaAdminClient]:
        admin = AIOKafkaAdminClient(bootstrap_servers=self.address)
        try:
            await self.ask(admin.start())
            yield admin
        finally:
            await _close(admin.close())


async def _close(closing: Awaitable[None]) -> None:
    # With the broker gone, a client would wait for it for ever.
    with suppress(TimeoutError, KafkaError):
        await asyncio.wait_for(closing, _CLOSE_SECONDS)
