"""Who goes into a CanRisk file: one connected family, within CanRisk's limits."""

from collections import defaultdict
from typing import Final

from snaps_rt.pedigree.formats import notes
from snaps_rt.pedigree.views import Pedigree, Relative, Sex

MAX_PEOPLE: Final = 275
MAX_SIBLINGS: Final = 20

Parents = tuple[int, int]  # father and mother; 0 for one who is not in the file


class CanRiskFamily:
    """`parents` holds everyone chosen, the nearest first."""

    def __init__(self, pedigree: Pedigree, sexes: dict[int, Sex]) -> None:
        self._people = {relative.person: relative for relative in pedigree.people}
        self._target = pedigree.person
        sexless = [person for person in self._people if sexes[person] is None]
        surplus = self._surplus_siblings(set(sexless))
        self._barred = {*sexless, *surplus}
        blood = [one.person for one in pedigree.people if one.degree is not None]
        eligible = self._joined(blood)
        self.parents = self._nearest([person for person in blood if person in eligible])
        unjoined = [one for one in self._people if one not in eligible and one not in self._barred]
        self.notes = [
            *notes.about(sexless, "Left out, as their sex is unknown"),
            *notes.about(surplus, f"Left out, as at most {MAX_SIBLINGS} siblings are allowed"),
            *notes.about(unjoined, "Left out, as no line of descent joins them to the family"),
            *notes.about(
                (person for person in eligible if person not in self.parents),
                f"Left out, as the farthest when at most {MAX_PEOPLE} people are allowed",
            ),
        ]

    def _nearest(self, blood: list[int]) -> dict[int, Parents]:
        count = min(len(blood), MAX_PEOPLE)
        while True:
            chosen = self._joined(blood[:count])
            if len(chosen) + len(lone_parents(chosen)) <= MAX_PEOPLE:
                return chosen
            count -= 1

    def _joined(self, blood: list[int]) -> dict[int, Parents]:
        """These people and their parents, as far as descent joins them to the target."""
        allowed = {person for person in blood if person not in self._barred}
        allowed |= {parent for person in allowed for parent in self._parents(person) if parent}
        parents = {person: self._parents(person, allowed) for person in allowed}
        joined = _component(parents, self._target)
        return {person: parents[person] for person in self._people if person in joined}

    def _parents(self, person: int, among: set[int] | None = None) -> Parents:
        relative = self._people[person]
        father, mother = (
            one if one and one not in self._barred and (among is None or one in among) else 0
            for one in (relative.father, relative.mother)
        )
        return father, mother

    def _surplus_siblings(self, absent: set[int]) -> list[int]:
        """Those who tell a risk model least: undiagnosed, childless, and shortest-lived."""
        broods: dict[tuple[int | None, int | None], list[Relative]] = defaultdict(list)
        for relative in self._people.values():
            if (relative.father or relative.mother) and relative.person not in absent:
                broods[relative.father, relative.mother].append(relative)
        parents = {parent for couple in broods for parent in couple}

        def worth(one: Relative) -> tuple[bool, bool, bool, int]:
            is_of_the_line = one.degree == one.generation
            return is_of_the_line, bool(one.diagnoses), one.person in parents, one.age_at_death or 0

        ranked = (sorted(brood, key=worth, reverse=True) for brood in broods.values())
        return [relative.person for brood in ranked for relative in brood[MAX_SIBLINGS:]]


def lone_parents(parents: dict[int, Parents]) -> list[Parents]:
    """Each needs a partner invented, since CanRisk takes both parents or neither."""
    return [couple for couple in dict.fromkeys(parents.values()) if couple.count(0) == 1]


def _component(parents: dict[int, Parents], start: int) -> set[int]:
    neighbours: dict[int, list[int]] = defaultdict(list)
    for child, couple in parents.items():
        for parent in filter(None, couple):
            neighbours[child].append(parent)
            neighbours[parent].append(child)
    found, waiting = {start}, [start]
    while waiting:
        fresh = set(neighbours[waiting.pop()]) - found
        found |= fresh
        waiting += fresh
    return found
