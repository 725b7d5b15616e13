"""Keeps the service out of reach of the web pages that its users have open.

A browser will send a request to 127.0.0.1 for any page that asks. It names that page in `Origin`
or `Sec-Fetch-Site`; and if the page has pointed its own name at this machine, in `Host`.
"""

import re
from typing import Final

from aiohttp import web
from aiohttp.typedefs import Handler

from snaps_rt.pedigree.report import STYLE_POLICY
from snaps_rt_api.access.door import is_loopback
from snaps_rt_api.problems import ProblemError

_HOST: Final = re.compile(r"(?:\[(?P<ipv6>[^\]]+)\]|(?P<name>[^:]+))(?::\d+)?")
_PRIVACY_HEADERS: Final = {
    "Cache-Control": "no-store",
    # The one style allowed is the printable report's.
    "Content-Security-Policy": f"default-src 'none'; {STYLE_POLICY}; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


@web.middleware
async def refuse_other_hosts(request: web.Request, handler: Handler) -> web.StreamResponse:
    """For a service with no tokens. With them, such a page would have none to send."""
    parts = _HOST.fullmatch(_host(request))
    if not parts or not is_loopback(parts["ipv6"] or parts["name"]):
        raise ProblemError(403, "the Host header must be localhost or a loopback address")
    return await handler(request)


@web.middleware
async def refuse_other_origins(request: web.Request, handler: Handler) -> web.StreamResponse:
    headers, host = request.headers, _host(request)
    # A proxy may have taken the TLS off.
    is_own = headers.get("Origin") in (None, f"http://{host}", f"https://{host}")
    # Following a link shows the answer to the user, and not to the page that held the link.
    followed_link = request.method == "GET" and headers.get("Sec-Fetch-Dest") == "document"
    is_foreign = headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    if not is_own or (is_foreign and not followed_link):
        raise ProblemError(403, "a web page on another origin may not use this service")
    return await handler(request)


async def add_privacy_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in _PRIVACY_HEADERS.items():
        response.headers.setdefault(name, value)


def _host(request: web.Request) -> str:
    return request.headers.get("Host", "localhost")  # only a program leaves it out
