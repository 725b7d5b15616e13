"""Every error as an RFC 9457 problem document."""

import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Final

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec import Struct

from snaps_rt.errors import InvalidInputError, NotFoundError, SnapsError, WithdrawnError

log = logging.getLogger(__name__)

PROBLEM_JSON: Final = "application/problem+json"
_STATUSES: Final = ((WithdrawnError, 410), (NotFoundError, 404), (InvalidInputError, 400))


class Problem(Struct):
    type: str
    title: str
    status: int
    detail: str


class ProblemError(Exception):
    def __init__(self, status: int, detail: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(detail)
        self.status = status
        self.headers = headers

    def response(self) -> web.Response:
        title = HTTPStatus(self.status).phrase
        # What a client sent is quoted in the detail, and may not be valid Unicode.
        detail = str(self).encode(errors="replace").decode()
        return web.Response(
            status=self.status,
            body=msgspec.json.encode(Problem("about:blank", title, self.status, detail)),
            content_type=PROBLEM_JSON,
            headers=self.headers,
        )


def try_later(detail: str) -> ProblemError:
    return ProblemError(503, detail, {"Retry-After": "1"})


@web.middleware
async def as_problems(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Exception as error:
        return _problem(request, error).response()


def _problem(request: web.Request, error: Exception) -> ProblemError:
    if isinstance(error, ProblemError):
        return error
    if isinstance(error, web.HTTPMethodNotAllowed):
        allowed = ", ".join(sorted(error.allowed_methods))
        return ProblemError(405, f"this route takes {allowed}", {"Allow": allowed})
    if isinstance(error, web.HTTPNotFound):
        return ProblemError(404, "there is no such route; GET / lists them")
    for kind, status in _STATUSES:
        if isinstance(error, kind):
            return ProblemError(status, str(error))
    # The route's pattern and not the URL, which may hold a name.
    log.error("%s %s failed", request.method, request.match_info.route.resource, exc_info=error)
    detail = str(error) if isinstance(error, SnapsError) else "the service's log has the cause"
    return ProblemError(500, detail)
