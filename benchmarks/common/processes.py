"""Whole processes, timed from start to exit."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

import psutil

SNAPS_RT = (sys.executable, "-m", "snaps_rt")
PEERS = Path(__file__).resolve().parents[1] / "peers"
SAMPLE_EVERY = 0.1  # seconds


class Run(NamedTuple):
    seconds: float
    peak_memory: int  # bytes resident in the process and its descendants together, sampled


def snaps_rt(*arguments: object, stdin: Iterable[bytes] = ()) -> Run:
    return run([*SNAPS_RT, *arguments], stdin, installed_only())


def installed_only() -> dict[str, str]:
    """An environment in which no Python, nor any that it starts, imports from the checkout."""
    return {**os.environ, "PYTHONSAFEPATH": "1"}


def run(
    command: Sequence[object], stdin: Iterable[bytes] = (), env: dict[str, str] | None = None
) -> Run:
    """A command that fails ends the benchmark: its time would mean nothing."""
    words = [str(word) for word in command]
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        with (
            subprocess.Popen(
                words, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=log, env=env
            ) as child,
            _watching_memory(child.pid) as peak,
        ):
            assert child.stdin
            with suppress(BrokenPipeError), child.stdin:  # its exit code tells of that
                child.stdin.writelines(stdin)
            child.wait()
            seconds = time.perf_counter() - start
        if child.returncode:
            raise failure(f"`{' '.join(words)}` exited with {child.returncode}", log)
    return Run(seconds, peak())


def failure(what: str, log: IO[bytes]) -> SystemExit:
    log.seek(0)
    return SystemExit(f"{what}:\n{log.read().decode(errors='replace')[-4000:]}")


@contextmanager
def _watching_memory(pid: int) -> Iterator[Callable[[], int]]:
    samples, done = [0], threading.Event()

    def watch() -> None:
        while not done.wait(SAMPLE_EVERY):
            with suppress(psutil.Error):
                parent = psutil.Process(pid)
                family = (parent, *parent.children(recursive=True))
                samples.append(sum(member.memory_info().rss for member in family))

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield lambda: max(samples)
    finally:
        done.set()
