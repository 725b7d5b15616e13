"""A clinic's cases. They hold living people's health data, so they need a right of their own."""

from datetime import date
from typing import Final

from aiohttp import web
from msgspec import Struct

from snaps_rt.commands import DeleteCase, Receipt
from snaps_rt.engine import cases
from snaps_rt.engine.cases import CaseDetail, CaseList
from snaps_rt.pedigree.cases.changes import Changes
from snaps_rt.pedigree.cases.schema import MAX_BYTES, Case
from snaps_rt.pedigree.formats import Format
from snaps_rt.pedigree.views import Pedigree
from snaps_rt_api.endpoints import Endpoints
from snaps_rt_api.media import JSON
from snaps_rt_api.routes.common import (
    BODIES,
    VIEW,
    WRITER,
    audit,
    json_response,
    parameters,
    sole_receipt,
)
from snaps_rt_api.routes.people import FILE_TYPES, file_response

CASE: Final = "/v1/cases/{id:[^/]+}"

endpoints = Endpoints()


class SaveRequest(Struct):
    replaces: int | None = None


class CaseExport(Struct):
    format: Format = "json"


@endpoints.add("GET", "/v1/cases", "cases", CaseList)
async def list_cases(request: web.Request) -> web.Response:
    """Each case's id, revision and date of last report."""
    audit(request, "list cases")
    return json_response(cases.listed(request.app[VIEW].for_query()))


@endpoints.add("PUT", CASE, "cases", Receipt, query=SaveRequest, body={JSON: Case})
async def save_case(request: web.Request) -> web.Response:
    """Store a case, or replace it whole.

    With `replaces`, the answer is 409 unless the case is at that revision; 0 means a new case.
    """
    case_id, replaces = _case_id(request), parameters(request, SaveRequest).replaces
    async with request.app[BODIES].hold(request, (JSON,), MAX_BYTES) as body:
        command, warnings = cases.saving(request.app[VIEW].for_query(), case_id, body, replaces)
        audit(request, "save case", [case_id])
        [receipt] = await request.app[WRITER].apply([command])
    receipt.warnings = warnings
    return sole_receipt([receipt], if_rejected=422)


@endpoints.add("GET", CASE, "cases", CaseDetail)
async def get_case(request: web.Request) -> web.Response:
    """A case as it was saved, with anything in it that no longer fits the links."""
    found = cases.detail(request.app[VIEW].for_query(), _case_id(request))
    audit(request, "view case", [found.id])
    return json_response(found)


@endpoints.add("DELETE", CASE, "cases", Receipt)
async def delete_case(request: web.Request) -> web.Response:
    """Delete a case, with its earlier revisions and its reports. It cannot be undone."""
    command = DeleteCase(_case_id(request))
    audit(request, "delete case", [command.id])
    return sole_receipt(await request.app[WRITER].apply([command]), if_rejected=404)


@endpoints.add(
    "GET", f"{CASE}/pedigree", "cases", Pedigree, query=CaseExport, other_answers=FILE_TYPES
)
async def get_case_pedigree(request: web.Request) -> web.Response:
    """The proband's family, in any format.

    The header Snaps-Notes, a JSON array, has the case's warnings and the format's.
    """
    case_id, form = _case_id(request), parameters(request, CaseExport).format
    family = cases.family(request.app[VIEW].for_query(), case_id)
    file = family.rendered(form)
    audit(request, "export case", [case_id, *family.ids])
    return file_response(file, case_id)


@endpoints.add("POST", f"{CASE}/reports", "cases", other_answers=("text/html",))
async def report_case(request: web.Request) -> web.Response:
    """The printable report. Changes are counted from it until the next."""
    case_id = _case_id(request)
    family = cases.family(request.app[VIEW].for_query(), case_id)
    file = family.rendered("report")
    audit(request, "report case", [case_id, *family.ids])
    command = cases.reporting(case_id, family.pedigree, date.today())
    sole_receipt(await request.app[WRITER].apply([command]), if_rejected=404)
    return file_response(file, case_id)


@endpoints.add("GET", f"{CASE}/changes", "cases", Changes)
async def get_case_changes(request: web.Request) -> web.Response:
    """The relatives added, removed or altered since the last report."""
    case_id = _case_id(request)
    found = cases.changes_since_report(request.app[VIEW].for_query(), case_id)
    audit(request, "view case changes", [case_id, *found.ids])
    return json_response(found)


def _case_id(request: web.Request) -> str:
    return cases.checked_id(request.match_info["id"])
