"""Reads request bodies within limits: for each one, and for all that are held at once."""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from typing import Final

from aiohttp import web
from aiohttp.http import HttpProcessingError

from snaps_rt_api.problems import ProblemError, try_later

MAX_BODY_BYTES: Final = 32 << 20
MAX_HELD_BYTES: Final = 4 * MAX_BODY_BYTES
_SILENCE_SECONDS: Final = 30


class Bodies:
    def __init__(self) -> None:
        self._held = 0

    @asynccontextmanager
    async def hold(
        self, request: web.Request, content_types: Collection[str], limit: int = MAX_BODY_BYTES
    ) -> AsyncIterator[bytes]:
        """The body, unzipped. It counts as held until its request is answered."""
        if request.content_type not in content_types:
            raise ProblemError(415, f"the Content-Type must be {' or '.join(content_types)}")
        _check_size(request.content_length or 0, limit)
        body = bytearray()
        try:
            while chunk := await _next_chunk(request):
                body += chunk
                self._held += len(chunk)
                _check_size(len(body), limit)
                if self._held > MAX_HELD_BYTES:
                    raise try_later("too many writes are waiting for the resolver")
            yield bytes(body)
        finally:
            self._held -= len(body)


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise ProblemError(413, f"the body may be at most {limit:,} bytes, once unzipped")


async def _next_chunk(request: web.Request) -> bytes:
    try:
        async with asyncio.timeout(_SILENCE_SECONDS):
            return await request.content.readany()
    except TimeoutError:
        raise ProblemError(408, f"the body paused for {_SILENCE_SECONDS} seconds") from None
    except (web.RequestPayloadError, HttpProcessingError, ConnectionError):
        raise ProblemError(400, "the body is cut short, or not encoded as it says") from None
