"""Locality-sensitive hashing: l bands of k MinHash values over a record's n-grams."""

from functools import lru_cache
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from snaps_rt.blocking.grams import grams

# Band keys are stored, so changing either of these is a new format version.
SCHEME: Final = "affine32"
SEED: Final = 1
_MIXER: Final = 0x9E3779B97F4A7C15

Signature = NDArray[np.uint32]


class Bands:
    """The MinHash of a union is the least of its parts', so grams and values are hashed once."""

    def __init__(self, n: int, bands: int, rows: int) -> None:
        self._n = n
        self._shape = (bands, rows)
        self._blank: Any = None
        powers = [pow(_MIXER, place + 1, 1 << 64) for place in range(bands * rows)]
        self._mixers = np.array(powers, dtype=np.uint64).reshape(self._shape)
        self._of_gram = lru_cache(maxsize=1 << 14)(self._hash_gram)
        self._of_value = lru_cache(maxsize=1 << 15)(self._hash_value)

    def keys(self, values: list[tuple[str, str]]) -> list[int]:
        """A block key for each band. Values are (tag, text); grams meet only under one tag."""
        signature = self._of_value(values[0])
        for value in values[1:]:
            signature = np.minimum(signature, self._of_value(value))
        keys: list[int] = np.vecdot(signature.reshape(self._shape), self._mixers).tolist()
        return keys

    def _hash_value(self, value: tuple[str, str]) -> Signature:
        tag, text = value
        parts = [self._of_gram(f"{tag}:{gram}") for gram in grams(text, self._n)]
        signature: Signature = np.minimum.reduce(parts)
        return signature

    def _hash_gram(self, gram: str) -> Signature:
        if self._blank is None:
            from datasketch import MinHash  # half a second, which readers need not pay

            self._blank = MinHash(self._mixers.size, seed=SEED, scheme=SCHEME)
        sketch = self._blank.copy()
        sketch.update(gram.encode())
        return np.asarray(sketch.hashvalues, dtype=np.uint32)
