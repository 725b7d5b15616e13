"""Pedigrees to draw, built without a store."""

import random
from itertools import count

from snaps_rt.pedigree.views import Event, Family, Pedigree, Relative

NAMES = ["Ann", "Wm", "Euphemia Wilhelmina", "Małgorzata", "Пётр", "W" * 40, None]
CAUSES = ["Phthisis", "Scirrhous carcinoma of the left mamma, two years; exhaustion", None]


def died(year=1930, cause=None, age=None):
    return Event("death", None, str(year), year, "Dornoch", age, cause, "d1")


def relative(person, sex=None, **fields):
    plain = {"forename": f"Name{person}", "surname": "Gunn", "married_surnames": []}
    unknown = dict.fromkeys(("birth", "death", "father", "mother"))
    kinship = {"relation": "relative", "generation": 0}
    return Relative(person=person, sex=sex, **(plain | unknown | kinship | fields))


def family(partners, children=(), **fields):
    return Family(list(partners), None, list(children), **fields)


def pedigree_of(*families, people=(), **fields):
    """Odd numbers are men and even ones women, unless given. The lowest is the proband."""
    named = {
        person
        for one in families
        for person in one.partners + one.children + one.adopted + one.stepchildren
    }
    everyone = {person: relative(person, "FM"[person % 2]) for person in named}
    everyone |= {one.person: one for one in people}
    ordered = [everyone[person] for person in sorted(everyone)]
    fields = {"generations": 3, "truncated": False} | fields
    return Pedigree(ordered[0].person, people=ordered, families=list(families), **fields)


def random_pedigree(seed, size, loops=0.15):
    """Grown from one person, by parents, partners and children. Some `loops` marry kin."""
    return _Growth(random.Random(seed), loops).grown_to(size)


class _Growth:
    def __init__(self, chance, loops):
        self.chance, self.loops = chance, loops
        self.ids = count(1)
        self.people, self.families, self.with_parents = [], [], set()

    def grown_to(self, size):
        self.add(0)
        while len(self.people) < size:
            one = self.chance.choice(self.people)
            if one.person not in self.with_parents and self.chance.random() < 0.5:
                parents = [self.add(one.generation + 1, sex) for sex in "MF"]
                self.found(parents, [one])
            else:
                self.found([one, *self.partners_for(one)], [])
        return pedigree_of(*self.families, people=self.people[:])

    def add(self, generation, sex=None):
        chance = self.chance
        one = relative(
            next(self.ids),
            sex or chance.choice(["M", "F"] * 4 + [None]),
            generation=generation,
            forename=chance.choice(NAMES),
            death=chance.choice([None, died(cause=chance.choice(CAUSES), age="66")]),
        )
        self.people.append(one)
        return one

    def partners_for(self, one):
        roll = self.chance.random()
        if roll < self.loops:
            reach = self.chance.choice([0, 0, 0, 1, 3])
            near = [
                other
                for other in self.people
                if other is not one and abs(other.generation - one.generation) <= reach
            ]
            return self.chance.sample(near, min(1, len(near)))
        return [] if roll > 0.9 else [self.add(one.generation)]

    def found(self, partners, children):
        chance, ids = self.chance, [one.person for one in partners]
        if any(set(ids) == set(one.partners) for one in self.families):
            return
        below = min(one.generation for one in partners) - 1
        children += [self.add(below) for _ in range(chance.randint(len(ids) == 1, 4))]
        chance.shuffle(children)
        if len(children) > 1 and chance.random() < 0.2:
            for twin in children[: chance.choice([2, 2, 3])]:
                twin.twin_group = children[0].person
        born = [one.person for one in children]
        self.with_parents.update(born)
        anyone = chance.choice(self.people).person
        adopted = [anyone] if chance.random() < self.loops / 2 and anyone not in ids + born else []
        self.families.append(family(ids, born, adopted=adopted, related=chance.random() < 0.1))
