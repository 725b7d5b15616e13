"""The one writer: applies commands in order, and commits each batch whole."""

import gc
import logging
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType
from typing import Final, Self

from snaps_rt.commands import Command, Receipt
from snaps_rt.engine.clerk import Clerk
from snaps_rt.engine.collection import OFFSET, Collection
from snaps_rt.errors import StoreError
from snaps_rt.linking.settings import Settings

# The cache is millions of long-lived objects with no cycles; sweeping it often is pure cost.
_GC_THRESHOLDS: Final = (100_000, 50, 1_000)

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
        gc.set_threshold(*_GC_THRESHOLDS)

    def apply(self, commands: Sequence[Command], offset: int | None = None) -> list[Receipt]:
        """Durable on return. `offset` is stored with the batch, for resuming a journal."""
        collection = self.collection
        try:
            receipts = self._apply_in_memory(commands)
            cards, collection.people.cards = collection.people.cards, {}
            collection.search.refile(cards)
            changes = collection.tables.drain()
            if offset is not None:
                changes.append((OFFSET, b"%d" % offset))
            if changes:
                collection.database.commit(changes)
        except BaseException:
            self._roll_back()
            raise
        return receipts

    def _apply_in_memory(self, commands: Sequence[Command]) -> list[Receipt]:
        """A command that makes the linker fail must not stop every replica for ever."""
        unlinkable: set[int] = set()
        while True:
            receipts: list[Receipt] = []
            try:
                for position, command in enumerate(commands):
                    receipts.append(self._clerk.apply(command, position not in unlinkable))
            except (StoreError, OSError, MemoryError):
                raise
            except Exception:
                if len(receipts) in unlinkable:
                    raise
                logger.exception("the linker failed; the command will be stored without links")
                unlinkable.add(len(receipts))
                self._roll_back()
            else:
                return receipts

    def _roll_back(self) -> None:
        self.collection.tables.forget()
        self.collection.people.forget()
        self._clerk.linker.forget()

    def close(self) -> None:
        self.collection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self.close()
