"""Applies commands in order, and commits each batch whole."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from snaps_rt.commands import Command, Receipt, Settings
from snaps_rt.engine.clerk import Clerk
from snaps_rt.engine.collection import Collection
from snaps_rt.engine.erasure import forget_traces
from snaps_rt.engine.garbage import Collector
from snaps_rt.errors import StoreError
from snaps_rt.store import keys

logger = logging.getLogger(__name__)


class BatchWriter:
    """`settings` apply to a new store only; one that holds commands keeps its own."""

    def __init__(
        self,
        folder: Path,
        cache_scale: float = 1.0,
        settings: Settings | None = None,
        *,
        replaying: bool = False,
    ) -> None:
        self.collection = Collection(folder, writable=True, cache_scale=cache_scale)
        if settings is not None and not self.collection.totals.commands:
            self.collection.settings_table.put(0, settings)
            self.collection.database.commit(self.collection.tables.drain())
        self._own_tables = self.collection.tables.prefixes()  # the linker opens others
        self._replaying = replaying
        self.clerk = Clerk(self.collection, replaying)
        self._collector = Collector()

    def commit(self, commands: Sequence[Command], offset: int | None = None) -> list[Receipt]:
        """Durable on return. `offset` is stored with the batch, for resuming a journal."""
        collection = self.collection
        erased = collection.totals.erased
        try:
            receipts: list[Receipt] = []
            with self._collector.paused():
                while len(receipts) < len(commands):
                    receipts += self._apply_some(commands[len(receipts) :])
                has_erased = collection.totals.erased > erased
                changes = collection.tables.drain()
            if has_erased:
                changes.append((keys.UNSCRUBBED, b""))
            if offset is not None:
                changes.append((keys.OFFSET, b"%d" % offset))
            if changes:
                collection.database.commit(changes)
        except BaseException:
            collection.tables.drain()
            self._roll_back()
            raise
        return receipts

    def take_up_settings(self) -> None:
        self.collection.tables.close_all_but(self._own_tables)
        self.clerk = Clerk(self.collection, self._replaying)

    def _apply_some(self, commands: Sequence[Command]) -> list[Receipt]:
        """Up to and including the first that erases, or that makes the linker fail.

        A failure must not stop every replica for ever, so that command is stored without links.
        """
        clerk, tables = self.clerk, self.collection.tables
        receipts: list[Receipt] = []
        try:
            for command in commands:
                receipts.append(clerk.apply(command, link=True))
                if clerk.erased:
                    break
        except StoreError, OSError, MemoryError:
            raise
        except Exception:
            logger.exception("the linker failed; the command will be stored without links")
            self._roll_back()
            sound = len(receipts)
            receipts = [clerk.apply(command, link=True) for command in commands[:sound]]
            receipts.append(clerk.apply(commands[sound], link=False))
        self._refile()
        if clerk.erased:
            tables.stage()
            forget_traces(self.collection, clerk.erased)
            clerk.erased = ""
        if len(receipts) < len(commands):
            tables.stage()
        return receipts

    def _refile(self) -> None:
        people = self.collection.people
        cards, people.cards = people.cards, {}
        self.collection.search.refile(cards)

    def _roll_back(self) -> None:
        self.collection.tables.forget()
        self.collection.people.forget()
        self.clerk.linker.forget()
        self.clerk.erased = ""

    def close(self) -> None:
        self.collection.close()
        self.collection.tables.forget()
        self._collector.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()
