"""One pool of public names, handed out in a secret order."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from functools import cache
from random import Random
from typing import Final

from snaps_rt.anonymise.neighbours import Neighbours, Relation, relation

SHORTEST_HEAD: Final = 5  # letters: the linker mends fewer slips in a shorter name

PublicCluster = dict[Relation, list[str]]  # the names like one name, by their tie to it


class Pool:
    def __init__(self, names: Iterable[str], random: Random) -> None:
        self.names = list(names)
        random.shuffle(self.names)
        self._neighbours = Neighbours()
        self._unused: defaultdict[str, deque[str]] = defaultdict(deque)
        for name in self.names:
            self._neighbours.add(name)
            if len(name) >= SHORTEST_HEAD:
                self._unused[""].append(name)
                self._unused[name[0]].append(name)
        self.cluster_of = cache(self._cluster_of)

    def draw(self, initial: str) -> Iterator[str]:
        """Each name is offered once, unless it is put back. An empty initial stands for any."""
        unused = self._unused[initial]
        while unused:
            yield unused.popleft()

    def put_back(self, names: Iterable[str], initial: str) -> None:
        self._unused[initial].extend(names)

    def _cluster_of(self, name: str) -> PublicCluster:
        found: PublicCluster = {}
        for other in self._neighbours.alike(name):
            found.setdefault(relation(other, name), []).append(other)
        return found
