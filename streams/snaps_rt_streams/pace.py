"""Holding the intake back, so that a backfill waits in the input topics and not in the journal.

A live user's write goes to the end of the journal, and is answered once all before it is applied.
"""

import asyncio
import time
from collections import deque
from typing import Final

from snaps_rt_streams.bookmark import Bookmark

BACKLOG_SECONDS: Final = 0.5  # of the resolver's work, at the rate it has lately kept
LEAST_BACKLOG: Final = 200  # commands
_RATE_SECONDS: Final = 2.0
_POLL_SECONDS: Final = 0.02


class Pace:
    def __init__(self, bookmark: Bookmark) -> None:
        self._bookmark = bookmark
        self._progress: deque[tuple[float, int]] = deque()
        self._room = 0

    async def room_for(self, wanted: int) -> int:
        """Wait until some may be forwarded, and say how many."""
        while self._room <= 0:
            applied, end = await asyncio.gather(self._bookmark.read(), self._bookmark.end())
            self._room = self._allowed(applied or 0) - (end - (applied or 0))
            if self._room <= 0:
                await asyncio.sleep(_POLL_SECONDS)
        granted = min(wanted, self._room)
        self._room -= granted
        return granted

    def _allowed(self, applied: int) -> int:
        now, progress = time.monotonic(), self._progress
        if applied:  # the bookmark's first move is no measure of speed
            progress.append((now, applied))
        while len(progress) > 1 and progress[1][0] < now - _RATE_SECONDS:
            progress.popleft()
        since, earlier = progress[0] if progress else (now, applied)
        rate = (applied - earlier) / max(now - since, BACKLOG_SECONDS)
        return max(int(rate * BACKLOG_SECONDS), LEAST_BACKLOG)
