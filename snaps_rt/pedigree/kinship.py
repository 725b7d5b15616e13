"""How two people are related: by blood if they are, and else by the fewest ties of any kind."""

from itertools import pairwise
from typing import Final

from msgspec import Struct
from msgspec.structs import asdict

from snaps_rt.pedigree.blood import BloodWalk, lineage
from snaps_rt.pedigree.extract import MAX_GENERATIONS
from snaps_rt.pedigree.graph import Graph
from snaps_rt.pedigree.relations import word_for
from snaps_rt.pedigree.views import Particulars, Side, WeakLink
from snaps_rt.pedigree.way import Way

MAX_VISITED: Final = 4_000  # people, in looking for a tie that is not of blood
MAX_STEPS: Final = 24


class Step(Particulars, kw_only=True):
    tie: str  # to the person before, such as "mother" or "husband"


class Kinship(Struct):
    people: tuple[Particulars, Particulars]
    relation: str | None = None  # what the second is to the first; None if no way was found
    degree: int | None = None  # None unless they are related by blood
    side: Side = "none"
    weakest_link: WeakLink | None = None
    path: list[Step] = []  # from the first to the second
    truncated: bool = False  # the search was given up, so there may yet be a distant tie

    @property
    def ids(self) -> list[int]:
        """Of everyone shown."""
        return list(dict.fromkeys(one.person for one in (*self.people, *self.path)))


def kinship(graph: Graph, one: int, other: int) -> Kinship:
    people = graph.particulars(one), graph.particulars(other)
    search = _Search(graph, one, other)
    way = _by_blood(graph, one, other) or search.shortest()
    if way is None:
        return Kinship(people, truncated=search.gave_up)
    return Kinship(
        people, way.relation(), way.degree, way.side, way.weakest_link(), _steps(graph, way)
    )


def _by_blood(graph: Graph, one: int, other: int) -> Way | None:
    """Only the other's ancestors can lie on the way down, so no other cousins are walked."""
    line = lineage(graph, other, MAX_GENERATIONS)
    walk = BloodWalk(
        graph,
        wanted=lambda way: way.person in line if way.downs else way.ups <= MAX_GENERATIONS,
        may_descend=lambda way: way.person in line,
    )
    return next((way for way in walk.ways_from(one) if way.person == other), None)


def _steps(graph: Graph, last: Way) -> list[Step]:
    steps: list[Step] = []
    way: Way | None = last
    while way is not None:
        person = graph.particulars(way.person)
        steps.insert(0, Step(**asdict(person), tie=word_for(way.tie, person.sex)))
        way = way.previous
    return steps


class _Search:
    """By breadth from both ends, always widening the narrower."""

    def __init__(self, graph: Graph, one: int, other: int) -> None:
        self._graph = graph
        self._came_from = ({one: 0}, {other: 0})
        self._frontiers = [[one], [other]]
        self.gave_up = False

    def shortest(self) -> Way | None:
        for _ in range(MAX_STEPS):
            end = int(len(self._frontiers[1]) < len(self._frontiers[0]))
            if meeting := self._widen(end):
                return self._way([*reversed(self._trail(0, meeting)), *self._trail(1, meeting)[1:]])
            if self.gave_up or not self._frontiers[end]:
                return None
        self.gave_up = True
        return None

    def _widen(self, end: int) -> int:
        """The person at whom the two searches meet, or 0."""
        mine, theirs = self._came_from[end], self._came_from[1 - end]
        frontier, self._frontiers[end] = self._frontiers[end], []
        for person in frontier:
            if len(mine) + len(theirs) > MAX_VISITED:
                self.gave_up = True
                break
            for neighbour in self._neighbours(person):
                if neighbour and neighbour not in mine:
                    mine[neighbour] = person
                    if neighbour in theirs:
                        return neighbour
                    self._frontiers[end].append(neighbour)
        return 0

    def _neighbours(self, person: int) -> list[int]:
        graph = self._graph
        fostered = [one for each in graph.fosterings(person) for one in (each.parent, each.child)]
        return [*graph.parents(person), *graph.children(person), *graph.partners(person), *fostered]

    def _trail(self, end: int, person: int) -> list[int]:
        trail = [person]
        while before := self._came_from[end][trail[-1]]:
            trail.append(before)
        return trail

    def _way(self, people: list[int]) -> Way:
        graph = self._graph
        way = Way(graph, people[0])
        for person, following in pairwise(people):
            fosterings = [one for one in graph.fosterings(person) if following in one[:2]]
            if following in graph.parents(person):
                way = way.then("parent", following)
            elif person in graph.parents(following):
                way = way.then("child", following)
            else:
                way = way.across(fosterings[0]) if fosterings else way.to_partner(following)
        return way
