"""The Faust agent that checks what arrives on the input topics and forwards it to the journal.

It keeps no state, so any number of workers can share the input. A message is acknowledged only
once it is safely forwarded. After a crash some are forwarded again, which changes nothing.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from typing import Final, cast

import faust
from faust.types import EventT, StreamT
from faust.types import Message as Arrival

from snaps_rt.commands import Submit
from snaps_rt_streams import lineage
from snaps_rt_streams.bookmark import open_bookmark
from snaps_rt_streams.broker import Broker
from snaps_rt_streams.envelope import Envelope, Headers
from snaps_rt_streams.faust_app import create_app, run_app
from snaps_rt_streams.journal import JournalReader, command_message
from snaps_rt_streams.outbox import Message, Outbox
from snaps_rt_streams.outcomes import announcements
from snaps_rt_streams.pace import Pace
from snaps_rt_streams.screening import screen
from snaps_rt_streams.topics import Topics, create_missing

log = logging.getLogger(__name__)

_BATCH: Final = 500
_BATCH_SECONDS: Final = 0.01


class Intake:
    def __init__(self, topics: Topics, lineage_id: str, outbox: Outbox, pace: Pace) -> None:
        self._topics = topics
        self._lineage = lineage_id
        self._outbox = outbox
        self._pace = pace

    async def forward(self, stream: StreamT[bytes]) -> None:
        # Faust's other ways of reading acknowledge a message even if forwarding it fails.
        async for batch in cast(faust.Stream[bytes], stream).noack_take(_BATCH, _BATCH_SECONDS):
            waiting = cast(Sequence[EventT[bytes]], batch)
            while waiting:
                room = await self._pace.room_for(len(waiting))
                events, waiting = waiting[:room], waiting[room:]
                await self._outbox.deliver(
                    [out for each in events for out in self._route(each.message)]
                )
                for event in events:
                    event.ack()

    def _route(self, arrival: Arrival) -> list[Message]:
        text = arrival.value or b""
        envelope = Envelope(
            f"{arrival.topic}/{arrival.partition}/{arrival.offset}".encode(),
            Envelope.from_headers(cast(Headers, arrival.headers or [])).correlation_id,
        )
        if refusal := screen(text):
            return announcements(self._topics, text, envelope, refusal)
        return [command_message(self._topics.journal, self._lineage, Submit(text), envelope)]


async def run_intake(broker: Broker, topics: Topics, on_start: Callable[[], None]) -> None:
    """Work until cancelled."""
    await create_missing(broker, topics)
    lineage_id = await _lineage_once_open(broker, topics)
    async with broker.producer() as producer, open_bookmark(broker, topics) as bookmark:
        app = create_app(broker, topics.intake_group)
        inputs = app.topic(*topics.inputs, key_serializer="raw", value_serializer="raw")
        intake = Intake(topics, lineage_id, Outbox(broker, producer), Pace(bookmark))
        app.agent(inputs, name="intake")(intake.forward)
        await run_app(app, on_start)


async def _lineage_once_open(broker: Broker, topics: Topics) -> str:
    async with broker.consumer() as consumer:
        journal = JournalReader(broker, consumer, topics.journal)
        told = False
        while not (
            (opening := await journal.opening()) and await lineage.is_open(journal, opening)
        ):
            if not told:
                log.info("Waiting for `snaps-rt serve` to open %s", topics.journal)
                told = True
            await asyncio.sleep(0.5)
        return opening.lineage
