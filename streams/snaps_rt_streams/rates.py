"""The Faust agent that turns the change feed into counts by window.

A change is acknowledged only once its window is published, so after a crash that window is counted
again from its first change, and published under the same key.
"""

import asyncio
import time
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Final, cast

import faust
import msgspec
from faust.types import EventT, StreamT
from msgspec import Struct

from snaps_rt.engine.rows import Cause
from snaps_rt_streams.broker import Broker
from snaps_rt_streams.faust_app import create_app, run_app
from snaps_rt_streams.outbox import Outbox
from snaps_rt_streams.topics import Topics, create_missing

WINDOW_SECONDS: Final = 10
_QUIET_SECONDS: Final = 1.0  # with no change for so long, a window that has ended is whole
_BATCH: Final = 1_000


class _Change(Struct):
    number: int
    cause: Cause
    merges: int
    splits: int


class Rates(Struct):
    """The changes from `first` to `last`, which were published within one window."""

    start: datetime
    end: datetime
    first: int
    last: int
    certificates: int = 0
    corrections: int = 0
    retractions: int = 0
    merges: int = 0
    splits: int = 0

    def add(self, change: _Change) -> None:
        self.last = change.number
        self.certificates += change.cause.type == "certificate"
        self.corrections += change.cause.type == "correction"
        self.retractions += change.cause.type == "retraction"
        self.merges += change.merges
        self.splits += change.splits


_decode: Final = msgspec.json.Decoder(_Change).decode


class Counter:
    def __init__(self, topic: str, outbox: Outbox) -> None:
        self._topic = topic
        self._outbox = outbox
        self._window: Rates | None = None
        self._events: list[EventT[bytes]] = []
        self._heard = 0.0
        self._turn = asyncio.Lock()

    async def count(self, stream: StreamT[bytes]) -> None:
        async for batch in cast(faust.Stream[bytes], stream).noack_take(_BATCH, _QUIET_SECONDS / 4):
            async with self._turn:
                for event in cast(Sequence[EventT[bytes]], batch):
                    await self._take(event)
                self._heard = time.monotonic()

    async def close_quiet_windows(self) -> None:
        while True:
            await asyncio.sleep(_QUIET_SECONDS / 4)
            async with self._turn:
                is_quiet = time.monotonic() - self._heard > _QUIET_SECONDS
                if self._window and is_quiet and datetime.now(UTC) > self._window.end:
                    await self._publish(self._window)

    async def _take(self, event: EventT[bytes]) -> None:
        change = _decode(event.message.value or b"")
        if self._window and change.number != self._window.last + 1:
            self._window = None  # a rebalance has taken the stream back to this window's start
            self._events = []
        start = event.message.timestamp // WINDOW_SECONDS * WINDOW_SECONDS
        if self._window and start >= self._window.end.timestamp():
            await self._publish(self._window)
        if self._window is None:
            opens, ends = (datetime.fromtimestamp(start + n, UTC) for n in (0, WINDOW_SECONDS))
            self._window = Rates(opens, ends, change.number, change.number)
        self._window.add(change)
        self._events.append(event)

    async def _publish(self, window: Rates) -> None:
        await self._outbox.deliver(
            [(self._topic, b"%d" % window.first, msgspec.json.encode(window), [])]
        )
        for event in self._events:
            event.ack()
        self._window, self._events = None, []


async def run_rates(broker: Broker, topics: Topics) -> None:
    """Work until cancelled. The changes topic has one partition, so one worker has it all."""
    await create_missing(broker, topics)
    async with broker.producer() as producer, asyncio.TaskGroup() as tasks:
        # A rebalance must not wait for the open window's changes to be acknowledged.
        app = create_app(broker, f"{topics.prefix}.rates", stream_wait_empty=False)
        changes = app.topic(topics.changes, key_serializer="raw", value_serializer="raw")
        counter = Counter(topics.rates, Outbox(broker, producer))
        app.agent(changes, name="rates")(counter.count)
        tasks.create_task(counter.close_quiet_windows())
        await run_app(app)
