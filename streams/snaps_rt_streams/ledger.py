"""How far a consumer may commit in one partition."""

from collections.abc import Iterable


class Ledger:
    """Kafka delivers in order, so all before the first message that is still owed is done."""

    def __init__(self) -> None:
        self._owed: set[int] = set()
        self._end: int | None = None

    def fetched(self, offsets: Iterable[int]) -> None:
        for offset in offsets:
            self._owed.add(offset)
            self._end = max(self._end or 0, offset + 1)

    def settle(self, done: Iterable[int], committed: int | None) -> int | None:
        """The offset to commit. What is before `committed` was done by another member."""
        self._owed.difference_update(done)
        self._owed = {offset for offset in self._owed if offset >= (committed or 0)}
        return min(self._owed, default=self._end)
