"""What all routes share: the service's parts, and reading and writing typed values."""

from typing import Any, Final, TypeVar

import msgspec
from aiohttp import web

from snaps_rt.errors import InvalidInputError
from snaps_rt_api.bodies import Bodies
from snaps_rt_api.view import View
from snaps_rt_api.writing.writer import Writer

Shape = TypeVar("Shape", bound=msgspec.Struct)

JSON: Final = "application/json"
# A certificate's or a judgement's id is any text, so this must match slashes and braces too.
ANY_ID: Final = r"{id:[\s\S]+}"

VIEW: Final = web.AppKey("view", View)
WRITER: Final = web.AppKey("writer", Writer)
BODIES: Final = web.AppKey("bodies", Bodies)

_encode: Final = msgspec.json.Encoder().encode


def json_response(value: Any) -> web.Response:
    return web.Response(body=_encode(value), content_type=JSON)


def parameters(request: web.Request, shape: type[Shape]) -> Shape:
    """The query string as a struct. A blank value is absent, as a form's empty field would be."""
    for name in request.query:
        if name not in shape.__struct_fields__:
            known = ", ".join(shape.__struct_fields__)
            raise InvalidInputError(f"`{name}` is not a parameter; this route takes {known}")
    given = {name: value for name, value in request.query.items() if value}
    try:
        return msgspec.convert(given, shape, strict=False)
    except msgspec.ValidationError as error:
        raise InvalidInputError(str(error)) from None
