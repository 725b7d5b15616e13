"""A long submission, told as it goes."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Final

import msgspec
from aiohttp import web
from msgspec import Struct

from snaps_rt.certificates.files import one_line
from snaps_rt.commands import Receipt
from snaps_rt_api.media import JSON_LINES
from snaps_rt_api.outcome import Outcome
from snaps_rt_api.problems import ProblemError

Submitter = Callable[[list[bytes]], Awaitable[list[Receipt]]]

_STEP: Final = 500  # certificates


class ProgressLine(Struct, omit_defaults=True):
    """One line of the answer. The last has the outcome, or else what stopped the work."""

    done: int
    total: int
    outcome: Outcome | None = None
    problem: str | None = None


class Progress:
    """The work goes on if the reader leaves, just as it would for a plain request."""

    def __init__(self, request: web.Request, submit: Submitter) -> None:
        self._request = request
        self._submit = submit
        self._response = web.StreamResponse(headers={"Content-Type": JSON_LINES})
        self._line = ProgressLine(0, 0)

    async def submit(self, texts: list[bytes]) -> list[Receipt]:
        receipts: list[Receipt] = []
        self._line.total = len(texts)
        for start in range(0, len(texts), _STEP):
            await self._tell()
            receipts += await self._submit(texts[start : start + _STEP])
            self._line.done = len(receipts)
        return receipts

    async def answer(self, work: Awaitable[Outcome]) -> web.StreamResponse:
        try:
            self._line.outcome = await work
        except ProblemError as error:
            if not self._response.prepared:
                raise
            self._line.problem = str(error)
        await self._tell()
        return self._response

    async def _tell(self) -> None:
        with suppress(ConnectionError):
            await self._response.prepare(self._request)
            await self._response.write(one_line(msgspec.json.encode(self._line)) + b"\n")
