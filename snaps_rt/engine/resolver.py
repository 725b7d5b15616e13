"""The one writer: applies commands in order, and commits each batch whole."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from snaps_rt.commands import Command, Receipt
from snaps_rt.engine.clerk import Clerk
from snaps_rt.engine.collection import OFFSET, Collection
from snaps_rt.engine.garbage import Collector
from snaps_rt.errors import StoreError
from snaps_rt.linking.settings import Settings

logger = logging.getLogger(__name__)


class Resolver:
    """`settings` apply to a new store only; one that holds commands keeps its own."""

    def __init__(
        self, folder: Path, cache_scale: float = 1.0, settings: Settings | None = None
    ) -> None:
        self.collection = Collection(folder, writable=True, cache_scale=cache_scale)
        if settings is not None and not self.collection.totals.commands:
            self.collection.settings_table.put(0, settings)
            self.collection.database.commit(self.collection.tables.drain())
        self._clerk = Clerk(self.collection)
        self._collector = Collector()

    def apply(self, commands: Sequence[Command], offset: int | None = None) -> list[Receipt]:
        """Durable on return. `offset` is stored with the batch, for resuming a journal."""
        collection = self.collection
        if offset is None and collection.offset is not None:
            raise StoreError(
                f"the store in {collection.database.folder} follows a Kafka journal, "
                "so it takes certificates only from there; use `snaps-rt send`"
            )
        try:
            receipts: list[Receipt] = []
            with self._collector.paused():
                while len(receipts) < len(commands):
                    receipts += self._apply_until_failure(commands[len(receipts) :])
                changes = collection.tables.drain()
            if offset is not None:
                changes.append((OFFSET, b"%d" % offset))
            if changes:
                collection.database.commit(changes)
        except BaseException:
            collection.tables.drain()
            self._roll_back()
            raise
        return receipts

    def _apply_until_failure(self, commands: Sequence[Command]) -> list[Receipt]:
        """A command that makes the linker fail must not stop every replica for ever."""
        receipts: list[Receipt] = []
        try:
            for command in commands:
                receipts.append(self._clerk.apply(command, link=True))
        except (StoreError, OSError, MemoryError):
            raise
        except Exception:
            logger.exception("the linker failed; the command will be stored without links")
            self._roll_back()
            sound = len(receipts)
            receipts = [self._clerk.apply(command, link=True) for command in commands[:sound]]
            receipts.append(self._clerk.apply(commands[sound], link=False))
            self._refile()
            self.collection.tables.stage()
        else:
            self._refile()
        return receipts

    def _refile(self) -> None:
        people = self.collection.people
        cards, people.cards = people.cards, {}
        self.collection.search.refile(cards)

    def _roll_back(self) -> None:
        self.collection.tables.forget()
        self.collection.people.forget()
        self._clerk.linker.forget()

    def close(self) -> None:
        self.collection.close()
        self.collection.tables.forget()
        self._collector.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()
