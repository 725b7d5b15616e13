"""Each method adds rows numbered from 0, and gives the numbers of a query's ten best matches."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from heapq import nlargest
from sys import intern

import numpy as np
from datasketch import MinHash, MinHashLSH
from jellyfish import soundex
from rapidfuzz import process
from rapidfuzz.distance import JaroWinkler

from snaps_rt.blocking.blocks import Blocks, Tuning
from snaps_rt.blocking.grams import grams
from snaps_rt.blocking.minhash import Bands
from snaps_rt.matching import MatchIndex
from snaps_rt.store.table import Tables

TOP = 10


class Ours:
    def __init__(self, fields: int, **tuning: int) -> None:
        self._index: MatchIndex[int] = MatchIndex(fields, **tuning)
        self.add = self._index.add

    def query(self, values: list[str]) -> list[int]:
        return [match.id for match in self._index.query(values, TOP)]


class ByJaccard:
    """Ranks candidates by their bigrams, which it keeps, each string once."""

    def __init__(self) -> None:
        self._grams: list[set[str]] = []

    def _keep(self, values: list[str]) -> None:
        self._grams.append(set(map(intern, bigrams(values))))

    def _best(self, values: list[str], candidates: Iterable[int]) -> list[int]:
        query = bigrams(values)
        return nlargest(TOP, candidates, key=lambda number: jaccard(query, self._grams[number]))


class Lsh(ByJaccard):
    """datasketch's own index, with 30 bands of 4."""

    def __init__(self, fields: int) -> None:
        super().__init__()
        self._index = MinHashLSH(num_perm=120, params=(30, 4))
        self._blank = MinHash(120)

    def add(self, number: int, values: list[str]) -> None:
        self._keep(values)
        self._index.insert(number, self._sketch(values), check_duplication=False)

    def query(self, values: list[str]) -> list[int]:
        return self._best(values, self._index.query(self._sketch(values)))

    def _sketch(self, values: list[str]) -> MinHash:
        sketch = self._blank.copy()
        sketch.update_batch([gram.encode() for gram in bigrams(values)])
        return sketch


class Nab(ByJaccard):
    """As published: 30 bands of 4 over the whole record, gamma 200 and phi 0.1, on our blocker."""

    def __init__(self, fields: int) -> None:
        super().__init__()
        self._bands = Bands(2, 30, 4)
        self._values: dict[int, list[str]] = {}
        self._tables, tuning = Tables(), Tuning(gamma=200, phi=0.1)
        self._blocks = Blocks(self._tables, b"", 0, self._values.__getitem__, tuning)

    def add(self, number: int, values: list[str]) -> None:
        self._keep(values)
        self._values[number] = values
        self._blocks.add_to_each(band_keys(self._bands, values), number)
        self._tables.keep_in_memory()

    def query(self, values: list[str]) -> list[int]:
        self._values[-1] = values
        return self._best(values, self._blocks.collisions(band_keys(self._bands, values), -1))


class Dcc:
    """Dynamic collision counting: 20 single hashes. Those that collide most are compared."""

    COMPARED = 200

    def __init__(self, fields: int) -> None:
        self._bands = Bands(2, 20, 1)
        self._blocks: dict[int, array[int]] = defaultdict(lambda: array("i"))
        self._values: list[list[str]] = []

    def add(self, number: int, values: list[str]) -> None:
        self._values.append(values)
        for key in band_keys(self._bands, values):
            self._blocks[key].append(number)

    def query(self, values: list[str]) -> list[int]:
        blocks = [self._blocks.get(key, b"") for key in band_keys(self._bands, values)]
        counts = np.bincount(np.frombuffer(b"".join(blocks), np.int32))
        query = bigrams(values)
        candidates = highest(counts, self.COMPARED)
        return nlargest(
            TOP, candidates, key=lambda each: jaccard(query, bigrams(self._values[each]))
        )


class Sai:
    """The similarity-aware index: a new value is compared once with the others of its Soundex code.

    A number's code is its first three digits. A row scores the sum of its values' similarities.
    """

    LEAST_KEPT = 0.8

    def __init__(self, fields: int) -> None:
        self._rows: list[dict[str, array[int]]] = [{} for _ in range(fields)]
        self._coded: dict[tuple[int, str], list[str]] = defaultdict(list)
        self._similar: dict[tuple[int, str], list[tuple[str, float]]] = {}

    def add(self, number: int, values: list[str]) -> None:
        for field, value in enumerate(values):
            if value:
                self._meet(field, value)
                self._rows[field][value].append(number)

    def query(self, values: list[str]) -> list[int]:
        blocks, weights = [], []
        for field, value in enumerate(values):
            if value:
                self._meet(field, value)
                for other, similarity in self._similar[field, value]:
                    blocks.append(self._rows[field][other])
                    weights.append(similarity)
        numbers = np.frombuffer(b"".join(blocks), np.int32)
        each_weight = np.repeat(weights, list(map(len, blocks))) if blocks else None
        return highest(np.bincount(numbers, each_weight), TOP)

    def _meet(self, field: int, value: str) -> None:
        if value in self._rows[field]:
            return
        self._rows[field][value] = array("i")
        block = self._coded[field, value[:3] if value[0].isdigit() else soundex(value)]
        found = process.extract(
            value, block, scorer=JaroWinkler.similarity, score_cutoff=self.LEAST_KEPT, limit=None
        )
        self._similar[field, value] = [(value, 1.0), *((other, score) for other, score, _ in found)]
        for other, score, _ in found:
            self._similar[field, other].append((value, score))
        block.append(value)


def bigrams(values: list[str]) -> set[str]:
    return {
        f"{field}{gram}" for field, text in enumerate(values) if text for gram in grams(text, 2)
    }


def jaccard(one: set[str], other: set[str]) -> float:
    shared = len(one & other)
    return shared / (len(one) + len(other) - shared or 1)


def band_keys(bands: Bands, values: list[str]) -> list[int]:
    tagged = [(str(field), text) for field, text in enumerate(values) if text]
    return bands.keys(tagged) if tagged else []


def highest(scores: np.ndarray, count: int) -> list[int]:
    """The positions of the highest scores, of those above 0."""
    positions = np.flatnonzero(scores)
    if len(positions) > count:
        positions = positions[np.argpartition(-scores[positions], count)[:count]]
    return positions.tolist()
