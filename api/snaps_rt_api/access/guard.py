"""Checks each request's token against the right that its route needs."""

import logging
from typing import Final

from aiohttp import web

from snaps_rt.errors import SnapsError
from snaps_rt_api.access.tokens import Holder, Right, TokenFile
from snaps_rt_api.problems import ProblemError, try_later

log = logging.getLogger(__name__)

LOCAL_USER: Final = Holder("local", "admin", "")


class UnknownTokenError(ProblemError):
    def __init__(self, detail: str) -> None:
        super().__init__(401, detail, {"WWW-Authenticate": 'Bearer realm="snaps-rt"'})


class Guard:
    """With no tokens the service is on loopback, and anyone there may do anything."""

    def __init__(self, tokens: TokenFile | None) -> None:
        self._tokens = tokens

    def admit(self, request: web.Request, right: Right) -> Holder:
        holder = self.identify(request)
        if not holder.may(right):
            raise ProblemError(403, f"this needs the right `{right}`, which a {holder.role} lacks")
        return holder

    def identify(self, request: web.Request) -> Holder:
        if self._tokens is None:
            return LOCAL_USER
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise UnknownTokenError("send a token: `Authorization: Bearer TOKEN`")
        try:
            holder = self._tokens.holder_of(token.strip())
        except SnapsError as error:
            log.error("%s", error)
            raise try_later("the service cannot read its tokens") from None
        if holder is None:
            raise UnknownTokenError("this token is not known, or has been revoked")
        return holder
