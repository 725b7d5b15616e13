"""Bands that each hash one field or two, for records whose fields may be missing or wrong.

A band over the whole record is spoilt by any field that differs, and these only by their own.
"""

from array import array
from collections.abc import Iterator
from itertools import chain, cycle, islice
from typing import Final

import numpy as np

from snaps_rt.blocking.minhash import Bands

_SPARE_BITS: Final = 5  # so that a sum of two shares is among Python's smaller numbers


def usual_bands(fields: int) -> int:
    """Enough for each field alone, and with those up to two places either side of it."""
    return max(15, 3 * fields)


class FieldBands:
    """A band's key is the sum of a share from each of its fields, so a value is hashed alone."""

    def __init__(self, fields: int, n: int, bands: int, rows: int) -> None:
        self._bands = Bands(n, bands, rows)
        # The field that gives each row of each band.
        owners = [list(islice(cycle(group), rows)) for group in islice(_groups(fields), bands)]
        self._masks = [np.equal(owners, field).ravel().astype(np.uint32) for field in range(fields)]
        self._ends = [(min(band), max(band)) for band in owners]

    def shares(self, field: int, text: str) -> array[int]:
        """What a value gives to each band; empty for a blank."""
        if not text:
            return array("Q")
        signature = self._bands.signature((str(field), text)) * self._masks[field]
        return array("Q", (self._bands.mixed(signature) >> _SPARE_BITS).tobytes())

    def keys(self, shares: list[array[int]]) -> list[int]:
        """A block key for each band that has all its fields."""
        return [
            shares[one][band] + shares[other][band]
            for band, (one, other) in enumerate(self._ends)
            if shares[one] and shares[other]
        ]


def _groups(fields: int) -> Iterator[tuple[int, ...]]:
    """Each field alone, and then each pair, neighbours first, over and over."""
    singles: list[tuple[int, ...]] = [(field,) for field in range(fields)]
    pairs = dict.fromkeys(
        tuple(sorted((field, (field + gap) % fields)))
        for gap in range(1, fields // 2 + 1)
        for field in range(fields)
    )
    return chain(singles, cycle(list(pairs) or singles))
