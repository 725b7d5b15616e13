"""The aiohttp application."""

from aiohttp import web

from snaps_rt_api.bodies import Bodies
from snaps_rt_api.loopback import add_privacy_headers, refuse_other_origins
from snaps_rt_api.problems import as_problems
from snaps_rt_api.routes import certificates, judgements, people, status
from snaps_rt_api.routes.common import BODIES, VIEW, WRITER
from snaps_rt_api.view import View
from snaps_rt_api.writing.writer import Writer


def create_app(view: View, writer: Writer) -> web.Application:
    app = web.Application(middlewares=[as_problems, refuse_other_origins])
    app[VIEW], app[WRITER], app[BODIES] = view, writer, Bodies()
    app.on_response_prepare.append(add_privacy_headers)
    for module in (certificates, people, judgements, status):
        app.add_routes(module.routes)
    return app
