"""What the resolver's process does."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Protocol

from snaps_rt.commands import Command, Receipt
from snaps_rt.errors import SnapsError
from snaps_rt_api.processes.child import Send
from snaps_rt_api.processes.messages import (
    Applied,
    Apply,
    Message,
    NotApplied,
    Queried,
    Ready,
)
from snaps_rt_api.writing.committer import Committer, open_committer


class Sequencer(Protocol):
    """Puts commands in their one order, and has them applied: `GroupCommit`, or the journal."""

    async def submit(self, commands: Sequence[Command]) -> list[Receipt]: ...

    async def run(self) -> None: ...


OpenSequencer = Callable[[Committer], AbstractAsyncContextManager[Sequencer]]


async def resolve(
    folder: Path, open_sequencer: OpenSequencer, send: Send, inbox: asyncio.Queue[Message]
) -> None:
    with open_committer(folder, send) as committer:
        async with open_sequencer(committer) as sequencer, asyncio.TaskGroup() as tasks:
            tasks.create_task(sequencer.run())
            send(Ready(committer.collection.totals.commands))
            while True:
                match await inbox.get():
                    case Apply() as request:
                        tasks.create_task(_answer(sequencer, request, send))
                    case Queried():
                        committer.make_way_for_queries()


async def _answer(sequencer: Sequencer, request: Apply, send: Send) -> None:
    try:
        send(Applied(request.ticket, await sequencer.submit(request.commands)))
    except SnapsError as error:
        send(NotApplied(request.ticket, str(error), transient=isinstance(error, ConnectionError)))
