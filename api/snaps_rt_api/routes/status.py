"""Figures, probes, and the API's description of itself."""

from typing import Any

import msgspec
from aiohttp import web
from msgspec import Struct
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from snaps_rt.certificates.schema import Certificate
from snaps_rt.engine import queries
from snaps_rt.engine.rows import Totals
from snaps_rt_api import openapi
from snaps_rt_api.endpoints import Endpoints
from snaps_rt_api.metrics import State
from snaps_rt_api.problems import try_later
from snaps_rt_api.routes.common import ENDPOINTS, VIEW, WRITER, json_response

endpoints = Endpoints()


class Probe(Struct):
    status: str


@endpoints.add("GET", "/v1/stats", "figures", Totals)
async def stats(request: web.Request) -> web.Response:
    """Counts of certificates, mentions, people, merges and splits."""
    return json_response(queries.stats(request.app[VIEW].current()))


@endpoints.add("GET", "/metrics", "figures", other_answers=("text/plain",))
async def metrics(request: web.Request) -> web.Response:
    """For Prometheus."""
    collection, writer = request.app[VIEW].current(), request.app[WRITER]
    folder, is_ready = collection.database.folder, writer.unreadiness is None
    state = State(folder, collection.totals, is_ready, writer.backlog, writer.following)
    headers = {"Content-Type": CONTENT_TYPE_PLAIN_0_0_4}
    return web.Response(body=writer.metrics.text(state), headers=headers)


@endpoints.add("GET", "/healthz", None, Probe)
async def alive(request: web.Request) -> web.Response:
    """200 while the service answers queries."""
    return json_response(Probe("alive"))


@endpoints.add("GET", "/readyz", None, Probe)
async def ready(request: web.Request) -> web.Response:
    """200 while it takes writes too, and is level with its journal."""
    if reason := request.app[WRITER].unreadiness:
        raise try_later(reason)
    if not request.app[WRITER].following and request.app[VIEW].current().offset is not None:
        raise try_later("this store follows a Kafka journal, and was started without --kafka")
    return json_response(Probe("ready"))


@endpoints.add("GET", "/openapi.json", None, dict[str, Any])
async def describe_api(request: web.Request) -> web.Response:
    """This document."""
    return json_response(openapi.document(request.app[ENDPOINTS]))


@endpoints.add("GET", "/certificate.schema.json", None, dict[str, Any])
async def describe_certificate(request: web.Request) -> web.Response:
    """The JSON Schema of a certificate. Which roles go with which kind is checked apart from it."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json_response(dialect | msgspec.json.schema(Certificate))
