"""The aiohttp application."""

from aiohttp import web

from snaps_rt_api.access.guard import Guard
from snaps_rt_api.access.origins import (
    add_privacy_headers,
    refuse_other_hosts,
    refuse_other_origins,
)
from snaps_rt_api.access.tokens import TokenFile
from snaps_rt_api.bodies import Bodies
from snaps_rt_api.endpoints import Endpoint, Handler
from snaps_rt_api.problems import as_problems
from snaps_rt_api.routes import (
    cases,
    certificates,
    changes,
    dashboard,
    gazetteer,
    judgements,
    pages,
    people,
    relink,
    search,
    status,
)
from snaps_rt_api.routes.common import BODIES, ENDPOINTS, GUARD, HOLDER, VIEW, WRITER
from snaps_rt_api.view import View
from snaps_rt_api.watching.example import Suggest
from snaps_rt_api.writing.writer import Writer


def create_app(
    view: View, writer: Writer, tokens: TokenFile | None, suggest: Suggest
) -> web.Application:
    middlewares = [writer.metrics.time_requests(), as_problems, refuse_other_origins]
    app = web.Application(middlewares=middlewares if tokens else [*middlewares, refuse_other_hosts])
    app[VIEW], app[WRITER], app[BODIES], app[GUARD] = view, writer, Bodies(), Guard(tokens)
    modules = [certificates, search, people, cases, judgements, changes, gazetteer, relink]
    modules += [dashboard, status, pages]
    app[ENDPOINTS] = [endpoint for module in modules for endpoint in module.endpoints]
    app.add_routes(web.route(each.method, each.path, _guarded(each)) for each in app[ENDPOINTS])
    app.on_response_prepare.append(add_privacy_headers)
    changes.set_up(app)
    dashboard.set_up(app, suggest)
    return app


def _guarded(endpoint: Endpoint) -> Handler:
    async def handle(request: web.Request) -> web.StreamResponse:
        if endpoint.right is not None:
            request[HOLDER] = request.app[GUARD].admit(request, endpoint.right)
        return await endpoint.handler(request)

    return handle
