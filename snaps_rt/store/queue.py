"""A stored first-in, first-out queue of positive whole numbers."""

from typing import Final

from snaps_rt.store.table import Table, Tables, unpacker

PAGE_SIZE: Final = 256
_ENDS: Final = 0  # this row counts the items ever popped and pushed; pages follow it


class Queue:
    def __init__(self, tables: Tables, prefix: bytes) -> None:
        self._rows: Table[list[int]] = tables.open(prefix, 16, unpacker(list[int]))

    def __len__(self) -> int:
        popped, pushed = self._ends()
        return pushed - popped

    def push(self, item: int) -> None:
        ends = self._ends()
        key = 1 + ends[1] // PAGE_SIZE
        page = self._rows.get(key) or []
        page.append(item)
        ends[1] += 1
        self._rows.put(key, page)
        self._rows.put(_ENDS, ends)

    def peek(self) -> int:
        """The oldest item, or 0 if there is none."""
        popped, pushed = self._ends()
        if popped == pushed:
            return 0
        return self._rows.require(1 + popped // PAGE_SIZE)[popped % PAGE_SIZE]

    def pop(self) -> int:
        item = self.peek()
        if item:
            ends = self._ends()
            ends[0] += 1
            self._rows.put(_ENDS, ends)
            if ends[0] % PAGE_SIZE == 0:
                self._rows.delete(ends[0] // PAGE_SIZE)
        return item

    def _ends(self) -> list[int]:
        return self._rows.get(_ENDS) or [0, 0]
