"""Noise-tolerant approximate blocking (NAB): blocks of records, each giving few candidates."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from snaps_rt.blocking.sorting_key import attribute_order
from snaps_rt.blocking.tree import Fence, Leaf, Tree
from snaps_rt.store.table import Key, Table, Tables, pack, unpacker

Describe = Callable[[int], list[str]]

_SORTED: Final = -1  # a block that holds only this has moved to a tree


class Tuning(NamedTuple):
    gamma: int = 24  # a block with more records than this is sorted
    theta: float = 0.5  # how far, in edits a character, the window reaches from the query's key
    alpha: float = 0.5  # the weight of many values against evenly spread ones, in choosing the key
    phi: float = 0.0  # the share of its blocks that a candidate must have in common with the query


class Blocks:
    """A record is a whole number, 0 or more. `describe` gives its attributes, for sorting.

    They must not change while the record is in a block. Most blocks stay small, and never ask.
    """

    def __init__(
        self, tables: Tables, prefix: bytes, capacity: int, describe: Describe, tuning: Tuning
    ) -> None:
        self._describe = describe
        self._tuning = tuning
        self._lists: Table[list[int]] = tables.open(prefix + b"b", capacity, unpacker(list[int]))
        self._trees: Table[Tree] = tables.open(prefix + b"t", capacity // 50, _decode, _encode)
        self._pages: Table[list[Leaf]] = tables.open(
            prefix + b"p", capacity // 50, unpacker(list[Leaf])
        )

    def add(self, key: Key, record: int) -> None:
        self.add_to_each([key], record)

    def add_to_each(self, keys: Sequence[Key], record: int) -> None:
        alone = [record]  # compiled, an append would make another number object for each block
        attributes: list[str] = []
        for key in keys:
            block = self._lists.get(key)
            if block is None:
                self._lists.put(key, alone.copy())
            elif block[0] == _SORTED:
                attributes = attributes or self._describe(record)
                self._add_sorted(key, self._trees.require(key), record, attributes)
            else:
                block.extend(alone)
                self._lists.put(key, block)
                if len(block) > self._tuning.gamma:
                    self._sort(key, block)

    def remove(self, key: Key, record: int) -> None:
        block = self._lists.require(key)
        if block[0] == _SORTED:
            tree = self._trees.require(key)
            if tree.remove(self._pages, str(key), (tree.key(self._describe(record)), record)):
                self._trees.put(key, tree)
        elif block == [record]:
            self._lists.delete(key)
        else:
            block.remove(record)
            self._lists.put(key, block)

    def neighbours(self, key: Key, query: int) -> list[int]:
        """All of a small block, or a window round the query in a large one. Do not change it."""
        return self._neighbours(key, query, [])

    def collisions(self, keys: Sequence[Key], query: int) -> dict[int, int]:
        """How many of these blocks each neighbour shares with the query, if at least phi."""
        counts: dict[int, int] = {}
        attributes: list[str] = []
        for key in keys:
            for record in self._neighbours(key, query, attributes):
                counts[record] = counts.get(record, 0) + 1
        least = self._tuning.phi * len(keys)
        if least <= 1:
            return counts
        return {record: count for record, count in counts.items() if count >= least}

    def _neighbours(self, key: Key, query: int, attributes: list[str]) -> list[int]:
        """`attributes` are the query's, filled in by the first block that needs them."""
        block = self._lists.get(key)
        if block is None:
            return []
        if block[0] != _SORTED:
            return block
        if not attributes:
            attributes += self._describe(query)
        tree, tuning = self._trees.require(key), self._tuning
        sorting_key = tree.key(attributes)
        return tree.window(self._pages, str(key), sorting_key, tuning.theta, tuning.gamma // 2)

    def _sort(self, key: Key, records: list[int]) -> None:
        described = [self._describe(record) for record in records]
        tree = Tree(attribute_order(described, self._tuning.alpha), [("", 0, 0)], 1)
        self._lists.put(key, [_SORTED])
        self._trees.put(key, tree)
        for record, attributes in zip(records, described, strict=True):
            self._add_sorted(key, tree, record, attributes)

    def _add_sorted(self, key: Key, tree: Tree, record: int, attributes: list[str]) -> None:
        if tree.add(self._pages, str(key), (tree.key(attributes), record)):
            self._trees.put(key, tree)


_unpack: Final = unpacker(tuple[list[int], list[Fence], int])


def _decode(stored: bytes) -> Tree:
    return Tree(*_unpack(stored))


def _encode(tree: Tree) -> bytes:
    return pack((tree.order, list(tree.fences), tree.pages_made))
