"""One replica publishes receipts and changes: whichever a consumer group gives the journal."""

import asyncio
import logging
from collections.abc import Iterable
from typing import Final

from aiokafka import AIOKafkaConsumer, ConsumerRebalanceListener, TopicPartition

from snaps_rt_streams.broker import METADATA_SECONDS, SESSION_SECONDS, Broker, FencedError
from snaps_rt_streams.feed import ChangeFeed
from snaps_rt_streams.receipts import Receipts
from snaps_rt_streams.topics import Topics

log = logging.getLogger(__name__)

_STANDBY_SECONDS: Final = 1.0
_POLL_MILLISECONDS: Final = 50


class _NoFetching(ConsumerRebalanceListener):  # type: ignore[misc]
    def __init__(self, member: AIOKafkaConsumer) -> None:
        self._member = member

    def on_partitions_assigned(self, assigned: Iterable[TopicPartition]) -> None:
        self._member.pause(*assigned)

    def on_partitions_revoked(self, revoked: Iterable[TopicPartition]) -> None:
        pass


class Publisher:
    def __init__(
        self, broker: Broker, topics: Topics, receipts: Receipts, feed: ChangeFeed
    ) -> None:
        self.is_chosen = False
        self._broker = broker
        self._topics = topics
        self._receipts = receipts
        self._feed = feed

    async def run(self) -> None:
        # A replica that was chosen while catching up would hold up everything.
        while not self._receipts.is_level:
            await asyncio.sleep(_STANDBY_SECONDS / 4)
            await self._check()
        async with self._broker.consumer(
            f"{self._topics.prefix}.publisher",
            auto_offset_reset="latest",
            session_timeout_ms=SESSION_SECONDS * 1000,
            heartbeat_interval_ms=1000,
            metadata_max_age_ms=METADATA_SECONDS * 1000,
        ) as member:
            member.subscribe([self._topics.journal], listener=_NoFetching(member))
            while True:
                await self._stand_by(member)
                try:
                    await self._publish(member)
                except* FencedError:
                    log.info("Another replica has taken over publishing")

    async def _stand_by(self, member: AIOKafkaConsumer) -> None:
        self.is_chosen = False
        while True:
            await self._check()
            for _ in range(int(_STANDBY_SECONDS * 1000 / _POLL_MILLISECONDS)):
                if await self._holds_the_journal(member):
                    return

    async def _publish(self, member: AIOKafkaConsumer) -> None:
        self.is_chosen = True
        async with asyncio.TaskGroup() as tasks:
            duties = [tasks.create_task(each.publish()) for each in (self._receipts, self._feed)]
            while await self._holds_the_journal(member):
                pass
            for duty in duties:
                duty.cancel()

    async def _check(self) -> None:
        await self._receipts.drop_announced()
        await self._feed.check()

    async def _holds_the_journal(self, member: AIOKafkaConsumer) -> bool:
        """Polling keeps it in the group. That waits out a rebalance, however long."""
        await member.getmany(timeout_ms=_POLL_MILLISECONDS)
        return bool(member.assignment())
