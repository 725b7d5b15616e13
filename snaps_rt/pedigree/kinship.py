"""How two people are related: by blood if they are, and else by the fewest ties of any kind."""

from itertools import pairwise
from typing import Final

from msgspec import Struct
from msgspec.structs import asdict

from snaps_rt.pedigree.anachronisms import anachronism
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
    impossible: str | None = None  # what the years say of the child in that tie, if it cannot be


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
    search = _Search(graph)
    way = _by_blood(graph, one, other) or search.shortest(one, other)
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
        tie = word_for(way.tie, person.sex)
        steps.insert(0, Step(**asdict(person), tie=tie, impossible=_anachronism(graph, way)))
        way = way.previous
    return steps


def _anachronism(graph: Graph, way: Way) -> str | None:
    if way.tie not in ("parent", "child"):
        return None
    child, parent = (way.person, way.before) if way.tie == "child" else (way.before, way.person)
    role = "father" if parent == graph.parents(child)[0] else "mother"
    return anachronism(graph.particulars(child), graph.particulars(parent), role)


class _Search:
    """By breadth from both ends, always widening the narrower.

    Most of those reached are never gone on from, so children are taken on their parent's word, and
    only the ones on the path are read. If one of those is another's child, the search is repeated.
    """

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._checked: set[int] = set()  # those whose word is no longer taken
        self.gave_up = False

    def shortest(self, one: int, other: int) -> Way | None:
        while path := self._path(one, other):
            untied = [pair for pair in pairwise(path) if not self._are_tied(*pair)]
            if not untied:
                return self._way(path)
            self._checked.update(*untied)
        return None

    def _path(self, one: int, other: int) -> list[int]:
        self._came_from = ({one: 0}, {other: 0})
        self._frontiers = [[one], [other]]
        for _ in range(MAX_STEPS):
            end = int(len(self._frontiers[1]) < len(self._frontiers[0]))
            if meeting := self._widen(end):
                return [*reversed(self._trail(0, meeting)), *self._trail(1, meeting)[1:]]
            if self.gave_up or not self._frontiers[end]:
                return []
        self.gave_up = True
        return []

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
        children = graph.children if person in self._checked else graph.named_children
        return [*graph.parents(person), *children(person), *self._others(person)]

    def _others(self, person: int) -> list[int]:
        graph = self._graph
        fostered = [one for each in graph.fosterings(person) for one in (each.parent, each.child)]
        return graph.partners(person) + fostered

    def _are_tied(self, one: int, other: int) -> bool:
        return any(
            second in (*self._graph.parents(first), *self._others(first))
            for first, second in ((one, other), (other, one))
        )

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
