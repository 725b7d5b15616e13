"""The linked people, as a graph for a pedigree to walk."""

from typing import Final

from snaps_rt.certificates.schema import Certificate
from snaps_rt.linking.mention import NEWLYWED, PARENT, ROLE_NAMES, Mention
from snaps_rt.linking.people import People
from snaps_rt.linking.person import Person
from snaps_rt.pedigree import kin, lives
from snaps_rt.pedigree.describe import Describer
from snaps_rt.pedigree.graph import Birthday, Care, Fostering, Union
from snaps_rt.pedigree.links import LinkTree, cohesion, probability_of
from snaps_rt.pedigree.views import Particulars, WeakLink

_PARENT_ROLES: Final = {
    "child": ("father", "mother"),
    "deceased": ("father", "mother"),
    "groom": ("groom_father", "groom_mother"),
    "bride": ("bride_father", "bride_mother"),
}


class StoreGraph:
    """A `Graph`. Make one for each question: it keeps everything that it reads.

    Ties are taken from mentions and not from profiles, which are slow to make for thousands.
    """

    def __init__(self, people: People, describer: Describer) -> None:
        self._people = people
        self._describer = describer
        self._persons: dict[int, Person] = {}
        self._particulars: dict[int, Particulars] = {}
        self._parents: dict[int, tuple[int, int]] = {}
        self._children: dict[int, list[int]] = {}
        self._fostered: dict[int, list[tuple[Fostering, int]]] = {}
        self._trees: dict[int, LinkTree] = {}
        self._weakest: dict[tuple[int, int, int], WeakLink | None] = {}

    def particulars(self, person: int) -> Particulars:
        if person not in self._particulars:
            self._particulars[person] = lives.particulars(self._describer, self._person(person))
        return self._particulars[person]

    def birthday(self, person: int) -> Birthday:
        found = self._person(person)
        exact = lives.exact_birthday(found.profile)
        return Birthday(exact or kin.likeliest_birthday(found), exact > 0)

    def parents(self, person: int) -> tuple[int, int]:
        if person not in self._parents:
            found = self._person(person)
            father = mother = 0
            for mention in found.mentions:
                father, mother = father or mention.father, mother or mention.mother
            self._parents[person] = self._by_blood(found, father), self._by_blood(found, mother)
        return self._parents[person]

    def children(self, person: int) -> list[int]:
        """Where certificates disagree on a parent, a child hangs under just one."""
        if person not in self._children:
            named = self.named_children(person)
            self._children[person] = [child for child in named if person in self.parents(child)]
        return self._children[person]

    def named_children(self, person: int) -> list[int]:
        mentions = self._person(person).mentions
        return list({self._people.owner(each.child): None for each in mentions if each.child})

    def partners(self, person: int) -> list[int]:
        return kin.partner_ids(self._people, self._person(person))

    def union(self, one: int, other: int) -> Union:
        first, second = self._person(one), self._person(other)
        wedding = self._describer.best_event(kin.weddings(first, second))
        is_marriage = wedding is not None or any(
            self._describer.shows_marriage(self._people, mine)
            for mine, _ in kin.named_together(first, second)
        )
        return Union(is_marriage, wedding)

    def fosterings(self, person: int) -> list[Fostering]:
        return list({fostering: None for fostering, _ in self._fosterings(self._person(person))})

    def cohesion(self, person: int) -> float:
        return cohesion(self._person(person))

    def weakest_link(self, person: int, one: int, other: int) -> WeakLink | None:
        key = person, min(one, other), max(one, other)
        if key not in self._weakest:
            self._weakest[key] = self._weak_link(self._person(person), one, other)
        return self._weakest[key]

    def _person(self, person: int) -> Person:
        if person not in self._persons:
            self._persons[person] = self._people.persons.require(person)
        return self._persons[person]

    def _weak_link(self, person: Person, one: int, other: int) -> WeakLink | None:
        if not person.links or (person.id in (one, other) and not person.profile.deaths):
            return None
        link = self._tree(person).weakest(one, other)
        if link is None:
            return None
        left = self._describer.certificate(person.mention(link.left))
        right = self._describer.certificate(person.mention(link.right))
        return WeakLink(person.id, probability_of(link), (left.key, right.key))

    def _tree(self, person: Person) -> LinkTree:
        if person.id not in self._trees:
            tree = self._trees[person.id] = LinkTree(self._people, person)
            for (parent, child, _), mention in self._fosterings(person):
                tree.tie(child if parent == person.id else parent, mention)
        return self._trees[person.id]

    def _by_blood(self, child: Person, mention: int) -> int:
        """Later certificates often call an adoptive father plain "father"; he is still not one."""
        if not mention:
            return 0
        parent = self._people.owner(mention)
        for fostering, _ in self._fosterings(child):
            if fostering.child == child.id and self._could_be_one(fostering.parent, parent):
                return 0
        return parent

    def _could_be_one(self, one: int, other: int) -> bool:
        return one == other or kin.are_namesakes(self._person(one), self._person(other))

    def _fosterings(self, person: Person) -> list[tuple[Fostering, int]]:
        """Each with the person's own mention. The linker leaves these ties out of its mentions."""
        if person.id not in self._fostered:
            self._fostered[person.id] = [
                (fostering, mention.number)
                for mention in person.mentions
                if _lacks_a_tie(mention)
                for fostering in self._fosterings_at(mention)
            ]
        return self._fostered[person.id]

    def _fosterings_at(self, mention: Mention) -> list[Fostering]:
        source, role = self._describer.certificate(mention), ROLE_NAMES[mention.role]
        return [
            Fostering(self._holder(source, parent), self._holder(source, child), care)
            for child, parents in _PARENT_ROLES.items()
            for parent in parents
            if role in (child, parent) and (care := _care(source, child, parent)) is not None
        ]

    def _holder(self, source: Certificate, role: str) -> int:
        return self._people.owner(self._describer.mention_number(source, role))


def _lacks_a_tie(mention: Mention) -> bool:
    if mention.part <= NEWLYWED:
        return not (mention.father and mention.mother)
    return mention.part == PARENT and not mention.child


def _care(source: Certificate, child: str, parent: str) -> Care | None:
    party = getattr(source.people, parent)
    if not (party and party.relation and getattr(source.people, child)):
        return None
    return (
        "adoptive" if party.relation == "adoptive" else "step" if party.relation == "step" else None
    )
