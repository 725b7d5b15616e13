"""The sorted tree of one large block: a directory in a SortedList, over stored leaf pages."""

from bisect import bisect_left, insort
from typing import Final

from rapidfuzz.distance import Levenshtein
from sortedcontainers import SortedList

from snaps_rt.store.table import Table

PAGE_SIZE: Final = 64
SEPARATOR: Final = "\x01"

Leaf = tuple[str, int]  # sorting key, record
Fence = tuple[str, int, int]  # the least leaf that a page may hold, and the page's number


class Tree:
    """The sorting key is every attribute, best first, so that ties on one fall to the next."""

    def __init__(self, order: list[int], fences: list[Fence], pages_made: int) -> None:
        self.order = order
        self.fences: SortedList[Fence] = SortedList(fences)
        self.pages_made = pages_made

    def key(self, attributes: list[str]) -> str:
        return SEPARATOR.join([attributes[position] for position in self.order])

    def add(self, pages: Table[list[Leaf]], name: str, leaf: Leaf) -> bool:
        """Whether the directory changed."""
        page_key = self._page_key(name, self._place(leaf))
        page = pages.get(page_key) or []
        insort(page, leaf)
        pages.put(page_key, page)
        if len(page) <= PAGE_SIZE:
            return False
        upper = page[PAGE_SIZE // 2 :]
        del page[PAGE_SIZE // 2 :]
        self.fences.add((upper[0][0], upper[0][1], self.pages_made))
        pages.put(f"{name}/{self.pages_made}", upper)
        self.pages_made += 1
        return True

    def remove(self, pages: Table[list[Leaf]], name: str, leaf: Leaf) -> bool:
        """Whether the directory changed."""
        place = self._place(leaf)
        page_key = self._page_key(name, place)
        page = pages.require(page_key)
        page.remove(leaf)
        if page or place == 0:
            pages.put(page_key, page)
        else:
            pages.delete(page_key)
        if place == 0 or (page and page[0] < leaf):
            return False
        # A fence is its page's first leaf, so that no key outlives its record.
        number = self.fences.pop(place)[2]
        if page:
            self.fences.add((page[0][0], page[0][1], number))
        return True

    def window(
        self, pages: Table[list[Leaf]], name: str, key: str, theta: float, reach: int
    ) -> list[int]:
        """Records either side of the key while within distance theta of it, at most `reach` a side.

        Distance is measured on the leading attribute alone.
        """
        place = self._place((key, 0))
        leaves = pages.require(self._page_key(name, place))
        middle = bisect_left(leaves, (key, 0))
        lowest = place  # removals can leave pages so thin that the window spans several
        while middle < reach and lowest > 0:
            lowest -= 1
            before = pages.require(self._page_key(name, lowest))
            leaves, middle = before + leaves, middle + len(before)
        while len(leaves) - middle < reach and place + 1 < len(self.fences):
            place += 1
            leaves = leaves + pages.require(self._page_key(name, place))
        value = key.partition(SEPARATOR)[0]
        below = leaves[max(middle - reach, 0) : middle]
        below.reverse()
        return _within(below, value, theta) + _within(leaves[middle : middle + reach], value, theta)

    def _place(self, leaf: Leaf) -> int:
        return self.fences.bisect_right((leaf[0], leaf[1], self.pages_made)) - 1

    def _page_key(self, name: str, place: int) -> str:
        return f"{name}/{self.fences[place][2]}"


def _within(leaves: list[Leaf], value: str, theta: float) -> list[int]:
    records = []
    passed = value + SEPARATOR
    for key, record in leaves:
        if not key.startswith(passed):
            node = key.partition(SEPARATOR)[0]
            if Levenshtein.normalized_distance(node, value) > theta:
                break
            passed = node + SEPARATOR
        records.append(record)
    return records
