"""A route and what is declared of it, for both access control and the OpenAPI document."""

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Final

from aiohttp import web
from msgspec import Struct

from snaps_rt_api.access.tokens import Right

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

PATH_PARAMETER: Final = re.compile(r"\{(\w+)(:[^}]*)?\}")


@dataclass(frozen=True)
class Endpoint:
    """Its handler's docstring is its description."""

    handler: Handler
    method: str
    path: str
    right: Right | None  # None if it needs no token
    answer: Any = None  # the type of its JSON
    other_answers: tuple[str, ...] = ()  # media types
    query: type[Struct] | None = None
    body: Mapping[str, Any] = field(default_factory=dict)  # a type for each media type

    @property
    def plain_path(self) -> str:
        """Without the patterns of its parameters."""
        return PATH_PARAMETER.sub(r"{\1}", self.path)


class Endpoints(list[Endpoint]):
    def add(
        self, method: str, path: str, right: Right | None, answer: Any = None, **more: Any
    ) -> Callable[[Handler], Handler]:
        def declare(handler: Handler) -> Handler:
            self.append(Endpoint(handler, method, path, right, answer, **more))
            return handler

        return declare
