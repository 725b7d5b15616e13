"""Submitting certificates, reading one back, and retracting a source."""

import asyncio
from functools import partial
from itertools import chain
from typing import Annotated, Final

from aiohttp import web
from msgspec import Meta, Raw, Struct

from snaps_rt.certificates.files import Piece
from snaps_rt.certificates.schema import LAST_REVISION, Certificate, claimed_id, parse
from snaps_rt.commands import Receipt, Submit
from snaps_rt.engine import queries
from snaps_rt.engine.answers import CertificateDetail
from snaps_rt.engine.rehearsal import Rehearsal
from snaps_rt.engine.sources import Update, carried_out, failures
from snaps_rt.errors import InvalidInputError
from snaps_rt.sheets.mapping import DateOrder, Mapping, built_in
from snaps_rt.sheets.reader import Reader, adjusted, id_prefix
from snaps_rt_api.access.tokens import Holder
from snaps_rt_api.endpoints import Endpoints
from snaps_rt_api.media import JSON, JSON_LINES, SHEETS
from snaps_rt_api.outcome import Outcome
from snaps_rt_api.problems import ProblemError, try_later
from snaps_rt_api.progress import Progress, Submitter
from snaps_rt_api.routes.common import (
    ANY_ID,
    BODIES,
    HOLDER,
    VIEW,
    WRITER,
    audit,
    json_response,
    parameters,
)
from snaps_rt_api.uploads import MAX_WORKBOOK_BYTES, pieces_in, refused_files

_SMALL_BODY_BYTES: Final = 8192
_BODY: Final = {JSON: Certificate | list[Certificate]} | dict.fromkeys((JSON_LINES, *SHEETS), str)

endpoints = Endpoints()


class Submission(Struct):
    dry_run: bool = False
    source: str | None = None
    update: bool = False
    partial: bool = False  # an update that retracts nothing
    mapping: str | None = None
    date_order: DateOrder | None = None
    encoding: str | None = None
    name: Annotated[str, Meta(max_length=255)] | None = None  # the file's, for messages
    preview: Annotated[int, Meta(ge=0, le=100)] = 0
    refused: bool = False
    progress: bool = False

    def reader(self, charset: str | None) -> Reader:
        if self.update and self.source is None:
            raise InvalidInputError("`update` needs `source`")
        mapping = built_in(self.mapping) if self.mapping else Mapping()
        mapping = adjusted(mapping, self.date_order, self.encoding or charset)
        return Reader(mapping, id_prefix(self.source), MAX_WORKBOOK_BYTES)


@endpoints.add(
    "POST",
    "/v1/certificates",
    "submit",
    Outcome,
    query=Submission,
    body=_BODY,
    other_answers=(JSON_LINES,),
)
async def submit_certificates(request: web.Request) -> web.StreamResponse:
    """Store and link certificates, corrections and retractions, from JSON or a spreadsheet.

    The answer comes once they are durable and searchable. It is 200 even if some are refused.
    A dry run gives each its status and warnings, and stores nothing. With `update`, the body is
    all that `source` now holds. With `progress`, the answer is JSON Lines: `done` and `total`,
    and on the last line `outcome` or `problem`.
    """
    wanted = parameters(request, Submission)
    submit = _rehearser(request) if wanted.dry_run else partial(_store, request)
    if not wanted.progress:
        return json_response(await _take_in(request, wanted, submit))
    progress = Progress(request, submit)
    return await progress.answer(_take_in(request, wanted, progress.submit))


@endpoints.add("GET", f"/v1/certificates/{ANY_ID}", "read", CertificateDetail)
async def get_certificate(request: web.Request) -> web.Response:
    """A certificate as it was sent, with its people's ids today, and its earlier revisions."""
    found = queries.certificate(request.app[VIEW].for_query(), request.match_info["id"])
    audit(request, "view certificate", [found.id])
    return json_response(found)


@endpoints.add("DELETE", f"/v1/sources/{ANY_ID}", "submit", Outcome)
async def retract_source(request: web.Request) -> web.Response:
    """Retract every certificate of a source."""
    outcome = Outcome([])
    texts = await _plan(request, id_prefix(request.match_info["id"]), [], outcome)
    outcome.results = await _store(request, texts)
    outcome.alterations = carried_out(outcome.alterations, outcome.results)
    return json_response(outcome)


