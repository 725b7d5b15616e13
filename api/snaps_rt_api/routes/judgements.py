"""A human's rulings on who is who: making, listing and undoing them."""

from typing import Final

import msgspec
from aiohttp import web

from snaps_rt.commands import Judge, Judgement, Receipt, Unjudge
from snaps_rt.engine.rulings import rulings
from snaps_rt.errors import InvalidInputError
from snaps_rt_api.problems import ProblemError
from snaps_rt_api.routes.common import ANY_ID, BODIES, JSON, VIEW, WRITER, json_response

MAX_JUDGEMENT_BYTES: Final = 64 * 1024

routes = web.RouteTableDef()


@routes.post("/v1/judgements")
async def judge(request: web.Request) -> web.Response:
    async with request.app[BODIES].hold(request, (JSON,), MAX_JUDGEMENT_BYTES) as body:
        [receipt] = await request.app[WRITER].apply([Judge(_decode(body))])
    return _answer(receipt, if_rejected=422)


@routes.get("/v1/judgements")
async def listing(request: web.Request) -> web.Response:
    return json_response(rulings(request.app[VIEW].for_query()))


@routes.delete(f"/v1/judgements/{ANY_ID}")
async def undo(request: web.Request) -> web.Response:
    [receipt] = await request.app[WRITER].apply([Unjudge(request.match_info["id"])])
    return _answer(receipt, if_rejected=404)


def _decode(body: bytes) -> Judgement:
    try:
        return msgspec.json.decode(body, type=Judgement)
    except msgspec.DecodeError as error:
        raise InvalidInputError(str(error)) from None
    except UnicodeDecodeError:
        raise InvalidInputError("the body is not UTF-8") from None


def _answer(receipt: Receipt, if_rejected: int) -> web.Response:
    """A request holds one judgement, so its refusal can be the request's own status."""
    if receipt.status in ("rejected", "conflict"):
        status = 409 if receipt.status == "conflict" else if_rejected
        raise ProblemError(status, "; ".join(receipt.errors))
    return json_response(receipt)
