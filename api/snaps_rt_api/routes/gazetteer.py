"""The gazetteer: where places lie."""

import asyncio

from aiohttp import web

from snaps_rt.engine import locating
from snaps_rt.engine.locating import Loaded, Located, Places
from snaps_rt_api.endpoints import Endpoints
from snaps_rt_api.routes.common import BODIES, VIEW, WRITER, audit, json_response

endpoints = Endpoints()


@endpoints.add("GET", "/v1/gazetteer", "read", Located)
async def get_gazetteer(request: web.Request) -> web.Response:
    """Which of the certificates' places the gazetteer can put on the map."""
    return json_response(locating.located(request.app[VIEW].for_query()))


@endpoints.add("PUT", "/v1/gazetteer", "administer", Loaded, body={"text/csv": str})
async def load_gazetteer(request: web.Request) -> web.Response:
    """Replace the gazetteer with a CSV of `name`, `latitude` and `longitude`.

    Search and new certificates use it at once, and those already stored at the next relink.
    """
    async with request.app[BODIES].hold(request, ("text/csv",), locating.MAX_BYTES) as body:
        return await _replace(request, await asyncio.to_thread(locating.read_places, body))


@endpoints.add("DELETE", "/v1/gazetteer", "administer", Loaded)
async def remove_gazetteer(request: web.Request) -> web.Response:
    """Remove the gazetteer."""
    return await _replace(request, {})


async def _replace(request: web.Request, places: Places) -> web.Response:
    commands = locating.replacing(dict(request.app[VIEW].current().gazetteer_entries()), places)
    audit(request, "replace gazetteer")
    if commands:
        await request.app[WRITER].apply(commands)
    return json_response(locating.loaded(places, commands))
