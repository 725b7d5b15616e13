"""The settings that decide links, and linking everything afresh."""

from typing import Any, Final

import msgspec
from aiohttp import web

from snaps_rt.commands import Receipt, Relink, Settings
from snaps_rt.errors import InvalidInputError
from snaps_rt_api.endpoints import Endpoints
from snaps_rt_api.media import JSON
from snaps_rt_api.routes.common import (
    BODIES,
    VIEW,
    WRITER,
    audit,
    decode,
    json_response,
    sole_receipt,
)

_MAX_BODY_BYTES: Final = 4096

endpoints = Endpoints()


@endpoints.add("GET", "/v1/settings", "figures", Settings)
async def get_settings(request: web.Request) -> web.Response:
    """The settings that decide links."""
    return json_response(request.app[VIEW].current().settings)


@endpoints.add("POST", "/v1/relink", "administer", Receipt, body={JSON: Settings})
async def relink(request: web.Request) -> web.Response:
    """Link everything afresh, on every replica.

    A setting that is left out stays as it is. Writes wait until this is done; queries go on.
    """
    async with request.app[BODIES].hold(request, (JSON,), _MAX_BODY_BYTES) as body:
        given = decode(body, dict[str, Any])
    current = msgspec.to_builtins(request.app[VIEW].current().settings)
    try:
        settings = msgspec.convert(current | given, Settings)
    except msgspec.ValidationError as error:
        raise InvalidInputError(str(error)) from None
    audit(request, "relink")
    return sole_receipt(await request.app[WRITER].apply([Relink(settings)]), if_rejected=409)
