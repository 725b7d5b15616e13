"""Scores what a genealogist sees: the events in a baby's family, out to first cousins."""

import numpy as np

from snaps_rt.evaluate.measures import Score
from snaps_rt.evaluate.truth import Numbers, Truth
from snaps_rt.linking.mention import ROLE_CODES

SAMPLE = 2_000  # at least so many babies, evenly spread
PARENT_ROLES = {
    "child": ("father", "mother"),
    "deceased": ("father", "mother"),
    "groom": ("groom_father", "groom_mother"),
    "bride": ("bride_father", "bride_mother"),
}


def score_relatives(truth: Truth, found: Numbers) -> Score:
    principals = np.flatnonzero(np.isin(truth.role, [ROLE_CODES[role] for role in PARENT_ROLES]))
    descents = _descents(truth)
    true_tree = Tree(truth.person, principals, *descents)
    found_tree = Tree(found, principals, *descents)
    babies = np.flatnonzero(truth.role == ROLE_CODES["child"])
    true = shown = correct = 0
    for baby in babies[:: max(1, len(babies) // SAMPLE)].tolist():
        expected, seen = true_tree.family_events(baby), found_tree.family_events(baby)
        true += len(expected)
        shown += len(seen)
        correct += len(expected & seen)
    return Score(true, shown, correct)


class Tree:
    """The families that follow from one sharing-out of mentions among persons."""

    def __init__(
        self, persons: Numbers, principals: Numbers, children: Numbers, parents: Numbers
    ) -> None:
        self._persons = persons
        self._parents = Relation(persons[children], persons[parents])
        self._children = Relation(persons[parents], persons[children])
        self._events = Relation(persons[principals], principals)

    def family_events(self, baby: int) -> set[int]:
        """Births, marriages and deaths within two steps up and then two down, as mentions."""
        family = {int(self._persons[baby])}
        for relation in (self._parents, self._parents, self._children, self._children):
            family |= relation.of(family)
        return self._events.of(family) - {baby}


class Relation:
    """Pairs of numbers, looked up by the first."""

    def __init__(self, keys: Numbers, values: Numbers) -> None:
        order = np.argsort(keys)
        self._keys, self._values = keys[order], values[order]

    def of(self, keys: set[int]) -> set[int]:
        wanted = list(keys)
        starts = self._keys.searchsorted(wanted, "left").tolist()
        ends = self._keys.searchsorted(wanted, "right").tolist()
        spans = zip(starts, ends, strict=True)
        return {value for start, end in spans for value in self._values[start:end].tolist()}


def _descents(truth: Truth) -> tuple[Numbers, Numbers]:
    """The mentions of a child and of a parent, wherever a certificate names both."""
    slots = truth.slot
    children, parents = [], []
    for role, parent_roles in PARENT_ROLES.items():
        rows = np.flatnonzero(truth.role == ROLE_CODES[role])
        for parent_role in parent_roles:
            wanted = slots[rows] - ROLE_CODES[role] + ROLE_CODES[parent_role]
            nearest = slots.searchsorted(wanted).clip(max=len(slots) - 1)
            named = slots[nearest] == wanted
            children.append(rows[named])
            parents.append(nearest[named])
    return np.concatenate(children), np.concatenate(parents)
