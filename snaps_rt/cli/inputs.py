"""The files named on a command line, read in order and handed over in batches."""

import os
import queue
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Final

from snaps_rt.certificates.files import Piece
from snaps_rt.errors import InvalidInputError
from snaps_rt.sheets.reader import Reader

STANDARD_INPUT: Final = "-"
PATIENCE: Final = 0.25  # seconds that a certificate waits for its batch to fill
_POSITION_EVERY: Final = 200  # certificates

# A piece with the bytes read up to it; then a failure, or None for the end.
Arrival = tuple[Piece, int] | Exception | None


class Inputs:
    """Refuses a missing file at once: order matters, so none of the others should go first."""

    def __init__(self, names: Sequence[str], reader: Reader) -> None:
        self.reader = reader
        sizes = [_size(name) for name in names]
        self.size = sum(sizes) if all(sizes) else None  # bytes; unknown if any is a pipe
        self.position = 0  # about how many of them have been handed over
        self._files = list(zip(names, sizes, strict=True))

    def batches(self, size: int) -> Iterator[list[Piece]]:
        """Full batches while input flows, and short ones when it pauses."""
        arrivals: queue.Queue[Arrival] = queue.Queue(size)
        # A read from a pipe cannot time out, but a wait for the thread that reads it can.
        threading.Thread(target=self._read_into, args=(arrivals,), daemon=True).start()
        batch: list[Piece] = []
        deadline = 0.0
        while True:
            try:
                arrival = arrivals.get(timeout=_time_left(deadline) if batch else None)
            except queue.Empty:
                yield batch
                batch = []
                continue
            if not isinstance(arrival, tuple):
                break
            if not batch:
                deadline = time.monotonic() + PATIENCE
            piece, self.position = arrival
            batch.append(piece)
            if len(batch) == size:
                yield batch
                batch = []
        if batch:
            yield batch
        if arrival is not None:
            raise arrival

    def _read_into(self, arrivals: queue.Queue[Arrival]) -> None:
        start = 0
        try:
            for name, size in self._files:
                for piece, position in _pieces(self.reader, name, seekable=size > 0):
                    arrivals.put((piece, start + position))
                start += size
        except Exception as error:  # raised again by the thread that takes the batches
            arrivals.put(error)
        else:
            arrivals.put(None)


def _pieces(reader: Reader, name: str, *, seekable: bool) -> Iterator[tuple[Piece, int]]:
    piped = name == STANDARD_INPUT
    source = "standard input" if piped else name
    count = position = 0
    # Not `sys.stdin` itself, whose lock a blocked thread would still hold at exit.
    with open(sys.stdin.fileno() if piped else name, "rb", closefd=not piped) as stream:
        for count, piece in enumerate(reader.read(stream, source, unzip=True), 1):
            if seekable and count % _POSITION_EVERY == 0 and not stream.closed:
                position = stream.tell()
            yield piece, position
    if not count:
        yield Piece(source, 0, b"", "it is empty: there are no certificates in it"), 0


def _time_left(deadline: float) -> float:
    return max(deadline - time.monotonic(), 0)


def _size(name: str) -> int:
    """In bytes, or 0 for a pipe."""
    if name == STANDARD_INPUT:
        return 0
    path = Path(name)
    try:
        size = path.stat().st_size
    except FileNotFoundError:
        raise InvalidInputError(f"{name}: no such file") from None
    if path.is_dir():
        raise InvalidInputError(f"{name}: this is a folder; name the files in it")
    if not os.access(path, os.R_OK):
        raise InvalidInputError(f"{name}: no permission to read it")
    return size if path.is_file() else 0
