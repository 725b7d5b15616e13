"""A table of one row, which is used too often to be looked up each time."""

from collections.abc import Callable

from snaps_rt.store.table import Tables


class Cell[Value]:
    def __init__(
        self,
        tables: Tables,
        prefix: bytes,
        blank: Callable[[], Value],
        decode: Callable[[bytes], Value],
        encode: Callable[[Value], bytes],
    ) -> None:
        self._tables = tables
        self._table = tables.open(prefix, 2, decode, encode)
        self._blank = blank
        self._value = blank()
        self._read_in = self._touched_in = -1

    @property
    def value(self) -> Value:
        if self._read_in != self._tables.epoch:
            self._read_in = self._tables.epoch
            stored = self._table.get(0)
            self._value = self._blank() if stored is None else stored
        return self._value

    def touch(self) -> None:
        """Have the value saved, with any changes made to it in this batch."""
        if self._touched_in != self._tables.epoch:
            self._touched_in = self._tables.epoch
            self._table.put(0, self.value)
