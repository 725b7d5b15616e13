"""What is known of a person."""

from typing import Final, Literal

from aiohttp import web
from msgspec import Struct

from snaps_rt.engine import explain, queries
from snaps_rt.engine.answers import PersonDetail
from snaps_rt.errors import NotFoundError
from snaps_rt.pedigree.text import as_text
from snaps_rt.pedigree.views import Pedigree
from snaps_rt_api.endpoints import Endpoints
from snaps_rt_api.routes.common import VIEW, audit, json_response, parameters

_MAX_ID_DIGITS: Final = 18

endpoints = Endpoints()


class PedigreeRequest(Struct):
    generations: int = 2
    format: Literal["json", "text"] = "json"


@endpoints.add("GET", "/v1/people/{id}", "read", PersonDetail)
async def get_person(request: web.Request) -> web.Response:
    """Names, events, mentions and near relatives. Any id ever issued leads to today's person."""
    found = queries.person(request.app[VIEW].for_query(), _person_id(request))
    audit(request, "view person", [found.person])
    return json_response(found)


@endpoints.add(
    "GET",
    "/v1/people/{id}/pedigree",
    "read",
    Pedigree,
    query=PedigreeRequest,
    other_answers=("text/plain",),
)
async def get_pedigree(request: web.Request) -> web.Response:
    """Ancestors, descendants, siblings and spouses."""
    wanted = parameters(request, PedigreeRequest)
    found = queries.pedigree(request.app[VIEW].for_query(), _person_id(request), wanted.generations)
    audit(request, "export pedigree", [relative.person for relative in found.people])
    if wanted.format == "text":
        return web.Response(text=as_text(found))
    return json_response(found)


@endpoints.add("GET", "/v1/people/{id}/why", "read", explain.Why)
async def why(request: web.Request) -> web.Response:
    """Each link that holds a person together, weakest first, with its evidence."""
    found = explain.why(request.app[VIEW].for_query(), _person_id(request))
    audit(request, "view links", [found.person])
    return json_response(found)


@endpoints.add("GET", "/v1/people/{id}/why-not/{other}", "read", explain.WhyNot)
async def why_not(request: web.Request) -> web.Response:
    """What keeps two people apart, and the best case for joining them."""
    one, other = _person_id(request), _person_id(request, "other")
    found = explain.why_not(request.app[VIEW].for_query(), one, other)
    audit(request, "view links", found.people)
    return json_response(found)


def _person_id(request: web.Request, part: str = "id") -> int:
    text = request.match_info[part]
    if not (text.isascii() and text.isdigit() and len(text) <= _MAX_ID_DIGITS):
        raise NotFoundError(f"there is no person {text!r}; a person's id is a whole number")
    return int(text)
