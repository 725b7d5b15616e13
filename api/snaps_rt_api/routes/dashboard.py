"""What the operator's dashboard polls. It is no query, so it does not shorten the commits."""

from functools import partial
from typing import Annotated, Final

from aiohttp import web
from msgspec import Meta, Struct

from snaps_rt.engine.link_rates import LinkRates
from snaps_rt.engine.merges import Merges, latest_merges
from snaps_rt_api.endpoints import Endpoints
from snaps_rt_api.routes.common import HOLDER, VIEW, WRITER, audit, json_response, parameters
from snaps_rt_api.watching.example import Suggest, Suggestion
from snaps_rt_api.watching.history import MAX_MINUTES, Activity
from snaps_rt_api.watching.rate_cache import RateCache
from snaps_rt_api.watching.shown import Shown

_RATES: Final = web.AppKey("rates", RateCache)
_SHOWN: Final = web.AppKey("shown", Shown)
_SUGGEST: Final[web.AppKey[Suggest]] = web.AppKey("suggest")

endpoints = Endpoints()


class Period(Struct):
    minutes: Annotated[int, Meta(ge=1, le=MAX_MINUTES)] = 5


def set_up(app: web.Application, suggest: Suggest) -> None:
    app[_RATES], app[_SHOWN], app[_SUGGEST] = RateCache(app[VIEW]), Shown(), suggest
    app.on_cleanup.append(app[_RATES].close)


@endpoints.add("GET", "/v1/activity", "figures", Activity, query=Period)
async def activity(request: web.Request) -> web.Response:
    """Certificates, merges, refusals, lag and latency, step by step over the last minutes.

    The last step is still under way.
    """
    minutes = parameters(request, Period).minutes
    request.app[VIEW].current()  # which counts the merges of the latest commit
    return json_response(request.app[WRITER].metrics.history.activity(minutes))


@endpoints.add("GET", "/v1/link-rates", "figures", LinkRates)
async def link_rates(request: web.Request) -> web.Response:
    """How many mentions are linked, by pair of roles, decade and place.

    A large store is sampled. The answer may be up to a minute old.
    """
    return json_response(await request.app[_RATES].latest())


@endpoints.add("GET", "/v1/merges", "read", Merges)
async def merges(request: web.Request) -> web.Response:
    """The people most lately merged, newest first."""
    found = latest_merges(request.app[VIEW].current())
    viewer = request[HOLDER].name, request.remote
    people = [merge.person.person for merge in found.merges]
    request.app[_SHOWN].record_new(viewer, people, partial(audit, request, "view merges"))
    return json_response(found)


@endpoints.add("GET", "/v1/example", "read", Suggestion)
async def example(request: web.Request) -> web.Response:
    """A search that finds a large family. It is null except under `snaps-rt demo`."""
    return json_response(Suggestion(request.app[_SUGGEST](request.app[VIEW].current())))
