"""Blood relatives, nearest first. Nobody is visited more than twice, however they intermarried."""

from collections.abc import Callable, Iterator
from typing import Final

from snaps_rt.pedigree.graph import Graph
from snaps_rt.pedigree.way import Way

RELATED_WITHIN: Final = 3  # generations: second cousins, as clinics define consanguinity


class BloodWalk:
    """It climbs to ancestors and descends from each, and never climbs again after descending.

    `may_descend` spares reading the children of someone whose children cannot be wanted.
    """

    def __init__(
        self, graph: Graph, wanted: Callable[[Way], bool], may_descend: Callable[[Way], bool]
    ) -> None:
        self._graph = graph
        self._wanted = wanted
        self._may_descend = may_descend
        self._climbed: dict[int, Way] = {}
        self._descended: dict[int, Way] = {}
        self._by_degree: list[list[Way]] = []

    def ways_from(self, person: int) -> Iterator[Way]:
        """One for each relative: the nearest, with the sides of all that are as near."""
        self._offer(Way(self._graph, person))
        given: set[int] = set()
        # Both lists grow as they are read: a full sibling is no farther than a parent.
        for ways in self._by_degree:
            for way in ways:
                if way is self._best(way)[way.person]:
                    if way.person not in given:
                        given.add(way.person)
                        yield way
                    self._go_on(way)

    def _go_on(self, way: Way) -> None:
        if not way.downs:
            for parent in self._graph.parents(way.person):
                if parent:
                    self._offer(way.then("parent", parent))
        if self._may_descend(way):
            for child in eldest_first(self._graph, self._graph.children(way.person)):
                if child != way.before:
                    self._offer(way.then("child", child))

    def _offer(self, way: Way) -> None:
        if not self._wanted(way):
            return
        degree, best = way.degree or 0, self._best(way)
        rival = best.get(way.person) or self._nearer_ancestor(way)
        if rival is None or degree < (rival.degree or 0):
            best[way.person] = way
            while len(self._by_degree) <= degree:
                self._by_degree.append([])
            self._by_degree[degree].append(way)
        elif degree == rival.degree and way.side not in (rival.side, "none"):
            rival.side = "both"

    def _best(self, way: Way) -> dict[int, Way]:
        return self._descended if way.downs else self._climbed

    def _nearer_ancestor(self, way: Way) -> Way | None:
        return self._climbed.get(way.person) if way.downs else None


def eldest_first(graph: Graph, people: list[int]) -> list[int]:
    """The undated come last."""
    if len(people) < 2:
        return people
    days = {person: graph.birthday(person).day for person in people}
    return sorted(people, key=lambda person: (not days[person], days[person], abs(person)))


def are_related(graph: Graph, one: int, other: int) -> bool:
    ones, others = graph.parents(one), graph.parents(other)
    if not (any(ones) and any(others)):  # most couples, and it spares reading any ancestors
        return one in others or other in ones
    return not lineage(graph, one, RELATED_WITHIN).isdisjoint(lineage(graph, other, RELATED_WITHIN))


def lineage(graph: Graph, person: int, generations: int) -> set[int]:
    """The person and their ancestors."""
    found, elders = {person}, {person}
    for _ in range(generations):
        elders = {parent for elder in elders for parent in graph.parents(elder) if parent} - found
        found |= elders
    return found
