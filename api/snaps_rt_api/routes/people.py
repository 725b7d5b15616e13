"""Finding people, and what is known of each."""

from typing import Final, Literal

from aiohttp import web
from msgspec import Struct

from snaps_rt.engine import explain, queries
from snaps_rt.errors import NotFoundError
from snaps_rt.pedigree.text import as_text
from snaps_rt.search.query import Query
from snaps_rt_api.routes.common import VIEW, json_response, parameters

_MAX_ID_DIGITS: Final = 18

routes = web.RouteTableDef()


class PedigreeRequest(Struct):
    generations: int = 2
    format: Literal["json", "text"] = "json"


@routes.get("/v1/search")
async def search(request: web.Request) -> web.Response:
    query = parameters(request, Query)
    return json_response(queries.search(request.app[VIEW].for_query(), query))


@routes.get("/v1/people/{id}")
async def person(request: web.Request) -> web.Response:
    return json_response(queries.person(request.app[VIEW].for_query(), _person_id(request)))


@routes.get("/v1/people/{id}/pedigree")
async def pedigree(request: web.Request) -> web.Response:
    wanted = parameters(request, PedigreeRequest)
    found = queries.pedigree(request.app[VIEW].for_query(), _person_id(request), wanted.generations)
    if wanted.format == "text":
        return web.Response(text=as_text(found))
    return json_response(found)


@routes.get("/v1/people/{id}/why")
async def why(request: web.Request) -> web.Response:
    return json_response(explain.why(request.app[VIEW].for_query(), _person_id(request)))


@routes.get("/v1/people/{id}/why-not/{other}")
async def why_not(request: web.Request) -> web.Response:
    one, other = _person_id(request), _person_id(request, "other")
    return json_response(explain.why_not(request.app[VIEW].for_query(), one, other))


def _person_id(request: web.Request, part: str = "id") -> int:
    text = request.match_info[part]
    if not (text.isascii() and text.isdigit() and len(text) <= _MAX_ID_DIGITS):
        raise NotFoundError(f"there is no person {text!r}; a person's id is a whole number")
    return int(text)
