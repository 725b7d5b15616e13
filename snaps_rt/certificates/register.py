"""The accepted commands in order, and which of them is each certificate's current revision."""

from snaps_rt.certificates.entry import Entry
from snaps_rt.certificates.schema import Certificate, outline, parse
from snaps_rt.commands import Command, Submit, decode_command
from snaps_rt.store import keys
from snaps_rt.store.table import Tables, unpacker


class Register:
    def __init__(self, tables: Tables) -> None:
        self.commands = tables.open(keys.COMMANDS, 4_000, decode_command)
        self.entries = tables.open(keys.ENTRIES, 4_000, unpacker(Entry))

    def record(self, number: int, command: Command) -> None:
        self.commands.put(number, command)

    def entry(self, certificate_id: str) -> Entry | None:
        entry: Entry | None = self.entries.get(certificate_id)
        return entry

    def erase(self, entry: Entry) -> int:
        """Leave only an outline of each revision. Gives how many held more."""
        erased = 0
        for number in entry.history:
            kept = outline(self.certificate(number))
            if kept != self.text(number):
                self.record(number, Submit(kept))
                erased += 1
        return erased

    def text(self, number: int) -> bytes:
        """The JSON that this command carried, as it was sent."""
        command = self.commands.require(number)
        if not isinstance(command, Submit):
            raise KeyError(f"command {number} is not a certificate")
        return command.text

    def certificate(self, number: int) -> Certificate:
        return parse(self.text(number))
