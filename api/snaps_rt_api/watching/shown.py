"""Who has lately been shown whom, so that a page that polls is audited once and not each time."""

import time
from collections.abc import Callable, Hashable, Iterable
from typing import Final

_REMEMBERED_SECONDS: Final = 600
_MOST_REMEMBERED: Final = 50_000


class Shown:
    def __init__(self) -> None:
        self._shown: set[tuple[Hashable, int]] = set()
        self._since = time.monotonic()

    def record_new(
        self, viewer: Hashable, people: Iterable[int], record: Callable[[list[int]], None]
    ) -> None:
        """If `record` fails, they are still new next time."""
        now = time.monotonic()
        if now - self._since > _REMEMBERED_SECONDS or len(self._shown) > _MOST_REMEMBERED:
            self._shown, self._since = set(), now
        if new := [person for person in people if (viewer, person) not in self._shown]:
            record(new)
            self._shown.update((viewer, person) for person in new)
