"""The one ordered list of commands, and its layout on Kafka.

Every record's key is the lineage id of the history it belongs to. The first record is an
`Opening`. In the rest, the value is a certificate as it was sent, which is a JSON object, or any
other command as a JSON array.
"""

from collections.abc import AsyncIterator
from typing import Final

import msgspec
from aiokafka import AIOKafkaConsumer, ConsumerRecord, TopicPartition
from aiokafka.errors import OffsetOutOfRangeError
from msgspec import Struct

from snaps_rt.commands import Command, Submit
from snaps_rt.errors import SnapsError
from snaps_rt_streams.broker import Broker
from snaps_rt_streams.envelope import Envelope
from snaps_rt_streams.outbox import Message

_OPENING_HEADER: Final = ("opening", b"")
_POLL_MILLISECONDS: Final = 500
_decoder: Final[msgspec.json.Decoder[Command]] = msgspec.json.Decoder(Command)


class JournalError(SnapsError):
    """The journal and the store do not tell the same history. Trying again will not help."""


class Opening(Struct):
    lineage: str
    seeded: int = 0  # commands copied from the founding store, which come before any other
    replayable: bool = True  # not if text was erased from those, since it shaped the links
    seeder: str = ""  # tells the founding store from its copies, which share its lineage


class Record(Struct, gc=False):
    offset: int
    command: Command
    envelope: Envelope


def opening_message(topic: str, opening: Opening) -> Message:
    return topic, opening.lineage.encode(), msgspec.json.encode(opening), [_OPENING_HEADER]


def command_message(topic: str, lineage: str, command: Command, envelope: Envelope) -> Message:
    value = command.text if isinstance(command, Submit) else msgspec.json.encode(command)
    return topic, lineage.encode(), value, envelope.headers()


class JournalReader:
    def __init__(self, broker: Broker, consumer: AIOKafkaConsumer, topic: str) -> None:
        self.topic = topic
        self.position = 0  # the offset after the last record read
        self._broker = broker
        self._consumer = consumer
        self._partition = TopicPartition(topic, 0)
        consumer.assign([self._partition])
        self.seek(0)

    def seek(self, offset: int) -> None:
        self._consumer.seek(self._partition, offset)
        self.position = offset

    @property
    def last_known_end(self) -> int:
        """As of the last fetch."""
        return int(self._consumer.highwater(self._partition) or 0)

    async def start(self) -> int:
        """The offset of the oldest record kept."""
        offsets = await self._broker.ask(self._consumer.beginning_offsets([self._partition]))
        return int(offsets[self._partition])

    async def end(self) -> int:
        """The offset that the next record will get."""
        offsets = await self._broker.ask(self._consumer.end_offsets([self._partition]))
        return int(offsets[self._partition])

    async def opening(self) -> Opening | None:
        """None while the journal holds nothing."""
        start = await self.start()
        if start == await self.end():
            return None
        self.seek(start)
        first = await self._broker.ask(self._consumer.getone())
        if _OPENING_HEADER in first.headers:
            return msgspec.json.decode(first.value, type=Opening)
        if start == 0 or first.key is None:
            raise JournalError(f"{self.topic} holds messages that snaps-rt did not write")
        return Opening(first.key.decode(errors="replace"))  # its beginning has been deleted

    async def read(self, lineage: str, limit: int) -> list[Record]:
        """The next commands, or none if none come within a moment."""
        messages = await self._broker.ask(self._fetch(limit))
        if messages:
            self.position = messages[-1].offset + 1
        # Of stores that raced to open the journal, the first won; later openings mean nothing.
        commands = (message for message in messages if _OPENING_HEADER not in message.headers)
        return [self._record(message, lineage.encode()) for message in commands]

    async def records(self, lineage: str, start: int, end: int) -> AsyncIterator[Record]:
        self.seek(start)
        while self.position < end:
            for record in await self.read(lineage, min(1000, end - self.position)):
                yield record

    async def _fetch(self, limit: int) -> list[ConsumerRecord]:
        try:
            found = await self._consumer.getmany(timeout_ms=_POLL_MILLISECONDS, max_records=limit)
        except OffsetOutOfRangeError:
            raise JournalError(
                f"{self.topic} no longer holds offset {self.position}: "
                "it was truncated or recreated"
            ) from None
        return list(found.get(self._partition, ()))

    def _record(self, message: ConsumerRecord, lineage: bytes) -> Record:
        if message.key != lineage or not message.value:
            raise JournalError(
                f"offset {message.offset} of {self.topic} is not part of this store's history: "
                "the journal was recreated, or something other than snaps-rt wrote to it"
            )
        return Record(
            message.offset, self._command(message), Envelope.from_headers(message.headers)
        )

    def _command(self, message: ConsumerRecord) -> Command:
        if not message.value.startswith(b"["):
            return Submit(message.value)
        try:
            return _decoder.decode(message.value)
        except msgspec.DecodeError:
            raise JournalError(
                f"offset {message.offset} of {self.topic} holds a command that this version "
                "does not know; upgrade snaps-rt"
            ) from None
