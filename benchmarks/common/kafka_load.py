"""A steady load on the input topics, timed until each certificate's receipt is read."""

import asyncio
import time
from collections.abc import Sequence

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer, TopicPartition
from snaps_rt_streams.topics import Topics

from snaps_rt.certificates.schema import parse

PATIENCE = 120  # seconds after the last certificate is due
LINGER = 5  # milliseconds, the default of Kafka's own client and of librdkafka


async def receipt_delays(
    broker: str, topics: Topics, lines: Sequence[bytes], rate: float
) -> list[float]:
    """Each is counted from when it was due, so a sender that falls behind hides no delay."""
    certificates = [parse(line) for line in lines]
    keys = [certificate.key.encode() for certificate in certificates]
    receipts = TopicPartition(topics.receipts, 0)
    async with (
        asyncio.timeout(len(lines) / rate + PATIENCE),
        AIOKafkaProducer(bootstrap_servers=broker, acks="all", linger_ms=LINGER) as producer,
        AIOKafkaConsumer(bootstrap_servers=broker) as consumer,
    ):
        consumer.assign([receipts])
        await consumer.seek_to_end(receipts)
        for topic in topics.inputs:
            await producer.partitions_for(topic)
        start = time.perf_counter()
        due = {key: start + number / rate for number, key in enumerate(keys)}
        listening = asyncio.create_task(_delays(consumer, dict(due)))
        for certificate, key, line in zip(certificates, keys, lines, strict=True):
            await asyncio.sleep(due[key] - time.perf_counter())
            await producer.send(topics.input(certificate.kind or "birth"), line, key)
        return await listening


async def _delays(consumer: AIOKafkaConsumer, due: dict[bytes, float]) -> list[float]:
    delays = []
    while due:
        message = await consumer.getone()
        if message.key in due:
            delays.append(time.perf_counter() - due.pop(message.key))
    return delays
