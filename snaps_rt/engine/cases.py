"""Reading cases, and making the commands that change them. Nothing here writes."""

import re
from datetime import date
from functools import partial
from typing import Final

import msgspec
from msgspec import Struct

from snaps_rt.commands import NoteReport, SaveCase
from snaps_rt.engine.case_files import CaseFile, all_files
from snaps_rt.engine.collection import Collection
from snaps_rt.engine.queries import graph_of
from snaps_rt.engine.rendering import rendered
from snaps_rt.errors import InvalidInputError, NotFoundError, WithdrawnError
from snaps_rt.pedigree.cases.changes import Changes, changes, reported
from snaps_rt.pedigree.cases.overlay import CaseGraph
from snaps_rt.pedigree.cases.schema import Case, parse_case
from snaps_rt.pedigree.extract import extract
from snaps_rt.pedigree.formats import Format, Rendered
from snaps_rt.pedigree.views import Pedigree

NOTED_WARNINGS: Final = 10
_CASE_ID: Final = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}")


class CaseSummary(Struct):
    id: str
    revision: int
    last_report: str | None  # its date


class CaseList(Struct):
    cases: list[CaseSummary]


class CaseDetail(CaseSummary):
    case: Case
    warnings: list[str]  # what in it no longer fits the links, or has no effect


class CaseFamily:
    """A case over today's links."""

    def __init__(self, collection: Collection, case: Case) -> None:
        self._collection = collection
        self._today = partial(_today, collection)
        self._graph = graph = _overlaid(collection, case)
        proband = case.proband if case.proband < 0 else collection.people.find(case.proband).id
        self.pedigree = extract(graph, proband, case.scope, case.condition)
        self.ids = [relative.person for relative in self.pedigree.people]
        self.warnings = graph.faults + graph.remarks
        self.warnings += [
            f"person {entry.person} is not in the pedigree: they are too distant, or tied to nobody"
            for entry in case.people
            if (person := self._today(entry.person)) and person not in self.ids
        ]

    def rendered(self, form: Format) -> Rendered:
        """Its notes start with the case's warnings; only a few, since they go in a header."""
        file, warnings = rendered(self._collection, self.pedigree, form), list(self.warnings)
        if len(warnings) > NOTED_WARNINGS:
            warnings[NOTED_WARNINGS:] = [f"the case has {len(warnings)} warnings in all"]
        return file._replace(notes=warnings + file.notes)

    def changes_since(self, report: NoteReport | None) -> Changes:
        return changes(report, self.pedigree, self._today, self._name_of)

    def _name_of(self, person: int) -> str | None:
        found = self._graph.particulars(today) if (today := self._today(person)) else None
        return found.name if found and (found.forename or found.surname) else None


def checked_id(case_id: str) -> str:
    """It goes into the change feed and the audit log."""
    if not _CASE_ID.fullmatch(case_id):
        raise InvalidInputError(
            "a case's id is a letter or digit, then up to 63 letters, digits, `.`, `_` or `-`"
        )
    return case_id


def saving(
    collection: Collection, case_id: str, text: bytes, replaces: int | None = None
) -> tuple[SaveCase, list[str]]:
    """The command that stores a case, and any warnings.

    Only new faults refuse it: a change to the links may have left others, to be mended one by one.
    """
    checked_id(case_id)
    if not 0 <= (replaces or 0) < 2**63:
        raise InvalidInputError("`replaces` must be a revision of the case, or 0 for a new one")
    case = parse_case(text)
    try:
        faults = _overlaid(collection, case).faults
    except NotFoundError as error:
        raise InvalidInputError(str(error)) from None
    if faults and (file := collection.cases.get(case_id)):
        standing = _overlaid(collection, _case(collection, file)).faults
        faults = [fault for fault in faults if fault not in standing]
    if faults:
        raise InvalidInputError("; ".join(faults))
    return SaveCase(case_id, msgspec.json.encode(case), replaces), _warnings(collection, case)


def reporting(case_id: str, pedigree: Pedigree, today: date) -> NoteReport:
    return NoteReport(case_id, today.isoformat(), list(map(reported, pedigree.people)))


def listed(collection: Collection) -> CaseList:
    files = all_files(collection.database)
    return CaseList([_summary(collection, case_id, file) for case_id, file in files])


def detail(collection: Collection, case_id: str) -> CaseDetail:
    file = _file(collection, case_id)
    summary, case = _summary(collection, case_id, file), _case(collection, file)
    warnings = _warnings(collection, case)
    return CaseDetail(case_id, summary.revision, summary.last_report, case, warnings)


def family(collection: Collection, case_id: str) -> CaseFamily:
    return CaseFamily(collection, _case(collection, _file(collection, case_id)))


def changes_since_report(collection: Collection, case_id: str) -> Changes:
    report = collection.cases.last_report(_file(collection, case_id))
    return family(collection, case_id).changes_since(report)


def _overlaid(collection: Collection, case: Case) -> CaseGraph:
    return CaseGraph(graph_of(collection), case, partial(_today, collection))


def _today(collection: Collection, person: int) -> int:
    try:
        return person if person < 0 else collection.people.find(person).id
    except WithdrawnError:
        return 0


def _warnings(collection: Collection, case: Case) -> list[str]:
    """A case with its proband withdrawn has no family, but must still be readable, to mend it."""
    if _today(collection, case.proband):
        return CaseFamily(collection, case).warnings
    return _overlaid(collection, case).faults


def _file(collection: Collection, case_id: str) -> CaseFile:
    file = collection.cases.get(checked_id(case_id))
    if file is None:
        raise NotFoundError(f"there is no case {case_id!r}")
    return file


def _case(collection: Collection, file: CaseFile) -> Case:
    return msgspec.json.decode(collection.cases.text(file), type=Case)


def _summary(collection: Collection, case_id: str, file: CaseFile) -> CaseSummary:
    report = collection.cases.last_report(file)
    return CaseSummary(case_id, len(file.revisions), report.date if report else None)
