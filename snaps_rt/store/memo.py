"""Answers that were worked out from the tables, kept until those change."""

from collections.abc import Callable

from snaps_rt.store.table import Tables


class Memo[Value]:
    """Use it only when no change is waiting. What it gives is shared, and must not be altered."""

    def __init__(self, tables: Tables, capacity: int) -> None:
        self._tables = tables
        self._capacity = capacity
        self._epoch = tables.epoch
        self._values: dict[int, Value] = {}

    def get(self, key: int, work_out: Callable[[], Value]) -> Value:
        if self._epoch != self._tables.epoch or len(self._values) > self._capacity:
            self._epoch, self._values = self._tables.epoch, {}
        if key not in self._values:
            self._values[key] = work_out()
        return self._values[key]
