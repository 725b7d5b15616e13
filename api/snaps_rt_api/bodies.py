"""Reads request bodies within limits: for each one, and for all that are held at once."""

import asyncio
import zlib
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from typing import Final

from aiohttp import web
from aiohttp.http import HttpProcessingError

from snaps_rt_api.problems import ProblemError, try_later

MAX_BODY_BYTES: Final = 32 << 20
MAX_HELD_BYTES: Final = 4 * MAX_BODY_BYTES
_SILENCE_SECONDS: Final = 30
_GZIP: Final = 16 + zlib.MAX_WBITS
_UNZIPPED_AT_ONCE: Final = 1 << 18  # bytes
_DAMAGED: Final = "the body is cut short, or not encoded as it says"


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
            async for chunk in _chunks(request):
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


async def _chunks(request: web.Request) -> AsyncIterator[bytes]:
    encoding = request.headers.get("Content-Encoding", "identity").lower()
    if encoding not in ("identity", "gzip"):
        raise ProblemError(415, "the only Content-Encoding is gzip")
    unzipper = zlib.decompressobj(_GZIP)
    received = 0
    while chunk := await _next_chunk(request):
        received += len(chunk)
        _check_size(received, MAX_BODY_BYTES)
        if encoding == "identity":
            yield chunk
            continue
        while chunk:
            if unzipper.eof:  # gzip files may be joined end to end
                unzipper = zlib.decompressobj(_GZIP)
            try:
                yield unzipper.decompress(chunk, _UNZIPPED_AT_ONCE)
            except zlib.error:
                raise ProblemError(400, _DAMAGED) from None
            chunk = unzipper.unused_data if unzipper.eof else unzipper.unconsumed_tail
            await asyncio.sleep(0)
    if encoding == "gzip" and not unzipper.eof:
        raise ProblemError(400, _DAMAGED)


async def _next_chunk(request: web.Request) -> bytes:
    try:
        async with asyncio.timeout(_SILENCE_SECONDS):
            return await request.content.readany()
    except TimeoutError:
        raise ProblemError(408, f"the body paused for {_SILENCE_SECONDS} seconds") from None
    except web.RequestPayloadError, HttpProcessingError, ConnectionError:
        raise ProblemError(400, _DAMAGED) from None
