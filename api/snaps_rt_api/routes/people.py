"""What is known of a person."""

import json
import re
from typing import Final

from aiohttp import web
from msgspec import Struct

from snaps_rt.engine import explain, queries
from snaps_rt.engine.answers import PersonDetail
from snaps_rt.engine.rendering import rendered
from snaps_rt.errors import NotFoundError
from snaps_rt.pedigree.formats import MEDIA_TYPES, Format, Rendered
from snaps_rt.pedigree.kinship import Kinship
from snaps_rt.pedigree.views import Pedigree
from snaps_rt_api.endpoints import Endpoints
from snaps_rt_api.media import JSON
from snaps_rt_api.routes.common import VIEW, audit, json_response, parameters

FILE_TYPES: Final = tuple(media_type for media_type in MEDIA_TYPES if media_type != JSON)
_MAX_ID_DIGITS: Final = 18

endpoints = Endpoints()


class PedigreeRequest(Struct):
    generations: int | None = None
    degree: int | None = None
    condition: str | None = None
    format: Format = "json"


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
    other_answers=FILE_TYPES,
)
async def get_pedigree(request: web.Request) -> web.Response:
    """A family, to so many generations (2) or to a degree of kinship, in any format.

    The header Snaps-Notes, a JSON array, says what the format dropped or had to invent.
    """
    wanted, collection = parameters(request, PedigreeRequest), request.app[VIEW].for_query()
    found = queries.pedigree(
        collection,
        _person_id(request),
        wanted.generations,
        degree=wanted.degree,
        condition=wanted.condition,
    )
    file = rendered(collection, found, wanted.format)
    audit(request, "export pedigree", [relative.person for relative in found.people])
    return file_response(file, f"pedigree-{found.person}")


@endpoints.add("GET", "/v1/people/{id}/kinship/{other}", "read", Kinship)
async def get_kinship(request: web.Request) -> web.Response:
    """What the other person is to this one, and the path between them."""
    one, other = _person_id(request), _person_id(request, "other")
    found = queries.kinship(request.app[VIEW].for_query(), one, other)
    audit(request, "view kinship", found.ids)
    return json_response(found)


@endpoints.add("GET", "/v1/people/{id}/why", "read", explain.Why)
async def why(request: web.Request) -> web.Response:
    """Each link that holds a person together, weakest first, and who else came close."""
    found = explain.why(request.app[VIEW].for_query(), _person_id(request))
    audit(request, "view links", found.ids)
    return json_response(found)


@endpoints.add("GET", "/v1/people/{id}/why-not/{other}", "read", explain.WhyNot)
async def why_not(request: web.Request) -> web.Response:
    """What keeps two people apart, and the best case for joining them."""
    one, other = _person_id(request), _person_id(request, "other")
    found = explain.why_not(request.app[VIEW].for_query(), one, other)
    audit(request, "view links", found.people)
    return json_response(found)


def file_response(file: Rendered, stem: str) -> web.Response:
    """`stem` names the file when it is saved."""
    name = re.sub(r"[^A-Za-z0-9._-]", "_", stem) + file.suffix
    headers = {"Content-Disposition": f'inline; filename="{name}"'}
    if file.notes:
        headers["Snaps-Notes"] = json.dumps(file.notes)  # which escapes all but printable ASCII
    return web.Response(
        body=file.text.encode(),
        content_type=file.media_type,
        charset=None if file.media_type == JSON else "utf-8",
        headers=headers,
    )


def _person_id(request: web.Request, part: str = "id") -> int:
    text = request.match_info[part]
    if not (text.isascii() and text.isdigit() and len(text) <= _MAX_ID_DIGITS):
        raise NotFoundError(f"there is no person {text!r}; a person's id is a whole number")
    return int(text)
