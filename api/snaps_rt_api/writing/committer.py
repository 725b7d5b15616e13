"""The resolver as its event loop sees it."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from snaps_rt.blocking.minhash import load_hashing
from snaps_rt.commands import Command, Receipt
from snaps_rt.engine.resolver import Resolver
from snaps_rt.engine.workload import Following
from snaps_rt_api.processes.child import Send
from snaps_rt_api.processes.messages import Committed, Standing

# Large commits link fastest. But the query process stands still while it reads a commit,
# so they are kept small for as long as anyone is searching.
BULK_BATCH: Final = 500
ATTENTIVE_BATCH: Final = 32
ATTENTIVE_SECONDS: Final = 2.0


class Committer:
    def __init__(self, resolver: Resolver, thread: Executor, send: Send) -> None:
        self.collection = resolver.collection
        self._resolver = resolver
        self._thread = thread
        self._send = send
        self._attentive_until = 0.0

    @property
    def batch_size(self) -> int:
        return ATTENTIVE_BATCH if time.monotonic() < self._attentive_until else BULK_BATCH

    def make_way_for_queries(self) -> None:
        self._attentive_until = time.monotonic() + ATTENTIVE_SECONDS

    async def apply(self, commands: Sequence[Command], offset: int | None = None) -> list[Receipt]:
        # On a thread, so that the next commands are fetched while these are linked and synced.
        loop, started = asyncio.get_running_loop(), time.perf_counter()
        receipts = await loop.run_in_executor(self._thread, self._resolver.apply, commands, offset)
        seconds, workload = time.perf_counter() - started, self._resolver.clerk.workload()
        self._send(Committed(self.collection.totals.commands, seconds, workload))
        return receipts

    def report(self, standing: Following) -> None:
        self._send(Standing(standing))


@contextmanager
def open_committer(folder: Path, send: Send) -> Iterator[Committer]:
    # Leaving the executor finishes any batch under way, before the store is closed.
    with Resolver(folder) as resolver, ThreadPoolExecutor(1) as thread:
        thread.submit(load_hashing)  # or some early write would wait for it
        yield Committer(resolver, thread, send)
