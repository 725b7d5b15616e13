"""Connections to Kafka, and its failures as messages that name the broker."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any, Final

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.errors import InvalidProducerEpoch, KafkaConnectionError, KafkaError, ProducerFenced

from snaps_rt.errors import SnapsError
from snaps_rt_streams.credentials import Credentials

ANSWER_SECONDS: Final = 10
# A killed member's work stands idle this long. Brokers allow no less by default.
SESSION_SECONDS: Final = 6
# A group that forms while a broker is starting may see no partitions. It idles until it asks again.
METADATA_SECONDS: Final = 2
LARGEST_MESSAGE: Final = 32 << 20  # a change record lists every mention that moved
_CLOSE_SECONDS: Final = 2

# It logs every retry, ten a second; what finally fails reaches the user as a BrokerError.
logging.getLogger("aiokafka").setLevel(logging.CRITICAL)


class BrokerError(SnapsError, ConnectionError):
    """Kafka did not do as it was asked. Being a `ConnectionError`, it is worth another try."""


class FencedError(BrokerError):
    """Another producer has started under the same transactional id."""


@dataclass(frozen=True)
class Broker:
    address: str  # HOST:PORT, or several with commas between
    credentials: Credentials = field(default_factory=Credentials)

    async def ask[Result](self, request: Awaitable[Result]) -> Result:
        """Wait for an answer, but not for ever, as aiokafka would."""
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                return await request
        except TimeoutError:
            raise BrokerError(f"the Kafka broker at {self.address} does not answer") from None
        except KafkaConnectionError:
            # aiokafka gives this one error for a closed port and for a failed handshake.
            causes = f"it is down, or {self.credentials.possible_faults}"
            raise BrokerError(f"cannot reach a Kafka broker at {self.address}: {causes}") from None
        except ProducerFenced, InvalidProducerEpoch:
            raise FencedError("another replica is publishing") from None
        except KafkaError as error:
            raise BrokerError(f"the Kafka broker at {self.address} refused: {error}") from None

    @asynccontextmanager
    async def producer(
        self, transactional_id: str | None = None
    ) -> AsyncIterator[AIOKafkaProducer]:
        producer = AIOKafkaProducer(
            **self._connection(),
            transactional_id=transactional_id,
            max_request_size=LARGEST_MESSAGE,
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
    async def consumer(
        self, group: str | None = None, **settings: Any
    ) -> AsyncIterator[AIOKafkaConsumer]:
        """Unless it subscribes, it reads only where `assign` and `seek` put it."""
        settings.setdefault("auto_offset_reset", "none")  # the others skip lost records in silence
        consumer = AIOKafkaConsumer(
            **self._connection(), group_id=group, enable_auto_commit=False, **settings
        )
        try:
            await self.ask(consumer.start())
            yield consumer
        finally:
            await _close(consumer.stop())

    @asynccontextmanager
    async def admin(self) -> AsyncIterator[AIOKafkaAdminClient]:
        admin = AIOKafkaAdminClient(**self._connection())
        try:
            await self.ask(admin.start())
            yield admin
        finally:
            await _close(admin.close())

    def _connection(self) -> dict[str, Any]:
        given = self.credentials
        if not given.is_encrypted:
            return {"bootstrap_servers": self.address}
        return {
            "bootstrap_servers": self.address,
            "security_protocol": "SASL_SSL" if given.user else "SSL",
            "ssl_context": given.context(),
            "sasl_mechanism": given.mechanism,
            "sasl_plain_username": given.user,
            "sasl_plain_password": given.password,
        }


async def _close(closing: Awaitable[None]) -> None:
    """With the broker gone, a client would wait for ever, or raise a cancellation of its own."""
    task = asyncio.ensure_future(closing)
    done, _ = await asyncio.wait([task], timeout=_CLOSE_SECONDS)
    if not done:
        task.cancel()
    elif not task.cancelled():
        task.exception()  # whatever made it close is the failure to report
