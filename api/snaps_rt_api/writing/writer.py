"""The service's end of the resolver: commands go in, and receipts come back once durable."""

import asyncio
import itertools
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Final

from snaps_rt.commands import Command, Receipt
from snaps_rt.engine.workload import Following
from snaps_rt_api.metrics import Metrics
from snaps_rt_api.problems import ProblemError, try_later
from snaps_rt_api.processes.messages import (
    Applied,
    Apply,
    Committed,
    Message,
    NotApplied,
    Queried,
    Ready,
    Standing,
)
from snaps_rt_api.processes.supervisor import Supervisor
from snaps_rt_api.writing.committer import ATTENTIVE_SECONDS
from snaps_rt_api.writing.worker import OpenSequencer, resolve

MAX_WAITING: Final = 1_000  # requests
MAX_LAG: Final = 5_000  # commands behind the journal


class Writer(Supervisor):
    def __init__(self, folder: Path, open_sequencer: OpenSequencer) -> None:
        super().__init__("resolver", partial(resolve, folder, open_sequencer))
        self.committed = asyncio.Event()  # set by each commit, and cleared by whoever catches up
        self.synced = 0  # the number of the last durable command
        self.backlog = 0  # commands
        self.following: Following | None = None
        self.metrics = Metrics()
        self._tickets = itertools.count()
        self._awaited: dict[int, asyncio.Future[Applied | NotApplied]] = {}
        self._told_of_queries = -ATTENTIVE_SECONDS

    @property
    def unreadiness(self) -> str | None:
        following = self.following
        if not self.problem and following and (following.lag > MAX_LAG or not following.caught_up):
            return f"this replica is catching up, and is {following.lag:,} commands behind"
        return self.problem

    async def apply(self, commands: Sequence[Command]) -> list[Receipt]:
        if self.problem or (self.following and self.following.lag > MAX_LAG):
            raise try_later(self.unreadiness or "")
        if len(self._awaited) >= MAX_WAITING:
            raise try_later("too many writes are waiting for the resolver")
        ticket = next(self._tickets)
        awaited = self._awaited[ticket] = asyncio.get_running_loop().create_future()
        self.backlog += len(commands)
        self._note_lag()
        try:
            self.send(Apply(ticket, list(commands)))
            answer = await awaited
        finally:
            self.backlog -= len(commands)
            self._note_lag()
            del self._awaited[ticket]
        if isinstance(answer, Applied):
            return answer.receipts
        if answer.transient:
            raise try_later(f"{answer.reason}; it may be stored, and sending it again is harmless")
        raise ProblemError(409, answer.reason)

    def make_way_for_queries(self) -> None:
        if time.monotonic() - self._told_of_queries > ATTENTIVE_SECONDS / 2:
            self._told_of_queries = time.monotonic()
            self.send(Queried())

    def on_message(self, message: Message) -> None:
        # A resolver that died may have committed once more than it told, hence `Ready`.
        if isinstance(message, Committed | Ready):
            self.committed.set()
            self.synced = message.commands
        if isinstance(message, Committed):
            self.metrics.count_commit(message.seconds, message.workload)
        elif isinstance(message, Standing):
            self.metrics.count_kafka_refusals(
                self.following or message.following, message.following
            )
            self.following = message.following
            self._note_lag()
        elif isinstance(message, Applied | NotApplied):
            self._settle(message)

    def on_exit(self) -> None:
        for ticket in self._awaited:
            self._settle(NotApplied(ticket, self.problem or "", transient=True))

    def _note_lag(self) -> None:
        on_kafka = self.following.lag + self.following.intake_lag if self.following else 0
        self.metrics.history.note_lag(self.backlog + on_kafka)

    def _settle(self, answer: Applied | NotApplied) -> None:
        awaited = self._awaited.get(answer.ticket)
        if awaited is not None and not awaited.done():
            awaited.set_result(answer)
