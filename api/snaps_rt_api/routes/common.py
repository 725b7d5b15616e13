"""What all routes share: the service's parts, and reading and writing typed values."""

from collections.abc import Iterable
from typing import Any, Final

import msgspec
from aiohttp import web

from snaps_rt import audit as audit_log
from snaps_rt.commands import Receipt
from snaps_rt.errors import InvalidInputError
from snaps_rt_api.access.guard import Guard
from snaps_rt_api.access.tokens import Holder
from snaps_rt_api.bodies import Bodies
from snaps_rt_api.endpoints import Endpoint
from snaps_rt_api.media import JSON
from snaps_rt_api.problems import ProblemError
from snaps_rt_api.view import View
from snaps_rt_api.writing.writer import Writer

# A certificate's or a judgement's id is any text, so this must match slashes and braces too.
ANY_ID: Final = r"{id:[\s\S]+}"

VIEW: Final = web.AppKey("view", View)
WRITER: Final = web.AppKey("writer", Writer)
BODIES: Final = web.AppKey("bodies", Bodies)
GUARD: Final = web.AppKey("guard", Guard)
ENDPOINTS: Final = web.AppKey("endpoints", list[Endpoint])
HOLDER: Final = web.RequestKey("holder", Holder)

_encode: Final = msgspec.json.Encoder().encode


def json_response(value: Any) -> web.Response:
    return web.Response(body=_encode(value), content_type=JSON)


def sole_receipt(receipts: list[Receipt], if_rejected: int) -> web.Response:
    """Where a request holds one command, its refusal can be the request's own status."""
    [receipt] = receipts
    if receipt.is_refusal:
        status = 409 if receipt.status == "conflict" else if_rejected
        raise ProblemError(status, "; ".join(receipt.errors))
    return json_response(receipt)


def audit(request: web.Request, action: str, ids: Iterable[int | str] = ()) -> None:
    """Call it before answering: what cannot be recorded is not shown."""
    folder = request.app[VIEW].folder
    audit_log.record(folder, request[HOLDER].name, action, ids, request.remote)


def decode[Value](body: bytes, shape: type[Value]) -> Value:
    try:
        return msgspec.json.decode(body, type=shape)
    except msgspec.DecodeError as error:
        raise InvalidInputError(str(error)) from None
    except UnicodeDecodeError:
        raise InvalidInputError("the body is not UTF-8") from None
    except RecursionError:
        raise InvalidInputError("the JSON is nested too deeply") from None


def parameters[Shape: msgspec.Struct](request: web.Request, shape: type[Shape]) -> Shape:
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
