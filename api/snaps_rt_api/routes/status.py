"""Figures, probes and the list of routes."""

from aiohttp import web

from snaps_rt.engine import queries
from snaps_rt_api.problems import try_later
from snaps_rt_api.routes.common import VIEW, WRITER, json_response

routes = web.RouteTableDef()


@routes.get("/")
async def index(request: web.Request) -> web.Response:
    listed = [
        f"{route.method} {route.resource.canonical}"
        for route in request.app.router.routes()
        if route.resource is not None and route.method != "HEAD"
    ]
    return json_response({"service": "snaps-rt", "routes": listed})


@routes.get("/v1/stats")
async def stats(request: web.Request) -> web.Response:
    return json_response(queries.stats(request.app[VIEW].current()))


@routes.get("/healthz")
async def alive(request: web.Request) -> web.Response:
    return json_response({"status": "alive"})


@routes.get("/readyz")
async def ready(request: web.Request) -> web.Response:
    if problem := request.app[WRITER].problem:
        raise try_later(problem)
    return json_response({"status": "ready"})