async def _take_in(request: web.Request, wanted: Submission, submit: Submitter) -> Outcome:
    is_sheet = request.content_type in SHEETS
    reader = wanted.reader(request.charset if is_sheet else None)
    async with request.app[BODIES].hold(request, _BODY) as body:

        def read() -> tuple[list[Piece], list[bytes | Receipt]]:
            pieces = pieces_in(body, request.content_type, reader, wanted.name)
            return pieces, [_admit(piece, request, wanted.dry_run) for piece in pieces]

        is_quick = len(body) <= _SMALL_BODY_BYTES and not is_sheet
        pieces, admitted = read() if is_quick else await asyncio.to_thread(read)
        texts = [each for each in admitted if isinstance(each, bytes)]
        outcome = Outcome([], preview=list(map(Raw, texts[: wanted.preview])))
        if wanted.update:
            is_whole = 0 < len(texts) == len(admitted) and not reader.findings.partial
            outcome.partial = wanted.partial or not is_whole
            texts = await _plan(request, reader.id_prefix, texts, outcome)
        answered = await submit(texts)
    receipts = iter(answered)
    outcome.results = [next(receipts) if isinstance(each, bytes) else each for each in admitted]
    outcome.not_retracted = failures(receipts)  # the rest are those of an update's retractions
    outcome.alterations = carried_out(outcome.alterations, answered)
    if is_sheet:
        outcome.lines, outcome.findings = [piece.line for piece in pieces], reader.findings
    if wanted.refused:
        name = wanted.name or "upload"
        outcome.refused = refused_files(pieces, outcome.results, name)
    if not wanted.dry_run:
        request.app[WRITER].metrics.count_refusals(outcome.results)
    return outcome


async def _store(request: web.Request, texts: list[bytes]) -> list[Receipt]:
    return await request.app[WRITER].apply(list(map(Submit, texts)))


def _rehearser(request: web.Request) -> Submitter:
    rehearsal = Rehearsal(request.app[VIEW].current())

    async def rehearse(texts: list[bytes]) -> list[Receipt]:
        if request.transport is None:  # as when an option is changed during a preview
            raise ProblemError(400, "nobody is waiting for this dry run")
        receipts = []
        for text in texts:
            receipts.append(rehearsal.submit(text))
            await asyncio.sleep(0)
        return receipts

    return rehearse


async def _plan(
    request: web.Request, prefix: str, texts: list[bytes], outcome: Outcome
) -> list[bytes]:
    """The texts at their new revisions, and then the retractions."""
    holder = request[HOLDER]
    if not prefix.startswith(holder.prefix):
        raise ProblemError(403, f"with this token, ids must start with {holder.prefix!r}")
    if reason := request.app[WRITER].unreadiness:  # or it would be compared with an old state
        raise try_later(reason)
    update, planned = Update(request.app[VIEW].current(), prefix), []
    update.is_partial = outcome.partial
    for text in chain(map(update.revised, texts), update.retractions()):
        planned.append(text)
        await asyncio.sleep(0)
    if holder.may("read"):
        audit(request, "view certificate", [each.id for each in update.alterations if each.fields])
    else:
        for alteration in update.alterations:
            alteration.fields = {}  # even their names would confirm a guess at the others
    outcome.alterations, outcome.partial = update.alterations, update.is_partial
    return planned


def _admit(piece: Piece, request: web.Request, is_dry: bool) -> bytes | Receipt:
    if piece.problem:
        return Receipt(None, "rejected", errors=[f"line {piece.line}: {piece.problem}"])
    try:
        certificate = parse(piece.text)
        _check_rights(certificate, request[HOLDER])
    except InvalidInputError as error:
        return Receipt(claimed_id(piece.text), "rejected", errors=[str(error)])
    if certificate.erase and not is_dry:
        audit(request, "erase", [certificate.key])
    return piece.text


def _check_rights(certificate: Certificate, holder: Holder) -> None:
    if not certificate.key.startswith(holder.prefix):
        raise InvalidInputError(f"with this token, `id` must start with {holder.prefix!r}")
    if certificate.erase and not holder.may("administer"):
        raise InvalidInputError("`erase` cannot be undone, so it needs an admin's token")
    if certificate.revision_number == LAST_REVISION and not certificate.erase:
        raise InvalidInputError("the last `revision` is kept for an erasure")
