"""One person's pedigree, taken from a graph by breadth, so that intermarriage costs nothing."""

from typing import Final

from msgspec.structs import asdict

from snaps_rt.errors import InvalidInputError
from snaps_rt.pedigree.anachronisms import anachronism
from snaps_rt.pedigree.blood import BloodWalk, are_related
from snaps_rt.pedigree.conditions import Condition, count_affected
from snaps_rt.pedigree.graph import Graph
from snaps_rt.pedigree.households import Households, twin_groups
from snaps_rt.pedigree.views import Pedigree, Relative, Scope
from snaps_rt.pedigree.way import Way

MAX_PEOPLE: Final = 2_000
MAX_GENERATIONS: Final = 12
MAX_DEGREE: Final = 12
USUAL_GENERATIONS: Final = 2


def extract(graph: Graph, person: int, scope: Scope, condition: str | None = None) -> Pedigree:
    """An empty scope is the usual two generations."""
    scope = checked(scope)
    sought = None if condition is None else Condition(condition)
    gathering = _Gathering(graph, scope)
    gathering.gather(person)
    members = gathering.members
    households = Households(graph, members.__contains__)
    headed = {id(family): family for member in members for family in households.headed_by(member)}
    families = list(headed.values())
    for family in families:
        family.related = len(family.partners) == 2 and are_related(graph, *family.partners)
    twins = twin_groups(graph, families)
    people = [_relative(graph, way, households, twins) for way in members.values()]
    impossible = {relative.person for relative in people if relative.impossible}
    for family in families:
        family.doubtful = [
            child for child in family.children if child in family.doubtful or child in impossible
        ]
    generations = scope.generations or max(abs(relative.generation) for relative in people)
    pedigree = Pedigree(person, generations, people, families, gathering.truncated, scope)
    if sought is not None:
        for relative in people:
            relative.affected = sought.affects(relative)
        pedigree.condition, pedigree.affected = sought.label, count_affected(people)
    return pedigree


def checked(scope: Scope) -> Scope:
    if scope.generations is not None and scope.degree is not None:
        raise InvalidInputError("give either `generations` or `degree`, not both")
    if scope.generations is not None and not 1 <= scope.generations <= MAX_GENERATIONS:
        raise InvalidInputError(f"`generations` must be from 1 to {MAX_GENERATIONS}")
    if scope.degree is not None and not 1 <= scope.degree <= MAX_DEGREE:
        raise InvalidInputError(f"`degree` must be from 1 to {MAX_DEGREE}")
    return scope if scope.generations or scope.degree else Scope(USUAL_GENERATIONS)


def _relative(graph: Graph, way: Way, households: Households, twins: dict[int, int]) -> Relative:
    father, mother = households.parents(way.person)
    person = graph.particulars(way.person)
    anachronisms = [
        anachronism(person, graph.particulars(parent), role)
        for role, parent in (("mother", mother), ("father", father))
        if parent
    ]
    return Relative(
        **asdict(person),
        relation=way.relation(),
        generation=way.generation,
        father=father or None,
        mother=mother or None,
        side=way.side,
        degree=way.degree,
        weakest_link=way.weakest_link(),
        death_link=way.death_link(),
        impossible=next(filter(None, anachronisms), None),
        twin_group=twins.get(way.person),
    )


class _Gathering:
    """Someone related in two ways is given by the nearer tie of blood."""

    def __init__(self, graph: Graph, scope: Scope) -> None:
        self._graph = graph
        self._generations = scope.generations or 0
        self._degree = scope.degree or 0
        self.members: dict[int, Way] = {}
        self.truncated = False

    def gather(self, person: int) -> None:
        for way in BloodWalk(self._graph, self._is_in_scope, self._may_descend).ways_from(person):
            self._admit(way)
            if self.truncated:
                return
        blood = list(self.members.values())
        for way in blood:
            for fostering in self._graph.fosterings(way.person):
                self._admit(way.across(fostering))
        for way in blood:
            if self._shows_every_partner(way):
                for partner in self._graph.partners(way.person):
                    if partner not in self.members:
                        self._admit(way.to_partner(partner))
        for way in blood:
            if way.downs:
                self._admit_other_parent(way)

    def _is_in_scope(self, way: Way) -> bool:
        if self._degree:
            return (way.degree or 0) <= self._degree
        return way.ups <= self._generations

    def _may_descend(self, way: Way) -> bool:
        if self._degree:
            return not way.downs or (way.degree or 0) < self._degree
        return way.downs < self._generations if not way.ups else way.ups == 1 and not way.downs

    def _shows_every_partner(self, way: Way) -> bool:
        """By degree, other people's childless marriages would only crowd the drawing."""
        if self._degree:
            return way.degree == 0
        return not way.ups or (way.ups == 1 and not way.downs)

    def _admit_other_parent(self, child: Way) -> None:
        known = self.members[child.before]
        for parent in self._graph.parents(child.person):
            if parent and parent not in self.members:
                if parent in self._graph.partners(known.person):
                    self._admit(known.to_partner(parent))
                else:  # no certificate names the two parents together
                    self._admit(child.then("parent", parent))

    def _admit(self, way: Way) -> None:
        if way.person in self.members:
            return
        if len(self.members) == MAX_PEOPLE:
            self.truncated = True
        else:
            self.members[way.person] = way
