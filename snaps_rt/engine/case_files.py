"""The cases in a store. Their text is only in their commands, so deleting one rewrites those."""

from collections.abc import Iterator
from typing import Final

from msgspec import Struct

from snaps_rt.certificates.register import Register
from snaps_rt.commands import CaseCommand, DeleteCase, Expunged, NoteReport, Receipt, SaveCase
from snaps_rt.store import keys
from snaps_rt.store.database import Database
from snaps_rt.store.table import Table, Tables, unpacker

MAX_HISTORY: Final = 10_000  # revisions and reports of one case


class CaseFile(Struct, array_like=True):
    """Command numbers, oldest first. The count of `revisions` is the case's revision."""

    revisions: list[int]
    reports: list[int]


_decode: Final = unpacker(CaseFile)


class CaseFiles:
    def __init__(self, tables: Tables, register: Register) -> None:
        self._register = register
        self._files: Table[CaseFile] = tables.open(keys.CASES, 200, _decode)
        self._unscrubbed: Table[bytes] = tables.open(keys.UNSCRUBBED, 0, bytes, bytes)

    def get(self, case_id: str) -> CaseFile | None:
        return self._files.get(case_id)

    def text(self, file: CaseFile) -> bytes:
        command = self._register.commands.require(file.revisions[-1])
        assert isinstance(command, SaveCase)
        return command.text

    def last_report(self, file: CaseFile) -> NoteReport | None:
        command = self._register.commands.require(file.reports[-1]) if file.reports else None
        return command if isinstance(command, NoteReport) else None

    def turned_away(self, command: CaseCommand) -> Receipt | None:
        """The receipt of a command that is not to be stored."""
        file = self.get(command.id)
        if isinstance(command, SaveCase):
            revision = len(file.revisions) if file else 0
            if file and self.text(file) == command.text:
                return Receipt(command.id, "unchanged")
            if command.replaces not in (None, revision):
                error = f"the case is at revision {revision}, not {command.replaces}"
                return Receipt(command.id, "conflict", errors=[error])
        elif file is None and not isinstance(command, Expunged):
            return Receipt(command.id, "rejected", errors=[f"there is no case {command.id!r}"])
        is_full = file and len(file.revisions) + len(file.reports) >= MAX_HISTORY
        if is_full and not isinstance(command, DeleteCase):
            error = f"a case may have {MAX_HISTORY:,} revisions and reports; save it under a new id"
            return Receipt(command.id, "conflict", errors=[error])
        return None

    def enter(self, command: CaseCommand, number: int) -> None:
        """The command has been recorded under this number."""
        if isinstance(command, Expunged):
            return
        file = self.get(command.id) or CaseFile([], [])
        if isinstance(command, DeleteCase):
            # The deletion goes too, as a replay would find nothing for it to delete.
            for each in (*file.revisions, *file.reports, number):
                self._register.record(each, Expunged(command.id))
            self._files.delete(command.id)
            first, pending = keys.COMMANDS + file.revisions[0].to_bytes(8), self._unscrubbed.get("")
            self._unscrubbed.put("", first if pending is None else min(first, pending))
        else:
            (file.revisions if isinstance(command, SaveCase) else file.reports).append(number)
            self._files.put(command.id, file)


def all_files(database: Database) -> Iterator[tuple[str, CaseFile]]:
    return ((key.decode(), _decode(row)) for key, row in database.scan(keys.CASES))
