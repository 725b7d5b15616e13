"""Times single calls."""

import time
from collections.abc import Callable, Iterable


def latencies[Item](call: Callable[[Item], object], items: Iterable[Item]) -> list[float]:
    """In seconds. There is no warming up: a user's first call counts too."""
    seconds = []
    for item in items:
        start = time.perf_counter()
        call(item)
        seconds.append(time.perf_counter() - start)
    return seconds
