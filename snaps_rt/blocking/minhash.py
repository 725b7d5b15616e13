"""Locality-sensitive hashing: l bands of k MinHash values over a record's n-grams."""

from functools import lru_cache
from importlib import import_module
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from snaps_rt.blocking.grams import grams

# Band keys are stored, so changing either of these is a new format version.
SCHEME: Final = "affine32"
SEED: Final = 1
_MIXER: Final = 0x9E3779B97F4A7C15

Signature = NDArray[np.uint32]


def load_hashing() -> Any:
    """It takes a third of a second, which readers need not pay."""
    return import_module("datasketch")


class Bands:
    """The MinHash of a union is the least of its parts', so grams and values are hashed once."""

    def __init__(self, n: int, bands: int, rows: int) -> None:
        self._n = n
        self._shape = (bands, rows)
        self._blank: Any = None
        powers = [pow(_MIXER, place + 1, 1 << 64) for place in range(bands * rows)]
        self._mixers = np.array(powers, dtype=np.uint64).reshape(self._shape)
        self._of_gram = lru_cache(maxsize=1 << 14)(self._hash_gram)
        self._of_value = lru_cache(maxsize=1 << 15)(self.signature)

    def keys(self, values: list[tuple[str, str]]) -> list[int]:
        """A block key for each band. Values are (tag, text); grams meet only under one tag."""
        signature = self._of_value(values[0])
        for value in values[1:]:
            signature = np.minimum(signature, self._of_value(value))
        keys: list[int] = self.mixed(signature).tolist()
        return keys

    def mixed(self, signature: Signature) -> NDArray[np.uint64]:
        """Each band's values as one number. It is linear, so parts of a band can be added up."""
        keys: NDArray[np.uint64] = np.vecdot(signature.reshape(self._shape), self._mixers)
        return keys

    def signature(self, value: tuple[str, str]) -> Signature:
        tag, text = value
        # Joining bytes is several times quicker than stacking arrays.
        parts = b"".join([self._of_gram(f"{tag}:{gram}") for gram in grams(text, self._n)])
        by_gram = np.frombuffer(parts, np.uint32).reshape(-1, self._mixers.size)
        signature: Signature = np.minimum.reduce(by_gram)
        return signature

    def _hash_gram(self, gram: str) -> bytes:
        if self._blank is None:
            self._blank = load_hashing().MinHash(self._mixers.size, seed=SEED, scheme=SCHEME)
        sketch = self._blank.copy()
        sketch.update(gram.encode())
        return np.asarray(sketch.hashvalues, dtype=np.uint32).tobytes()
