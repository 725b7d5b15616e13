"""The main module of every child process. Its standard input is a socket to the service."""

import asyncio
import logging
import os
import pickle
import signal
import socket
from collections.abc import Callable, Coroutine
from typing import Any

from snaps_rt.errors import SnapsError
from snaps_rt_api.processes.channel import Channel
from snaps_rt_api.processes.messages import Failed, Message, Ready, Start, Stop
from snaps_rt_api.processes.running import first_failure, run

Send = Callable[[Message], None]
Work = Callable[[Send, asyncio.Queue[Message]], Coroutine[Any, Any, None]]
Chore = Callable[[], Coroutine[Any, Any, None]]


async def unattended(chore: Chore, send: Send, inbox: asyncio.Queue[Message]) -> None:
    """Makes `Work` of something that has nothing to discuss with the service."""
    send(Ready())
    await chore()


async def _main() -> None:
    channel = await Channel.over(socket.socket(fileno=os.dup(0)))
    start = await channel.receive()
    if not isinstance(start, Start):
        return
    work: Work = pickle.loads(start.work)
    inbox: asyncio.Queue[Message] = asyncio.Queue()
    working = asyncio.create_task(first_failure(work(channel.send, inbox)))
    listening = asyncio.create_task(_listen(channel, inbox, working))
    try:
        await working
    except asyncio.CancelledError:
        pass
    except (SnapsError, OSError) as error:
        channel.send(Failed(str(error), transient=isinstance(error, ConnectionError)))
    except Exception:
        # Python's own report would print the exception's message, which may quote a certificate.
        logging.getLogger("snaps_rt_api").exception("A child process failed")
    listening.cancel()
    await channel.close()


async def _listen(
    channel: Channel, inbox: asyncio.Queue[Message], working: asyncio.Task[None]
) -> None:
    while (message := await channel.receive()) is not None:
        if isinstance(message, Stop):
            working.cancel()
        else:
            inbox.put_nowait(message)
    # The service was killed. Go at once, so that its successor finds the store unlocked;
    # all that was acknowledged is on disk already.
    os._exit(1)


if __name__ == "__main__":
    # systemd signals every process of a unit, but the service must drain before this one stops.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    run(_main())
