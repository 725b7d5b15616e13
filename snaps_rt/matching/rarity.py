"""The likeness of two records, in which a rare n-gram counts for more than a common one."""

from array import array
from math import log, sqrt
from typing import Final
from zlib import crc32

import numpy as np

from snaps_rt.blocking.grams import grams

# A gram is known by its hash, so there is no vocabulary to grow. Few grams share one.
_SLOTS: Final = 1 << 19
_SLOT_TYPE: Final = "I"
_SLOT_BYTES: Final = 4


def packed_grams(field: int, text: str, n: int) -> bytes:
    """The slot of each distinct gram. A record's are those of its values, joined."""
    slots = {crc32(gram.encode(), field) % _SLOTS for gram in grams(text, n)}
    return array(_SLOT_TYPE, slots).tobytes()


class Rarity:
    def __init__(self) -> None:
        self._records = 0
        self._bearers = np.ones(_SLOTS)  # one more than there are, so that none is 0
        self._in_query = np.zeros(_SLOTS)  # the weights of a query's grams, while it is scored

    def count(self, record: bytes, step: int) -> None:
        """A step of 1 adds the record, and -1 takes it away."""
        self._records += step
        self._bearers[np.frombuffer(record, _SLOT_TYPE).astype(np.intp)] += step

    def scores(self, query: bytes, candidates: list[bytes]) -> list[float]:
        """The weight of the shared grams, over the geometric mean of each record's whole weight.

        Unlike Jaccard's, this forgives a record for a field that it lacks. None may be empty.
        """
        starts, end = [0], len(query)
        for candidate in candidates:
            starts.append(end // _SLOT_BYTES)
            end += len(candidate)
        slots = np.frombuffer(query + b"".join(candidates), _SLOT_TYPE).astype(np.intp)
        weights = log(2 * self._records + 2) - np.log(self._bearers[slots])
        own, offsets = slots[: starts[1]], np.array(starts)
        self._in_query[own] = weights[: starts[1]]
        shared: list[float] = np.add.reduceat(self._in_query[slots], offsets).tolist()
        self._in_query[own] = 0
        wholes: list[float] = np.add.reduceat(weights, offsets).tolist()
        # Two of one record's grams may share a slot, which could take it past 1.
        return [min(shared[at] / sqrt(wholes[0] * wholes[at]), 1.0) for at in range(1, len(starts))]
