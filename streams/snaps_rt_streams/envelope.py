"""Where a command came from and who awaits its outcome, carried in Kafka headers."""

from collections.abc import Iterable
from typing import Final, Self

from msgspec import Struct

Headers = list[tuple[str, bytes]]

CORRELATION_ID: Final = "correlation-id"
_MAX_CORRELATION_BYTES: Final = 200


class Envelope(Struct, frozen=True, gc=False):
    source: bytes = b""  # topic/partition/offset, for a message from an input topic
    correlation_id: bytes = b""  # the sender's own mark, returned with the receipt
    seed: bool = False  # copied from a store, whose senders were answered long ago

    @classmethod
    def from_headers(cls, headers: Iterable[tuple[str, bytes]]) -> Self:
        found = dict(headers)
        correlation_id = (found.get(CORRELATION_ID) or b"")[:_MAX_CORRELATION_BYTES]
        return cls(found.get("source") or b"", correlation_id, "seed" in found)

    def headers(self) -> Headers:
        headers = self.reply_headers()
        if self.source:
            headers.append(("source", self.source))
        if self.seed:
            headers.append(("seed", b""))
        return headers

    def reply_headers(self) -> Headers:
        return [(CORRELATION_ID, self.correlation_id)] if self.correlation_id else []
