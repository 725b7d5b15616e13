"""A human's rulings on who is who: what awaits one, and making, listing and undoing them."""

from typing import Final

from aiohttp import web
from msgspec import Struct

from snaps_rt.commands import Judge, Judgement, Receipt, Unjudge
from snaps_rt.engine.review import DEFAULT_LIMIT, Doubts, Kind, review
from snaps_rt.engine.rulings import Standings, rulings
from snaps_rt_api.access.guard import LOCAL_USER
from snaps_rt_api.endpoints import Endpoints
from snaps_rt_api.media import JSON
from snaps_rt_api.routes.common import (
    ANY_ID,
    BODIES,
    HOLDER,
    VIEW,
    WRITER,
    audit,
    decode,
    json_response,
    parameters,
    sole_receipt,
)

MAX_JUDGEMENT_BYTES: Final = 64 * 1024

endpoints = Endpoints()


class ReviewRequest(Struct):
    kind: Kind | None = None
    limit: int = DEFAULT_LIMIT
    after: str | None = None


@endpoints.add("GET", "/v1/review", "read", Doubts, query=ReviewRequest)
async def list_doubts(request: web.Request) -> web.Response:
    """Doubtful links and near misses that no judgement has settled, most doubtful first."""
    wanted = parameters(request, ReviewRequest)
    found = review(request.app[VIEW].for_query(), wanted.kind, wanted.limit, wanted.after)
    shown = dict.fromkeys(person for doubt in found.doubts for person in doubt.people)
    audit(request, "view doubts", shown)
    return json_response(found)


@endpoints.add("POST", "/v1/judgements", "judge", Receipt, body={JSON: Judgement})
async def judge(request: web.Request) -> web.Response:
    """Rule two mentions the same person, or different people.

    With tokens, `author` is the name of the token's holder.
    """
    async with request.app[BODIES].hold(request, (JSON,), MAX_JUDGEMENT_BYTES) as body:
        judgement = decode(body, Judgement)
        if request[HOLDER] is not LOCAL_USER:
            judgement.author = request[HOLDER].name
        audit(request, "judge", [judgement.id])
        return sole_receipt(await request.app[WRITER].apply([Judge(judgement)]), if_rejected=422)


@endpoints.add("GET", "/v1/judgements", "read", Standings)
async def list_judgements(request: web.Request) -> web.Response:
    """The stored judgements, oldest first."""
    audit(request, "view judgements")
    return json_response(rulings(request.app[VIEW].for_query()))


@endpoints.add("DELETE", f"/v1/judgements/{ANY_ID}", "judge", Receipt)
async def undo_judgement(request: web.Request) -> web.Response:
    """Undo a judgement."""
    undo = Unjudge(request.match_info["id"])
    audit(request, "undo", [undo.id])
    return sole_receipt(await request.app[WRITER].apply([undo]), if_rejected=404)
