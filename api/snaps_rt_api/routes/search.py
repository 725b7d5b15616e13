"""Finding people."""

from aiohttp import web

from snaps_rt.engine import searching
from snaps_rt.engine.answers import Results
from snaps_rt.search.query import Query
from snaps_rt_api.endpoints import Endpoints
from snaps_rt_api.routes.common import VIEW, audit, json_response, parameters

endpoints = Endpoints()


@endpoints.add("GET", "/v1/search", "read", Results, query=Query)
async def search(request: web.Request) -> web.Response:
    """People who match, best first."""
    found = searching.search(request.app[VIEW].for_query(), parameters(request, Query))
    audit(request, "search", [hit.person for hit in found.results])
    return json_response(found)
