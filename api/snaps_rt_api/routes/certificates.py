"""Submitting certificates, and reading one back."""

import asyncio
import codecs
from itertools import islice
from typing import Final

import msgspec
from aiohttp import web

from snaps_rt.certificates.files import Piece, split_body
from snaps_rt.commands import Receipt, Submit
from snaps_rt.engine import queries
from snaps_rt.errors import InvalidInputError
from snaps_rt_api.problems import ProblemError
from snaps_rt_api.routes.common import ANY_ID, BODIES, JSON, VIEW, WRITER, json_response

JSON_LINES: Final = "application/x-ndjson"
MAX_CERTIFICATES: Final = 50_000
_SMALL_BODY_BYTES: Final = 8192

routes = web.RouteTableDef()


@routes.post("/v1/certificates")
async def submit(request: web.Request) -> web.Response:
    async with request.app[BODIES].hold(request, (JSON, JSON_LINES)) as body:
        if len(body) <= _SMALL_BODY_BYTES:
            pieces = _split(body, request.content_type)
        else:  # queries must not wait for it
            pieces = await asyncio.to_thread(_split, body, request.content_type)
        whole = [Submit(piece.text) for piece in pieces if not piece.problem]
        receipts = iter(await request.app[WRITER].apply(whole))
    results = [_rejection(piece) if piece.problem else next(receipts) for piece in pieces]
    return json_response({"results": results})


@routes.get(f"/v1/certificates/{ANY_ID}")
async def certificate(request: web.Request) -> web.Response:
    collection = request.app[VIEW].for_query()
    return json_response(queries.certificate(collection, request.match_info["id"]))


def _split(body: bytes, content_type: str) -> list[Piece]:
    if not body or body.isspace():
        raise InvalidInputError("the body is empty")
    if content_type == JSON:
        _check_syntax(body)
    pieces = list(islice(split_body(body), MAX_CERTIFICATES + 1))
    if len(pieces) > MAX_CERTIFICATES:
        raise ProblemError(413, f"a request may hold at most {MAX_CERTIFICATES:,} certificates")
    return pieces


def _check_syntax(body: bytes) -> None:
    """In broken JSON there is no telling which result would be for which certificate."""
    try:
        msgspec.json.decode(body.removeprefix(codecs.BOM_UTF8), type=msgspec.Raw)
    except msgspec.DecodeError as error:
        raise InvalidInputError(
            f"{error}; if this is JSON Lines, send it as {JSON_LINES}"
        ) from None
    except RecursionError:
        raise InvalidInputError("the JSON is nested too deeply") from None


def _rejection(piece: Piece) -> Receipt:
    return Receipt(None, "rejected", errors=[f"line {piece.line}: {piece.problem}"])
