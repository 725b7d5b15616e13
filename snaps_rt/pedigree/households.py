"""Couples and lone parents, each with the children born to them or brought up by them."""

from collections.abc import Callable

from snaps_rt.pedigree.blood import eldest_first
from snaps_rt.pedigree.graph import Graph
from snaps_rt.pedigree.views import DOUBTFUL_BELOW, Family


class Households:
    """Only people who are `included` appear. A family is the same object whoever asks for it."""

    def __init__(self, graph: Graph, included: Callable[[int], bool]) -> None:
        self._graph = graph
        self._included = included
        self._families: dict[frozenset[int], Family] = {}
        self._headed: dict[int, list[Family]] = {}

    def headed_by(self, person: int) -> list[Family]:
        if person not in self._headed:
            self._headed[person] = self._gather(person)
        return self._headed[person]

    def childhood_of(self, person: int) -> list[Family]:
        """The family of their birth, and any that took them in. Other children may be left out."""
        parents = [parent for parent in self.parents(person) if parent]
        carers = [one.parent for one in self._graph.fosterings(person) if one.child == person]
        if not carers:  # nearly everyone, and it spares reading their siblings
            doubtful = [person] if self._is_doubtful(person, parents) else []
            return [Family(parents, None, [person], doubtful=doubtful)] if parents else []
        found = {
            id(family): family
            for head in parents + carers
            if self._included(head)
            for family in self.headed_by(head)
            if person in family.children + family.adopted + family.stepchildren
        }
        return list(found.values())

    def parents(self, person: int) -> tuple[int, int]:
        father, mother = self._graph.parents(person)
        return (
            father if father and self._included(father) else 0,
            mother if mother and self._included(mother) else 0,
        )

    def _gather(self, person: int) -> list[Family]:
        drafts = {
            frozenset((person, partner)): Family([person, partner], None, [])
            for partner in self._graph.partners(person)
            if self._included(partner)
        }

        def draft(partners: list[int]) -> Family:
            family = drafts.setdefault(frozenset(partners), Family(partners, None, []))
            if not family.children:
                family.partners = partners
            return family

        children = [child for child in self._graph.children(person) if self._included(child)]
        for child in eldest_first(self._graph, children):
            draft([parent for parent in self.parents(child) if parent]).children.append(child)
        for parent, child, care in self._graph.fosterings(person):
            if parent == person and self._included(child):
                family = draft(self._carers(person, child, care))
                (family.adopted if care == "adoptive" else family.stepchildren).append(child)
        for key, family in drafts.items():
            if key not in self._families:
                self._families[key] = self._completed(family)
        return [self._families[key] for key in drafts]

    def _carers(self, person: int, child: int, care: str) -> list[int]:
        """A couple if both took the child in. A mother's husband heads a family of his own."""
        carers = [
            one.parent
            for one in self._graph.fosterings(child)
            if one.child == child and one.care == care and self._included(one.parent)
        ]
        is_couple = len(carers) == 2 and carers[1] in self._graph.partners(carers[0])
        return carers if is_couple else [person]

    def _completed(self, family: Family) -> Family:
        graph, partners = self._graph, family.partners
        if len(partners) == 2:
            if not family.children:
                partners.sort(key=lambda one: (graph.particulars(one).sex != "M", one))
            family.marriage = graph.union(partners[0], partners[1]).wedding
        family.doubtful = [child for child in family.children if self._is_doubtful(child, partners)]
        return family

    def _is_doubtful(self, child: int, parents: list[int]) -> bool:
        return any(
            self._hangs_loose(child, one) or self._hangs_loose(one, child) for one in parents
        )

    def _hangs_loose(self, person: int, relative: int) -> bool:
        """Only a doubtful link joins the certificates that name the relative to the rest."""
        if self._graph.cohesion(person) >= DOUBTFUL_BELOW:
            return False
        link = self._graph.weakest_link(person, relative, 0)
        return link is not None and link.is_doubtful


def twin_groups(graph: Graph, families: list[Family]) -> dict[int, int]:
    """Each twin, to the first of their set. Twins may be born either side of midnight."""
    groups: dict[int, int] = {}
    for family in families:
        elder, elders_day = 0, 0
        for child in family.children:
            day, is_exact = graph.birthday(child)
            if is_exact:
                if elder and day - elders_day <= 1:
                    groups[child] = groups.setdefault(elder, elder)
                elder, elders_day = child, day
    return groups
