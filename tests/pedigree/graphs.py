"""Families made by hand or by chance, with no store behind them."""

import random
from collections import defaultdict
from datetime import date

from snaps_rt.pedigree.extract import extract
from snaps_rt.pedigree.graph import Birthday, Fostering, Union
from snaps_rt.pedigree.views import Particulars, Scope


class Tree:
    """A `Graph` in which every link is sure."""

    def __init__(self):
        self.people = {}
        self._parents = {}
        self._children = defaultdict(list)
        self._partners = defaultdict(list)
        self._fosterings = []

    def add(self, sex, father=0, mother=0, *, person=0, forename="Al", **facts):
        person = person or len(self.people) + 1
        facts = {"surname": "Gunn", "birth": None, "death": None, "birth_year": 1950, **facts}
        facts.setdefault("alive_at", date(2020, 1, 1))
        self.people[person] = Particulars(person, forename, married_surnames=[], sex=sex, **facts)
        self._parents[person] = father, mother
        for parent in filter(None, (father, mother)):
            self._children[parent].append(person)
        if father and mother:
            self.marry(father, mother)
        return person

    def couple(self):
        return self.add("M"), self.add("F")

    def marry(self, one, other):
        if other not in self._partners[one]:
            self._partners[one].append(other)
            self._partners[other].append(one)

    def foster(self, parent, child, care):
        self._fosterings.append(Fostering(parent, child, care))

    def pedigree(self, person, degree=3, condition=None):
        return extract(self, person, Scope(degree=degree), condition)

    def particulars(self, person):
        return self.people[person]

    def birthday(self, person):
        return Birthday(0, False)

    def parents(self, person):
        return self._parents[person]

    def children(self, person):
        return self._children[person]

    named_children = children

    def partners(self, person):
        return self._partners[person]

    def union(self, one, other):
        return Union(True, None)

    def fosterings(self, person):
        return [one for one in self._fosterings if person in (one.parent, one.child)]

    def cohesion(self, person):
        return self.particulars(person).cohesion

    def weakest_link(self, person, one, other):
        return None


def village(seed, generations=5, size=10, unknown=0.15):
    """So small that nearly everyone marries a relative. Some parents and sexes are unknown."""
    chance, tree = random.Random(seed), Tree()
    couples = [(0, 0)]
    for _ in range(generations):
        born = {"M": [], "F": [], None: []}
        for sex in ["M", "F", *chance.choices(["M", "F", None], [5, 5, 1], k=size - 2)]:
            parents = [one * (chance.random() >= unknown) for one in chance.choice(couples)]
            born[sex].append(tree.add(sex, *parents))
        couples = [(chance.choice(born["M"]), chance.choice(born["F"])) for _ in range(size // 3)]
    return tree
