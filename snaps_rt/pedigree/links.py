"""The weakest of the links that hold one person's certificates together."""

from heapq import heappop, heappush

from snaps_rt.linking.evidence import probability
from snaps_rt.linking.link import Link
from snaps_rt.linking.people import People
from snaps_rt.linking.person import Person


def probability_of(link: Link) -> float:
    return round(probability(link.score), 4)


def cohesion(person: Person) -> float:
    weakest: Link | None = None
    for link in person.links:
        if weakest is None or link.score < weakest.score:
            weakest = link
    return 1.0 if weakest is None else probability_of(weakest)


class LinkTree:
    """A relative is often named on several certificates, and the strongest way counts."""

    def __init__(self, people: People, person: Person) -> None:
        self._links = person.links
        self._size = len(person.mentions)
        births = person.profile.births
        self._casting_vote = births[0].number if births else person.id
        self._touching: dict[int, list[int]] = {}  # mention -> positions in `_links`
        for position, link in enumerate(person.links):
            self._touching.setdefault(link.left, []).append(position)
            self._touching.setdefault(link.right, []).append(position)
        self._naming: dict[int, list[int]] = {}  # relative -> the mentions that stand beside them
        for mention in person.mentions:
            for number in (mention.father, mention.mother, mention.child, *mention.partners):
                if number:
                    self.tie(people.owner(number), mention.number)
        self._naming[person.id] = [mention.number for mention in person.profile.deaths]

    def tie(self, relative: int, mention: int) -> None:
        self._naming.setdefault(relative, []).append(mention)

    def weakest(self, one: int, other: int) -> Link | None:
        """As `Graph.weakest_link`. It spreads along the strongest links first, until it arrives."""
        starts = self._naming.get(one or other)
        goals = self._naming.get(other, []) if one and other else None
        if not starts or goals == []:
            return None
        reached: set[int] = set()
        frontier: list[tuple[int, int]] = []
        for number in starts:
            self._reach(number, reached, frontier)
        weakest: Link | None = None
        while frontier and not self._has_arrived(reached, goals):
            link = self._links[heappop(frontier)[1]]
            number = link.right if link.left in reached else link.left
            if number not in reached:
                self._reach(number, reached, frontier)
                if weakest is None or link.score < weakest.score:
                    weakest = link
        return weakest

    def _reach(self, number: int, reached: set[int], frontier: list[tuple[int, int]]) -> None:
        reached.add(number)
        for position in self._touching.get(number, []):
            link = self._links[position]
            if link.left not in reached or link.right not in reached:
                heappush(frontier, (-link.score, position))

    def _has_arrived(self, reached: set[int], goals: list[int] | None) -> bool:
        if goals is None:
            return 2 * len(reached) + int(self._casting_vote in reached) > self._size
        return not reached.isdisjoint(goals)
