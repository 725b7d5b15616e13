"""Checking that each case's file lists just the commands that saved it and reported on it."""

from collections import defaultdict
from collections.abc import Iterator

from snaps_rt.commands import CaseCommand, DeleteCase, NoteReport, SaveCase
from snaps_rt.engine.case_files import CaseFile, all_files
from snaps_rt.engine.verify.survey import Survey


def case_faults(survey: Survey) -> Iterator[str]:
    expected: defaultdict[str, CaseFile] = defaultdict(lambda: CaseFile([], []))
    count = 0
    for number, command in survey.collection.commands():
        count += isinstance(command, CaseCommand)
        if isinstance(command, SaveCase):
            expected[command.id].revisions.append(number)
        elif isinstance(command, NoteReport):
            expected[command.id].reports.append(number)
        elif isinstance(command, DeleteCase):
            yield f"the deletion of case {command.id!r}, command {number}, was not carried out"
    yield from survey.total_faults({"case_commands": count})
    for case_id, file in all_files(survey.collection.database):
        if file != expected.pop(case_id, None):
            yield f"the file of case {case_id!r} differs from its commands"
    for case_id in expected:
        yield f"case {case_id!r} has commands, but no file"
