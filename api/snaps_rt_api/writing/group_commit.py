"""The order of commands when there is no Kafka: as they arrive, with one sync for all who wait."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from snaps_rt.commands import Command, Receipt
from snaps_rt.errors import SnapsError
from snaps_rt_api.writing.committer import Committer

Share = tuple[Sequence[Command], asyncio.Future[list[Receipt]]]


class GroupCommit:
    def __init__(self, committer: Committer) -> None:
        self._committer = committer
        self._waiting: asyncio.Queue[Share] = asyncio.Queue()
        self._follows_journal = committer.collection.offset is not None

    async def submit(self, commands: Sequence[Command]) -> list[Receipt]:
        if self._follows_journal:
            raise SnapsError(
                "this store follows a Kafka journal, and a write that bypassed the journal would "
                "part it from its replicas; start `snaps-rt serve` with --kafka"
            )
        # A large request queues a batch at a time, so that small ones get in between.
        receipts: list[Receipt] = []
        while share := commands[len(receipts) : len(receipts) + self._committer.batch_size]:
            committed = asyncio.get_running_loop().create_future()
            self._waiting.put_nowait((share, committed))
            receipts += await committed
        return receipts

    async def run(self) -> None:
        while True:
            group = await self._next_group()
            commands = [command for share, _ in group for command in share]
            receipts = iter(await self._committer.apply(commands))
            for share, committed in group:
                committed.set_result([next(receipts) for _ in share])

    async def _next_group(self) -> list[Share]:
        group = [await self._waiting.get()]
        size = len(group[0][0])
        while size < self._committer.batch_size and not self._waiting.empty():
            group.append(self._waiting.get_nowait())
            size += len(group[-1][0])
        return group


@asynccontextmanager
async def group_commit(committer: Committer) -> AsyncIterator[GroupCommit]:
    yield GroupCommit(committer)
