"""Whether links are right as often as their probabilities say."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from benchmarks.common.true_persons import true_persons
from snaps_rt.engine.collection import Collection
from snaps_rt.evaluate import Truth
from snaps_rt.linking.evidence import probability

EDGES = (0, 0.7, 0.8, 0.85, 0.95, 0.99, 0.999, 1)


class Bin(NamedTuple):
    span: str
    links: int
    stated: float  # the mean probability
    right: float


def calibration(truth: Truth, collection: Collection) -> list[Bin]:
    """Empty bins are left out."""
    members: list[list[tuple[float, bool]]] = [[] for _ in EDGES[1:]]
    for stated, right in _links(truth, collection):
        members[bisect_right(EDGES[1:-1], stated)].append((stated, right))
    return [
        Bin(f"{low} to {high}", len(links), *map(fmean, zip(*links, strict=True)))
        for (low, high), links in zip(pairwise(EDGES), members, strict=True)
        if links
    ]


def _links(truth: Truth, collection: Collection) -> Iterator[tuple[float, bool]]:
    who = true_persons(truth, collection)
    for person in collection.persons():
        for link in person.links:
            if link.left in who and link.right in who:
                yield probability(link.score), who[link.left] == who[link.right]
