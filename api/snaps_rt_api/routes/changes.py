"""The change feed, by the page or as server-sent events."""

import asyncio
import time
from contextlib import suppress
from typing import Annotated, Final

import msgspec
from aiohttp import web
from msgspec import Meta, Struct

from snaps_rt.engine import feed
from snaps_rt.errors import InvalidInputError
from snaps_rt_api.endpoints import Endpoints
from snaps_rt_api.problems import ProblemError, try_later
from snaps_rt_api.routes.common import GUARD, VIEW, WRITER, json_response, parameters

EVENT_STREAM: Final = "text/event-stream"
MAX_STREAMS: Final = 100
_STREAM_BATCH: Final = 200
_POLL_SECONDS: Final = 0.05
_KEEP_ALIVE_SECONDS: Final = 5
_STALLED_SECONDS: Final = 30

Number = Annotated[int, Meta(ge=0, le=2**62)]

endpoints = Endpoints()


class ChangesRequest(Struct):
    after: Number = 0
    limit: Annotated[int, Meta(ge=1, le=1_000)] = 100


class Changes(Struct):
    changes: list[feed.Change]
    next: int  # the `after` of the next page
    latest: int  # the number of this replica's last change


class _Streams:
    def __init__(self) -> None:
        self.open = 0
        self.closing = False


_STREAMS: Final = web.AppKey("streams", _Streams)


def set_up(app: web.Application) -> None:
    async def end_streams(app: web.Application) -> None:
        app[_STREAMS].closing = True

    app[_STREAMS] = _Streams()
    app.on_shutdown.append(end_streams)


@endpoints.add(
    "GET", "/v1/changes", "read", Changes, query=ChangesRequest, other_answers=(EVENT_STREAM,)
)
async def list_changes(request: web.Request) -> web.StreamResponse:
    """The change records after a number.

    With `Accept: text/event-stream` they go on as events, and `Last-Event-ID` overrides `after`.
    """
    wanted = parameters(request, ChangesRequest)
    if request.method == "GET" and request.headers.get("Accept", "").startswith(EVENT_STREAM):
        return await _stream(request, _resumed_after(request, wanted.after))
    changes = _durable(request, wanted.after, wanted.limit)
    following = changes[-1].number if changes else wanted.after
    return json_response(Changes(changes, following, request.app[WRITER].synced))


def _durable(request: web.Request, after: int, limit: int) -> list[feed.Change]:
    """The view may see a commit that is written but not yet synced."""
    count = min(limit, request.app[WRITER].synced - after)
    return feed.changes(request.app[VIEW].current().database, after, count) if count > 0 else []


def _resumed_after(request: web.Request, after: int) -> int:
    try:
        number: int = msgspec.convert(
            request.headers.get("Last-Event-ID") or after, Number, strict=False
        )
    except msgspec.ValidationError, UnicodeError:
        raise InvalidInputError("`Last-Event-ID` must be the number of a change") from None
    return number


async def _stream(request: web.Request, after: int) -> web.StreamResponse:
    streams = request.app[_STREAMS]
    if streams.open >= MAX_STREAMS:
        raise try_later(f"at most {MAX_STREAMS} event streams may be open")
    response = web.StreamResponse(headers={"Content-Type": EVENT_STREAM})
    streams.open += 1
    try:
        # The reader has gone, or has had their token revoked.
        with suppress(ConnectionError, ProblemError):
            await response.prepare(request)
            await _send_events(request, response, after)
    except TimeoutError:  # a plain close would wait for the reader to take what is queued
        if request.transport is not None:
            request.transport.abort()
    finally:
        streams.open -= 1
    return response


async def _send_events(request: web.Request, response: web.StreamResponse, after: int) -> None:
    last_sent = time.monotonic()
    while not request.app[_STREAMS].closing and request.transport is not None:
        changes = _durable(request, after, _STREAM_BATCH)
        if changes or time.monotonic() - last_sent > _KEEP_ALIVE_SECONDS:
            request.app[GUARD].admit(request, "read")
            async with asyncio.timeout(_STALLED_SECONDS):
                await response.write(b"".join(map(_event, changes)) or b":\n\n")
            after, last_sent = after + len(changes), time.monotonic()
        await asyncio.sleep(0 if len(changes) == _STREAM_BATCH else _POLL_SECONDS)


def _event(change: feed.Change) -> bytes:
    return b"id: %d\ndata: %b\n\n" % (change.number, msgspec.json.encode(change))
