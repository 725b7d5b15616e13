"""Keeps one child process running for as long as the service does."""

import asyncio
import logging
import pickle
import socket
import sys
import time
from contextlib import suppress
from typing import Final

from snaps_rt.errors import SnapsError
from snaps_rt_api.processes import child
from snaps_rt_api.processes.channel import Channel
from snaps_rt_api.processes.messages import Failed, Message, Ready, Start, Stop

log = logging.getLogger(__name__)

_FIRST_PAUSE_SECONDS: Final = 0.25
_LONGEST_PAUSE_SECONDS: Final = 4.0
_SETTLED_SECONDS: Final = 30  # a child that lived this long is not in a loop of crashes
_STOP_SECONDS: Final = 15


class Supervisor:
    """A child that is killed, or loses its broker, is started again.

    Any other failure, or any before it was first ready, stops the service with the child's reason.
    """

    def __init__(self, name: str, work: child.Work) -> None:
        self.started = asyncio.Event()
        self.problem: str | None = f"the {name} is starting"  # None while it is at work
        self._name = name
        self._work = work
        self._channel: Channel | None = None

    async def run(self) -> None:
        """Until cancelled, when the child is stopped in good order."""
        pause = _FIRST_PAUSE_SECONDS
        while True:
            began = time.monotonic()
            failure = await self._run_once()
            self.problem = failure.reason
            self.on_exit()
            if not (failure.transient and self.started.is_set()):
                raise SnapsError(failure.reason)
            if time.monotonic() - began > _SETTLED_SECONDS:
                pause = _FIRST_PAUSE_SECONDS
            log.warning("Starting the %s again: %s", self._name, failure.reason)
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    def send(self, message: Message) -> None:
        if self._channel is not None:
            self._channel.send(message)

    def on_message(self, message: Message) -> None:
        """For a subclass that talks with its child."""

    def on_exit(self) -> None:
        """Likewise."""

    async def _run_once(self) -> Failed:
        process, channel = await _spawn()
        self._channel = channel
        try:
            channel.send(Start(pickle.dumps(self._work)))
            failure = await self._listen(channel)
        finally:
            self.problem = f"the {self._name} is stopping"
            await _stop(process, channel)
        ending = f"the {self._name} ended unexpectedly, with status {process.returncode}"
        return failure or Failed(ending, transient=True)

    async def _listen(self, channel: Channel) -> Failed | None:
        while (message := await channel.receive()) is not None:
            if isinstance(message, Failed):
                return message
            if isinstance(message, Ready):
                self.problem = None
                self.started.set()
            self.on_message(message)
        return None


async def _spawn() -> tuple[asyncio.subprocess.Process, Channel]:
    ours, theirs = socket.socketpair()
    with theirs:
        # -P keeps the working folder off the import path. In a session of its own, the child
        # does not get the terminal's Ctrl-C, and so outlasts the requests being drained.
        process = await asyncio.create_subprocess_exec(
            sys.executable,
            "-P",
            "-m",
            child.__name__,
            stdin=theirs.fileno(),
            start_new_session=True,
        )
    return process, await Channel.over(ours)


async def _stop(process: asyncio.subprocess.Process, channel: Channel) -> None:
    channel.send(Stop())
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(_STOP_SECONDS):
                while await channel.receive() is not None:
                    pass
                await process.wait()
    finally:
        if process.returncode is None:
            process.kill()
        await channel.close()
