"""A store's graph with a case laid over it. The store's own is not changed."""

from collections.abc import Callable
from typing import Final

from snaps_rt.pedigree.cases.amending import (
    amended,
    doubts,
    impossibilities,
    likeliest_day,
    stranger,
)
from snaps_rt.pedigree.cases.schema import Case, CasePerson
from snaps_rt.pedigree.graph import Birthday, Fostering, Graph, Union
from snaps_rt.pedigree.views import Particulars, WeakLink

MAX_ANCESTORS: Final = 5_000  # looked through for a loop

Today = Callable[[int], int]  # from an id once issued to today's; 0 if the person is withdrawn


class CaseGraph:
    """A `Graph`. The links may have changed since the case was written, so nothing here raises.

    What cannot be so is listed in `faults`, and a tie that cannot be is left out.
    `remarks` are for what is possible, but perhaps not meant.
    """

    def __init__(self, stored: Graph, case: Case, today: Today) -> None:
        self.faults: list[str] = []
        self.remarks: list[str] = []
        self._stored = stored
        self._ids = {each: each if each < 0 else today(each) for each in case.named()}
        self._particulars: dict[int, Particulars] = {}
        self._birthdays: dict[int, Birthday] = {}
        self._parents: dict[int, tuple[int, int]] = {}
        self._marriages: set[frozenset[int]] = set()
        self._partners: dict[int, list[int]] = {}
        self._adoptions: list[Fostering] = []
        self._by_hand: set[frozenset[int]] = set()
        for named in (each for each, person in self._ids.items() if not person):
            self.faults.append(f"every certificate of person {named} has been withdrawn")
        if not self._ids[case.proband]:
            self.faults.append(f"the case needs another proband than person {case.proband}")
        entries = [(self._ids[each.person], each) for each in case.people if self._ids[each.person]]
        # Ties are cut before any is made, so that the order of the entries cannot make a loop.
        for step in (self._describe, self._disown, self._tie):
            for person, entry in entries:
                step(person, entry)
        for child in list(self._parents):
            if all(parents := self.parents(child)):
                self._couple(*parents)

    def particulars(self, person: int) -> Particulars:
        if person in self._particulars:
            return self._particulars[person]
        return stranger(person) if person < 0 else self._stored.particulars(person)

    def birthday(self, person: int) -> Birthday:
        if person in self._birthdays:
            return self._birthdays[person]
        return likeliest_day(None) if person < 0 else self._stored.birthday(person)

    def parents(self, person: int) -> tuple[int, int]:
        if person in self._parents:
            return self._parents[person]
        return (0, 0) if person < 0 else self._stored.parents(person)

    def children(self, person: int) -> list[int]:
        stored = [] if person < 0 else self._stored.children(person)
        kept = [child for child in stored if child not in self._parents]
        return kept + [child for child, parents in self._parents.items() if person in parents]

    def named_children(self, person: int) -> list[int]:
        return self.children(person)

    def partners(self, person: int) -> list[int]:
        stored = [] if person < 0 else self._stored.partners(person)
        return list(dict.fromkeys(stored + self._partners.get(person, [])))

    def union(self, one: int, other: int) -> Union:
        stored = self._stored.union(one, other) if min(one, other) > 0 else Union(False, None)
        is_marriage = stored.is_marriage or frozenset((one, other)) in self._marriages
        return Union(is_marriage, stored.wedding)

    def fosterings(self, person: int) -> list[Fostering]:
        stored = [] if person < 0 else self._stored.fosterings(person)
        added = [each for each in self._adoptions if person in (each.parent, each.child)]
        ties = {(each.parent, each.child): each for each in stored + added}
        return [each for each in ties.values() if each.parent not in self.parents(each.child)]

    def cohesion(self, person: int) -> float:
        return 1.0 if person < 0 else self._stored.cohesion(person)

    def weakest_link(self, person: int, one: int, other: int) -> WeakLink | None:
        """A tie made by hand is to the bulk of a person's certificates, so links beyond count."""
        if person < 0 or (person in (one, other) and self.particulars(person).death is None):
            return None
        one, other = (
            0 if frozenset((person, each)) in self._by_hand else each for each in (one, other)
        )
        return self._stored.weakest_link(person, one, other) if one != other else None

    def _describe(self, person: int, entry: CasePerson) -> None:
        if person in self._particulars:
            self.remarks.append(f"two entries in `people` are one person, {person}")
        if entry.birth_date:
            self._birthdays[person] = likeliest_day(entry.birth_date)
        found = amended(self.particulars(person), entry, self.birthday(person))
        self._particulars[person] = found
        self.faults += [f"person {entry.person} {each}" for each in impossibilities(found, entry)]
        self.remarks += doubts(entry)

    def _disown(self, person: int, entry: CasePerson) -> None:
        father, mother = parents = self.parents(person)
        denials = ("father", father, entry.not_father), ("mother", mother, entry.not_mother)
        for role, parent, denied in denials:
            if denied and self._ids[denied] != parent:
                self.remarks.append(f"no link makes {denied} the {role} of {entry.person} anyway")
        others = entry.not_father, entry.not_mother, *entry.adoptive_parents
        cut = {self._ids[each] for each in others if each}
        kept = (
            0 if entry.father or father in cut else father,
            0 if entry.mother or mother in cut else mother,
        )
        if kept != parents:
            self._parents[person] = kept

    def _tie(self, person: int, entry: CasePerson) -> None:
        father, mother = self.parents(person)
        father = self._parent(person, entry.father, "father", barred_sex="F") or father
        self._parents[person] = father, mother
        mother = self._parent(person, entry.mother, "mother", barred_sex="M") or mother
        self._parents[person] = father, mother
        for named in entry.adoptive_parents:
            if parent := self._parent(person, named, "adoptive parent"):
                self._adoptions.append(Fostering(parent, person, "adoptive"))
        for spouse in filter(None, map(self._ids.__getitem__, entry.spouses)):
            if spouse == person:
                self.faults.append(f"person {entry.person} cannot be their own spouse")
            else:
                self._marriages.add(frozenset((person, spouse)))
                self._couple(person, spouse)

    def _parent(self, child: int, named: int | None, role: str, barred_sex: str = "") -> int:
        """Today's id of the one named, if they can be this parent; or else 0."""
        parent = self._ids[named] if named else 0
        if not parent:
            return 0
        if self.particulars(parent).sex == barred_sex:
            obstacle = f"their sex is {barred_sex}"
        elif parent in self.parents(child):
            obstacle = "they are a parent of that person already"
        elif self._descends_from(parent, child):
            obstacle = "that would make someone their own ancestor"
        else:
            self._by_hand.add(frozenset((parent, child)))
            return parent
        self.faults.append(f"person {named} cannot be the {role} of {child}: {obstacle}")
        return 0

    def _descends_from(self, person: int, ancestor: int) -> bool:
        found, seen = [person], {0, person}
        for each in found:
            adopters = [tie.parent for tie in self._adoptions if tie.child == each]
            elders = [one for one in (*self.parents(each), *adopters) if one not in seen]
            if len(found) < MAX_ANCESTORS:
                found += elders
            seen.update(elders)
        return ancestor in seen

    def _couple(self, one: int, other: int) -> None:
        if other not in self.partners(one):
            self._partners.setdefault(one, []).append(other)
            self._partners.setdefault(other, []).append(one)
            self._by_hand.add(frozenset((one, other)))
