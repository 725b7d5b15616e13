"""The web app's files, and what it needs to know before it shows a page."""

from contextlib import suppress
from pathlib import Path
from typing import Final

from aiohttp import web
from msgspec import Struct

from snaps_rt.errors import NotFoundError
from snaps_rt.pedigree.report import STYLE_POLICY
from snaps_rt.sheets.mapping import built_in_names
from snaps_rt_api.access.guard import LOCAL_USER, UnknownTokenError
from snaps_rt_api.access.tokens import RIGHTS, Right, Role
from snaps_rt_api.bodies import MAX_BODY_BYTES
from snaps_rt_api.endpoints import Endpoints
from snaps_rt_api.routes.common import GUARD, json_response

_FOLDER: Final = Path(__file__).parents[1] / "web"
_TYPES: Final = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_FILES: Final = {
    path.relative_to(_FOLDER).as_posix(): path
    for path in _FOLDER.rglob("*")
    if path.suffix in _TYPES
}
_POLICY: Final = (
    "default-src 'none'",
    "script-src 'self'",
    "connect-src 'self'",
    "img-src 'self'",
    # A report is shown in a frame, which inherits this policy.
    f"{STYLE_POLICY} 'self'",
    "frame-src blob:",
    # No text can become markup, but for the service's own drawing of a pedigree.
    "require-trusted-types-for 'script'",
    "trusted-types drawing",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
)

endpoints = Endpoints()


class Index(Struct):
    service: str
    routes: list[str]


class User(Struct):
    name: str
    role: Role
    rights: tuple[Right, ...]


class Session(Struct):
    user: User | None  # None if the token is missing or unknown
    needs_token: bool
    mappings: list[str]  # that an upload may name
    max_upload_bytes: int


@endpoints.add("GET", "/", None, Index, other_answers=("text/html",))
async def index(request: web.Request) -> web.StreamResponse:
    """The web app for a browser, and otherwise the routes."""
    if "text/html" in request.headers.get("Accept", ""):
        return _file("index.html")
    listed = [
        f"{route.method} {route.resource.canonical}"
        for route in request.app.router.routes()
        if route.resource is not None and route.method != "HEAD"
    ]
    return json_response(Index("snaps-rt", listed))


@endpoints.add("GET", "/web/{file:.+}", None, other_answers=tuple(_TYPES.values()))
async def get_web_file(request: web.Request) -> web.StreamResponse:
    """A script, style sheet or image of the web app."""
    return _file(request.match_info["file"])


@endpoints.add("GET", "/v1/session", None, Session)
async def get_session(request: web.Request) -> web.Response:
    """Whose token this is, and what they may do."""
    holder = None
    with suppress(UnknownTokenError):
        holder = request.app[GUARD].identify(request)
    user = User(holder.name, holder.role, RIGHTS[holder.role]) if holder else None
    return json_response(Session(user, holder is not LOCAL_USER, built_in_names(), MAX_BODY_BYTES))


def _file(name: str) -> web.FileResponse:
    if name not in _FILES:
        raise NotFoundError("the web app has no such file")
    headers = {
        "Content-Type": f"{_TYPES[_FILES[name].suffix]}; charset=utf-8",
        "Content-Security-Policy": "; ".join(_POLICY),
        "Cache-Control": "no-cache",
        "Vary": "Accept",
    }
    return web.FileResponse(_FILES[name], headers=headers)
