"""The dependency graph that every baseline starts from: pairs of mentions with like names.

Mentions are taken as our own reading left them, so the baselines have its repair of values too.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import JaroWinkler
from rapidfuzz.process import cdist
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from snaps_rt.engine.collection import Collection
from snaps_rt.linking.dating import YEAR
from snaps_rt.linking.mention import Mention
from snaps_rt.linking.paper import (
    ATOMIC_THRESHOLD,
    atomic_similarity,
    disambiguation_similarity,
)

ERA_GAP = 20 * YEAR  # between the likeliest birth days of a pair
RELATIONS = ("father", "mother", "partner")

Numbers = NDArray[np.int64]
Shares = NDArray[np.float64]


class Graph:
    """Arrays of mentions are by number, 0 being nobody. Pair i is `left[i]` and `right[i]`."""

    def __init__(self, collection: Collection) -> None:
        self.collection = collection
        self.mentions = {m.number: m for person in collection.persons() for m in person.mentions}
        self.size = max(self.mentions) + 1
        self._names = sorted({0, *self.column("forename"), *self.column("surname")})
        self._likeness = self._name_likeness()
        self.relatives = {relation: self.column(relation) for relation in RELATIONS}
        self.left, self.right = np.concatenate(list(self._pairs()), axis=1)

    def column(self, field: str) -> Numbers:
        values = np.zeros(self.size, np.int64)
        values[list(self.mentions)] = [_value(each, field) for each in self.mentions.values()]
        return values

    def likeness(self, field: str, left: Numbers, right: Numbers) -> Shares:
        """Jaro-Winkler of a name; NaN where either is unknown."""
        rows = np.searchsorted(self._names, self.column(field))
        return self._likeness[rows[left], rows[right]].astype(np.float64)

    def agreement(self, field: str, left: Numbers, right: Numbers) -> Shares:
        """1 or 0; NaN where either is unknown."""
        values = self.column(field)
        return np.where(values[left] * values[right], values[left] == values[right], np.nan)

    def atomic(self, left: Numbers, right: Numbers) -> Shares:
        """Equation 1. Names below t_a count as 0."""
        must, core = (
            np.where(likeness < ATOMIC_THRESHOLD, 0, likeness)
            for likeness in (self.likeness(name, left, right) for name in ("forename", "surname"))
        )
        extra = mean_of_known([self.agreement(field, left, right) for field in ("home", "trade")])
        columns = (np.where(np.isnan(each), None, each).tolist() for each in (must, core, extra))
        return np.fromiter(map(cache(atomic_similarity), *columns, strict=True), np.float64)

    def disambiguation(self) -> Shares:
        """Equation 2, for each pair, from how many mentions have its names and home."""
        values = np.stack([self.column(field) for field in ("forename", "surname", "home")], axis=1)
        _, group, counts = np.unique(values, axis=0, return_inverse=True, return_counts=True)
        equation = cache(lambda one, other: disambiguation_similarity(one, other, self.size))
        frequencies = (counts[group[side]].tolist() for side in (self.left, self.right))
        return np.fromiter(map(equation, *frequencies, strict=True), np.float64)

    def relative_pairs(self) -> Iterator[tuple[Numbers, Numbers]]:
        """Each pair's two fathers, then mothers, then partners."""
        return ((each[self.left], each[self.right]) for each in self.relatives.values())

    def _name_likeness(self) -> NDArray[np.float32]:
        word = self.collection.vocabulary.names.word
        texts = [word(int(code)).text if code else "" for code in self._names]
        likeness = cdist(texts, texts, scorer=JaroWinkler.similarity, dtype=np.float32)
        likeness[0, :] = likeness[:, 0] = np.nan
        return likeness

    def _pairs(self) -> Iterator[Numbers]:
        """Both names reach t_a, and neither sex nor era rules the pair out."""
        forename, surname = (
            np.searchsorted(self._names, self.column(name)) for name in ("forename", "surname")
        )
        sex, era, certificate = map(self.column, ("sex", "era", "certificate"))
        namesakes = defaultdict(list)
        for number in self.mentions:
            namesakes[forename[number], surname[number]].append(number)
        alike = self._likeness >= ATOMIC_THRESHOLD
        for (first, last), numbers in namesakes.items():
            others = np.flatnonzero(alike[first][forename] & alike[last][surname])
            left, right = pairs = np.reshape(np.meshgrid(numbers, others), (2, -1))
            near = (abs(era[left] - era[right]) <= ERA_GAP) | (era[left] * era[right] == 0)
            one_sex = (sex[left] == sex[right]) | (sex[left] * sex[right] == 0)
            apart = certificate[left] != certificate[right]
            yield pairs[:, (left < right) & near & one_sex & apart]


def components(left: Numbers, right: Numbers, size: int) -> Numbers:
    """The connected component of each number below `size`."""
    edges = coo_array((np.ones(len(left)), (left, right)), shape=(size, size))
    return connected_components(edges, directed=False)[1]


def mean_of_known(columns: list[Shares]) -> Shares:
    with np.errstate(invalid="ignore"):
        return np.nansum(columns, axis=0) / np.isfinite(columns).sum(axis=0)


def _value(mention: Mention, field: str) -> int:
    if field == "partner":
        return mention.partners[0] if mention.partners else 0
    return int(getattr(mention, field))
