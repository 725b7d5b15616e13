"""The way from one person to a relative, step by step, and what it makes them to each other."""

from typing import Final

from snaps_rt.pedigree.graph import Fostering, Graph
from snaps_rt.pedigree.relations import Blood, Tie, blood_relation, word_for
from snaps_rt.pedigree.views import Side, WeakLink

_RISES: Final = {
    **dict.fromkeys(("parent", "adoptive parent", "step-parent"), 1),
    **dict.fromkeys(("child", "adopted child", "stepchild"), -1),
}


class Way:
    """A way is made of legs. Each is one tie that is not of blood, or a climb and then a descent.

    `ups`, `downs` and `blood` are of the last leg, which sets out from the end of `turn`.
    """

    def __init__(self, graph: Graph, person: int) -> None:
        self._graph = graph
        self.person = person
        self.previous: Way | None = None
        self.turn: Way | None = None  # None while there is only one leg
        self.tie: Tie = "self"
        self.ups = 0
        self.downs = 0
        self.blood: Blood = "full"
        self.generation = 0
        self.degree: int | None = 0
        self.side: Side = "none"
        self._passed: list[WeakLink | None] = []  # holds `_weakest_passed` once it is known

    def then(self, tie: Tie, person: int) -> Way:
        way = Way(self._graph, person)
        way.previous, way.tie = self, tie
        way.generation = self.generation + _RISES.get(tie, 0)
        if self._leg_goes_on(tie):
            way.turn, way.ups, way.downs, way.blood = self.turn, self.ups, self.downs, self.blood
        elif self.previous is not None:
            way.turn = self
        way.ups += int(tie == "parent")
        way.downs += int(tie == "child")
        if tie == "child" and self.tie == "parent":
            way.blood = _blood(self._graph.parents(self.before), self._graph.parents(person))
        if way.turn is None and tie in ("parent", "child"):
            way.degree = way.ups + way.downs - int(way.ups * way.downs > 0 and way.blood == "full")
            way.side = self._side_of(person) if self.tie == "self" else self.side
        else:
            way.degree = None
        return way

    def to_partner(self, partner: int) -> Way:
        is_marriage = self._graph.union(self.person, partner).is_marriage
        return self.then("spouse" if is_marriage else "partner", partner)

    def across(self, fostering: Fostering) -> Way:
        is_adoption = fostering.care == "adoptive"
        if fostering.child == self.person:
            return self.then("adoptive parent" if is_adoption else "step-parent", fostering.parent)
        return self.then("adopted child" if is_adoption else "stepchild", fostering.child)

    @property
    def before(self) -> int:
        return 0 if self.previous is None else self.previous.person

    def relation(self) -> str:
        sex = self._graph.particulars(self.person).sex
        if self.ups or self.downs:
            words = blood_relation(self.ups, self.downs, self.blood, sex)
        else:
            words = word_for(self.tie, sex)
        return words if self.turn is None else f"{self.turn.relation()}'s {words}"

    def weakest_link(self) -> WeakLink | None:
        """As far as the bulk of the relative's certificates, which are what is shown of them."""
        if self.previous is None:
            return None
        return self._weakest_on_to(0)

    def death_link(self) -> WeakLink | None:
        return self._graph.weakest_link(self.person, self.before, self.person)

    def _weakest_passed(self) -> WeakLink | None:
        previous = self.previous
        if previous is None:
            return None
        if not self._passed:
            self._passed.append(previous._weakest_on_to(self.person))
        return self._passed[0]

    def _weakest_on_to(self, following: int) -> WeakLink | None:
        passed = self._weakest_passed()
        if passed and passed.probability <= self._graph.particulars(self.person).cohesion:
            return passed
        link = self._graph.weakest_link(self.person, self.before, following)
        return link if link and not (passed and passed.probability <= link.probability) else passed

    def _leg_goes_on(self, tie: Tie) -> bool:
        return (self.tie == "parent" and tie == "parent") or (
            self.tie in ("parent", "child") and tie == "child"
        )

    def _side_of(self, relative: int) -> Side:
        father, mother = self._graph.parents(self.person)
        return "paternal" if relative == father else "maternal" if relative == mother else "none"


def _blood(ones: tuple[int, int], others: tuple[int, int]) -> Blood:
    if ones == others:
        return "full"
    return "half" if 0 not in ones and 0 not in others else "unsure"
