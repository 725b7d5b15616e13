"""What queries read: the store as of one whole commit, and never older than an answer given.

A handler takes the collection and uses it without an `await` between, so it cannot change under it.
"""

import asyncio
from typing import Final

from snaps_rt.engine.collection import Collection
from snaps_rt_api.writing.writer import Writer

_GATHER_SECONDS: Final = 0.005


class View:
    def __init__(self, collection: Collection, writer: Writer) -> None:
        self.folder = collection.database.folder
        self._collection = collection
        self._writer = writer
        self._totals = collection.totals

    def for_query(self) -> Collection:
        """For a person who is waiting, so the resolver is asked to keep its commits short."""
        self._writer.make_way_for_queries()
        return self.current()

    def current(self) -> Collection:
        if self._writer.committed.is_set():
            self._collection.refresh()
            self._writer.committed.clear()
            before, self._totals = self._totals, self._collection.totals
            self._writer.metrics.count_moves(before, self._totals)
        else:
            self._collection.tables.trim()
        return self._collection

    async def keep_up(self) -> None:
        """Read commits as they come, or the first query after a long load would read them all."""
        while True:
            await self._writer.committed.wait()
            await asyncio.sleep(_GATHER_SECONDS)  # the commit's own answers go out first
            self.current()
