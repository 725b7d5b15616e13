"""Keeps the service to this machine, and out of reach of the web pages open on it.

A browser will send a request to 127.0.0.1 for any page that asks. It names that page in `Origin`
or `Sec-Fetch-Site`; and if the page has pointed its own name at this machine, in `Host`.
"""

import errno
import ipaddress
import re
import socket
from typing import Final

from aiohttp import web
from aiohttp.typedefs import Handler

from snaps_rt.errors import SnapsError
from snaps_rt_api.problems import ProblemError

_HOST: Final = re.compile(r"(?:\[(?P<ipv6>[^\]]+)\]|(?P<name>[^:]+))(?::\d+)?")
_PRIVACY_HEADERS: Final = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def listen(host: str, port: int) -> socket.socket:
    if not _is_loopback(host):
        raise SnapsError(
            f"{host} is not a loopback address, and the service has no access control; "
            "to reach it from another machine, use an SSH tunnel or an authenticating proxy"
        )
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SnapsError(f"port {port} is already in use; choose another with --port") from None
        raise SnapsError(f"cannot listen on {host}, port {port}: {error.strerror}") from None


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@web.middleware
async def refuse_other_origins(request: web.Request, handler: Handler) -> web.StreamResponse:
    host = request.headers.get("Host", "localhost")  # only a program leaves it out
    parts = _HOST.fullmatch(host)
    if not parts or not _is_loopback(parts["ipv6"] or parts["name"]):
        raise ProblemError(403, "the Host header must be localhost or a loopback address")
    if _is_from_another_origin(request, host):
        raise ProblemError(403, "a web page on another origin may not use this service")
    return await handler(request)


async def add_privacy_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_PRIVACY_HEADERS)


def _is_from_another_origin(request: web.Request, host: str) -> bool:
    headers = request.headers
    if headers.get("Origin", f"http://{host}") != f"http://{host}":
        return True
    # Following a link shows the answer to the user, and not to the page that held the link.
    followed_link = request.method == "GET" and headers.get("Sec-Fetch-Dest") == "document"
    return headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and not followed_link


def _is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
