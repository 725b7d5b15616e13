"""Keeping Python's cycle collector away from the cache.

The cache is millions of objects with no cycles, which reference counts alone free. Sweeping them
would find nothing.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

BATCHES_BETWEEN_SWEEPS: Final = 50_000


class Collector:
    def __init__(self) -> None:
        self._batches = 0

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Whatever is alive at the end is set aside from later sweeps."""
        self._batches += 1
        if self._batches % BATCHES_BETWEEN_SWEEPS == 0:
            gc.unfreeze()  # other code's objects were set aside too, and some have died in cycles
        gc.collect()
        was_enabled = gc.isenabled()
        gc.disable()
        try:
            yield
        finally:
            gc.freeze()
            if was_enabled:
                gc.enable()

    def release(self) -> None:
        gc.unfreeze()
