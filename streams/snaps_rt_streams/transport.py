"""Faust's aiokafka transport, with settings that it does not expose and commits that are safe."""

import logging
from collections import defaultdict
from typing import Any, Final

from aiokafka import AIOKafkaConsumer
from faust.transport.drivers import aiokafka as driver
from faust.types import TP

from snaps_rt_streams.ledger import Ledger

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


class _NoReadOffsets(dict[TP, int | None]):
    def __getitem__(self, partition: TP) -> None:
        return None


class _Consumer(driver.Consumer):
    """Faust throws fetched messages away in a rebalance, and can then commit past them.

    It takes a jump in offsets for compaction, and drops what comes again as already read. Here
    nothing is dropped as read, and a message is owed from its fetch until it is acknowledged.
    """

    logger = logging.getLogger("faust.transport")

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._read_offset = _NoReadOffsets()
        self._ledgers: defaultdict[TP, Ledger] = defaultdict(Ledger)

    async def _getmany(self, *arguments: Any, **options: Any) -> Any:
        fetched = await super()._getmany(*arguments, **options)
        for partition, records in fetched.items():
            self._ledgers[partition].fetched(record.offset for record in records)
        return fetched

    def _new_offset(self, tp: TP) -> int | None:
        done, self._acked[tp], self._acked_index[tp] = self._acked[tp], [], set()
        return self._ledgers[tp].settle(done, self._committed_offset[tp])

    def _new_consumer_thread(self) -> driver.AIOKafkaConsumerThread:
        return _ConsumerThread(self, loop=self.loop, beacon=self.beacon)


class Transport(driver.Transport):
    Consumer = _Consumer
