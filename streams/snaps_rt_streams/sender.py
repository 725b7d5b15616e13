"""Produces certificates to the input topics, and gathers their receipts."""

import asyncio
import time
import uuid
from collections import deque
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Final

import msgspec
from aiokafka import AIOKafkaConsumer, TopicPartition

from snaps_rt.certificates.schema import parse
from snaps_rt.commands import Receipt
from snaps_rt_streams.broker import Broker
from snaps_rt_streams.envelope import Envelope
from snaps_rt_streams.outbox import Message, Outbox
from snaps_rt_streams.topics import Topics, create_missing

_BATCHES_AHEAD: Final = 4  # enough to keep intake and resolver both at work
_decode_receipt: Final = msgspec.json.Decoder(Receipt).decode


def deliver(
    broker: Broker, topics: Topics, batches: Iterable[list[bytes]], patience: float
) -> Iterator[list[Receipt | None]]:
    """The receipts for each batch of valid certificates.

    Once none has come for `patience` seconds, the rest are None: safe in Kafka, but unconfirmed.
    """
    # The loop runs a step at a time, as `batches` may block on standard input.
    with asyncio.Runner() as loop:
        connections = AsyncExitStack()
        sender = loop.run(connections.enter_async_context(_connect(broker, topics, patience)))
        try:
            in_flight: deque[list[bytes]] = deque()
            for batch in batches:
                in_flight.append(loop.run(sender.send(batch)))
                if len(in_flight) > _BATCHES_AHEAD:
                    yield loop.run(sender.receipts(in_flight.popleft()))
            for marks in in_flight:
                yield loop.run(sender.receipts(marks))
        finally:
            loop.run(connections.aclose())


class _Sender:
    def __init__(
        self, topics: Topics, outbox: Outbox, consumer: AIOKafkaConsumer, patience: float
    ) -> None:
        self._topics = topics
        self._outbox = outbox
        self._consumer = consumer
        self._patience = patience
        self._receipts: dict[bytes, Receipt | None] = {}  # by correlation id, for those in flight

    async def send(self, batch: list[bytes]) -> list[bytes]:
        """Return the correlation ids, once the broker has all of the batch."""
        prefix = uuid.uuid4().hex.encode()
        marks = [b"%b.%d" % (prefix, number) for number in range(len(batch))]
        self._receipts.update(dict.fromkeys(marks))
        await self._outbox.deliver(list(map(self._message, batch, marks, strict=True)))
        return marks

    async def receipts(self, marks: list[bytes]) -> list[Receipt | None]:
        heard = time.monotonic()
        for mark in marks:
            while self._patience and self._receipts[mark] is None:
                if await self._gather():
                    heard = time.monotonic()
                elif time.monotonic() - heard > self._patience:
                    self._patience = 0
        return [self._receipts.pop(mark) for mark in marks]

    def _message(self, text: bytes, mark: bytes) -> Message:
        certificate = parse(text)
        topic = self._topics.input(certificate.kind or "birth")  # a retraction may use any
        return topic, certificate.key.encode(), text, Envelope(correlation_id=mark).headers()

    async def _gather(self) -> bool:
        """Whether any of ours came. A certificate's first receipt is the one that counts."""
        any_ours = False
        for messages in (await self._consumer.getmany(timeout_ms=200)).values():
            for message in messages:
                mark = Envelope.from_headers(message.headers).correlation_id
                if mark in self._receipts and self._receipts[mark] is None:
                    self._receipts[mark] = _decode_receipt(message.value)
                    any_ours = True
        return any_ours


@asynccontextmanager
async def _connect(broker: Broker, topics: Topics, patience: float) -> AsyncIterator[_Sender]:
    layout = await create_missing(broker, topics)
    partitions = [TopicPartition(topics.receipts, n) for n in range(layout[topics.receipts])]
    async with broker.producer() as producer, broker.consumer() as consumer:
        consumer.assign(partitions)
        await broker.ask(consumer.seek_to_end())
        yield _Sender(topics, Outbox(broker, producer), consumer, patience)
