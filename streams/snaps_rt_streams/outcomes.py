"""Telling Kafka senders what became of each certificate."""

from typing import Final

import msgspec
from msgspec import Struct

from snaps_rt.commands import Receipt
from snaps_rt_streams.envelope import Envelope
from snaps_rt_streams.outbox import Message
from snaps_rt_streams.topics import Topics

# With these, escaping or encoding cannot take a message over Kafka's usual limit of 1 MiB.
_MAX_TEXT_BYTES: Final = 128 * 1024
_MAX_BINARY_BYTES: Final = 512 * 1024


class Source(Struct, frozen=True):
    topic: str
    partition: int
    offset: int


class Rejection(Struct, omit_defaults=True):
    id: str | None
    status: str
    errors: list[str]
    source: Source
    original: str | None = None
    original_base64: bytes | None = None  # in place of `original`, if that is long or not UTF-8
    truncated: bool = False


def announcements(
    topics: Topics, text: bytes, envelope: Envelope, receipt: Receipt
) -> list[Message]:
    key = None if receipt.id is None else receipt.id.encode()
    headers = envelope.reply_headers()
    messages = [(topics.receipts, key, msgspec.json.encode(receipt), headers)]
    if envelope.source and receipt.is_refusal:
        rejection = msgspec.json.encode(_rejection(text, envelope, receipt))
        messages.append((topics.rejected, key, rejection, headers))
    return messages


def _rejection(text: bytes, envelope: Envelope, receipt: Receipt) -> Rejection:
    topic, partition, offset = envelope.source.decode().split("/")
    source = Source(topic, int(partition), int(offset))
    rejection = Rejection(receipt.id, receipt.status, receipt.errors, source, _as_text(text))
    if rejection.original is None:
        rejection.original_base64 = text[:_MAX_BINARY_BYTES]
        rejection.truncated = len(text) > _MAX_BINARY_BYTES
    return rejection


def _as_text(original: bytes) -> str | None:
    try:
        return original.decode() if len(original) <= _MAX_TEXT_BYTES else None
    except UnicodeDecodeError:
        return None
