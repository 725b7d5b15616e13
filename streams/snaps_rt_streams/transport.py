"""Faust's aiokafka transport, with the consumer's settings that Faust does not expose."""

import logging
from typing import Final

from aiokafka import AIOKafkaConsumer
from faust.transport.drivers import aiokafka as driver

# While a fetch waits on idle partitions, the busy ones are not fetched. Faust waits 1,500 ms.
FETCH_WAIT_MILLISECONDS: Final = 20
# The broker gathers so much, or waits that long. A fetch for each message would cost more than
# linking it does.
FETCH_BYTES: Final = 32 * 1024


class _ConsumerThread(driver.AIOKafkaConsumerThread):
    logger = logging.getLogger("faust.transport")

    def _create_worker_consumer(self, transport: driver.Transport) -> AIOKafkaConsumer:
        consumer = super()._create_worker_consumer(transport)
        consumer._fetch_max_wait_ms = FETCH_WAIT_MILLISECONDS
        consumer._fetch_min_bytes = FETCH_BYTES
        consumer._isolation_level = "read_committed"  # or an aborted transaction would get in
        return consumer


class _Consumer(driver.Consumer):
    logger = logging.getLogger("faust.transport")

    def _new_consumer_thread(self) -> driver.AIOKafkaConsumerThread:
        return _ConsumerThread(self, loop=self.loop, beacon=self.beacon)


class Transport(driver.Transport):
    Consumer = _Consumer
