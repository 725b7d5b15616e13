"""The one writer of a store."""

import shutil
from collections.abc import Sequence

from snaps_rt.commands import Command, Receipt, Relink, Settings, runs
from snaps_rt.engine import relink
from snaps_rt.engine.batches import BatchWriter
from snaps_rt.engine.comparison import Comparison
from snaps_rt.errors import StoreError
from snaps_rt.store import keys


class Resolver(BatchWriter):
    def apply(self, commands: Sequence[Command], offset: int | None = None) -> list[Receipt]:
        """Durable on return. With an `offset`, the commands must be one of `commands.runs`."""
        self._refuse_to_bypass_the_journal(offset)
        receipts: list[Receipt] = []
        for run in runs(commands):
            match commands[run]:
                case [Relink() as command]:
                    receipts.append(self._apply_relink(command, offset))
                case batch:
                    receipts += self.commit(batch, offset)
        self._scrub()
        return receipts

    def relink(
        self, settings: Settings, offset: int | None = None, progress: relink.Progress = int
    ) -> Comparison:
        self._refuse_to_bypass_the_journal(offset)
        self.collection.tables.forget()  # the replay needs the memory
        comparison = relink.relink(self.collection, settings, offset, progress)
        self.take_up_settings()
        return comparison

    def _apply_relink(self, command: Relink, offset: int | None) -> Receipt:
        if command.continued:  # from a seed; the relink before it has made its own
            receipt = Receipt(None, "unchanged")
        else:
            try:
                self.relink(command.settings, offset)
                return Receipt(None, "accepted")
            except relink.UnreplayableError as error:
                receipt = Receipt(None, "rejected", errors=[str(error)])
        self.commit([], offset)
        return receipt

    def _scrub(self) -> None:
        """The mark is committed with an erasure, so a scrub that is cut off is done again."""
        database = self.collection.database
        if (first := database.read(keys.UNSCRUBBED)) is not None:
            # A relink that was killed leaves its copy of the certificates.
            if (workshop := database.folder / relink.WORKSHOP).exists():
                shutil.rmtree(workshop)
            database.scrub(first)
            database.commit([(keys.UNSCRUBBED, None)])

    def _refuse_to_bypass_the_journal(self, offset: int | None) -> None:
        if offset is None and self.collection.offset is not None:
            raise StoreError(
                f"the store in {self.collection.database.folder} follows a Kafka journal, and "
                "takes commands only from there; give --url to `snaps-rt send` or `snaps-rt relink`"
            )
