"""The whole service: this process answers HTTP, and its children do everything else."""

import asyncio
import gc
import logging
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Final

from aiohttp import web

from snaps_rt.engine.collection import Collection
from snaps_rt_api.access.door import Door
from snaps_rt_api.app import create_app
from snaps_rt_api.processes.child import Chore, unattended
from snaps_rt_api.processes.supervisor import Supervisor
from snaps_rt_api.view import View
from snaps_rt_api.watching.example import Suggest, no_example
from snaps_rt_api.writing.group_commit import group_commit
from snaps_rt_api.writing.worker import OpenSequencer
from snaps_rt_api.writing.writer import Writer

_DRAIN_SECONDS: Final = 30
_THREAD_TURN_SECONDS: Final = 0.0005  # a query waits this long for a thread that splits a body


@dataclass(frozen=True)
class Service:
    address: str
    view: View
    writer: Writer


async def serve(
    folder: Path,
    door: Door,
    on_ready: Callable[[Service], Awaitable[None]],
    open_sequencer: OpenSequencer = group_commit,
    chores: Mapping[str, Chore] | None = None,
    suggest: Suggest = no_example,
) -> None:
    """Until cancelled: then requests under way are answered, and only then do the children stop.

    Each chore gets a process. They and `open_sequencer` must be picklable.
    `on_ready` may go on for as long as it likes.
    """
    door.warn_if_in_the_clear()
    writer = Writer(folder, open_sequencer)
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(writer.run())
        await writer.started.wait()
        for name, chore in (chores or {}).items():
            tasks.create_task(Supervisor(name, partial(unattended, chore)).run())
        with Collection(folder) as collection:
            view = View(collection, writer)
            app = create_app(view, writer, door.tokens, suggest)
            async with _answering(app, door), asyncio.TaskGroup() as readers:
                readers.create_task(view.keep_up())
                await on_ready(Service(door.address, view, writer))


@asynccontextmanager
async def _answering(app: web.Application, door: Door) -> AsyncIterator[None]:
    # No access log, as the URLs of searches hold names.
    # `Bodies` unzips, since aiohttp takes a gzip body that is cut short for a whole one.
    runner = web.AppRunner(
        app, access_log=None, shutdown_timeout=_DRAIN_SECONDS, auto_decompress=False
    )
    # Nor a traceback for each malformed request; the handlers' own failures are logged apart.
    logging.getLogger("aiohttp.server").setLevel(logging.CRITICAL)
    await runner.setup()
    sys.setswitchinterval(_THREAD_TURN_SECONDS)
    gc.freeze()  # or each full collection would pause queries to sweep the imported modules
    try:
        await web.SockSite(runner, door.listener, ssl_context=door.tls).start()
        yield
    finally:
        await runner.cleanup()
