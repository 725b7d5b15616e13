"""The Faust agent that checks what arrives on the input topics and forwards it to the journal.

It keeps no state, so any number of workers can share the input. A message is acknowledged only
once it is safely forwarded. After a crash some are forwarded again, which changes nothing.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from typing import Final, cast

import faust
import mode
from faust.types import EventT, StreamT
from faust.types import Message as Arrival

from snaps_rt.commands import Submit
from snaps_rt_streams import lineage
from snaps_rt_streams.broker import Broker, BrokerError
from snaps_rt_streams.envelope import Envelope, Headers
from snaps_rt_streams.journal import JournalReader, command_message
from snaps_rt_streams.outbox import Message, Outbox
from snaps_rt_streams.outcomes import announcements
from snaps_rt_streams.screening import screen
from snaps_rt_streams.topics import Topics, create_missing
from snaps_rt_streams.transport import Transport

log = logging.getLogger(__name__)

_BATCH: Final = 500
_BATCH_SECONDS: Final = 0.01
_STOP_SECONDS: Final = 5

# They log each step of a start or a rebalance; a crash is reported by `run_intake`.
for _library in ("faust", "mode"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)


class _StatelessApp(faust.App):
    logger = logging.getLogger("faust.app")

    async def on_first_start(self) -> None:
        """Faust would make folders for tables here, in the working folder."""

    def _new_transport(self) -> Transport:
        return Transport(self.conf.broker_consumer, self)


class Intake:
    def __init__(self, topics: Topics, lineage_id: str, outbox: Outbox) -> None:
        self._topics = topics
        self._lineage = lineage_id
        self._outbox = outbox

    async def forward(self, stream: StreamT[bytes]) -> None:
        # Faust's other ways of reading acknowledge a message even if forwarding it fails.
        async for batch in cast(faust.Stream[bytes], stream).noack_take(_BATCH, _BATCH_SECONDS):
            events = cast(Sequence[EventT[bytes]], batch)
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
    async with broker.producer() as producer:
        app = _app(broker, topics)
        inputs = app.topic(*topics.inputs, key_serializer="raw", value_serializer="raw")
        intake = Intake(topics, lineage_id, Outbox(broker, producer))
        app.agent(inputs, name="intake")(intake.forward)
        await _run(app, on_start)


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


def _app(broker: Broker, topics: Topics) -> faust.App:
    return _StatelessApp(
        f"{topics.prefix}.intake",
        broker=[f"kafka://{address}" for address in broker.address.split(",")],
        env_prefix="SNAPS_RT_FAUST",  # or a stray BROKER_URL would beat the line above
        web_enabled=False,
        topic_allow_declare=False,
        topic_disable_leader=True,
        table_standby_replicas=0,  # selects Kafka's plain round-robin assignor
        agent_supervisor=mode.CrashingSupervisor,
        consumer_auto_offset_reset="earliest",
        broker_commit_interval=0.5,
        # A killed worker's partitions stand idle this long. Brokers allow no less by default.
        broker_session_timeout=6,
        broker_heartbeat_interval=1,
        stream_recovery_delay=0,  # there are no tables to recover
    )


async def _run(app: faust.App, on_start: Callable[[], None]) -> None:
    try:
        await app.start()
        on_start()
        await app.wait_until_stopped()
        raise BrokerError(f"the intake stopped: {app.crash_reason or 'no reason was given'}")
    finally:
        # Stopping commits offsets and leaves the group, neither of which a dead broker answers.
        await asyncio.wait([asyncio.ensure_future(app.stop())], timeout=_STOP_SECONDS)
