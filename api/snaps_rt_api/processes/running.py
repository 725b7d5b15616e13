"""The event loop of a long-lived process."""

import asyncio
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import uvloop

from snaps_rt_api.processes import logs


def run[Result](main: Coroutine[Any, Any, Result]) -> Result:
    logs.set_up()
    return uvloop.run(first_failure(main))


def run_until_signalled(main: Coroutine[Any, Any, None]) -> None:
    """Ctrl-C and SIGTERM cancel it, so that it unwinds in order. That is no failure."""
    run(_cancel_on_signal(main))


async def first_failure[Result](main: Coroutine[Any, Any, Result]) -> Result:
    """Raise the failure that ended a task group as itself, so that it can be shown plainly."""
    try:
        return await main
    except ExceptionGroup as group:
        failure: Exception = group
        while isinstance(failure, ExceptionGroup):
            failure = failure.exceptions[0]
    raise failure


async def _cancel_on_signal(main: Coroutine[Any, Any, None]) -> None:
    task = asyncio.create_task(main)
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, task.cancel)
    with suppress(asyncio.CancelledError):
        await task
