"""One person's pedigree, taken from the graph by breadth, so that intermarriage costs nothing."""

from typing import Final, NamedTuple

from msgspec.structs import asdict

from snaps_rt.linking.people import People
from snaps_rt.linking.person import Person
from snaps_rt.pedigree import kin
from snaps_rt.pedigree.describe import Describer
from snaps_rt.pedigree.relations import relation
from snaps_rt.pedigree.views import Family, Pedigree, Relative

MAX_PEOPLE: Final = 2_000


class Member(NamedTuple):
    person: Person
    generation: int
    tie: str
    through: int = 0  # for a spouse, the member whose spouse they are


def extract(people: People, describer: Describer, person: Person, generations: int) -> Pedigree:
    gathering = _Gathering(people, person)
    gathering.gather(generations)
    members = gathering.members
    relatives: dict[int, Relative] = {}
    for person_id, member in members.items():
        summary = describer.summary(member.person)
        words = relation(member.tie, summary.sex, 1 if member.through else abs(member.generation))
        if member.through and member.through != person.id:
            words = f"{relatives[member.through].relation}'s {words}"
        father, mother = (
            parent if parent in members else None for parent in _parents(people, member.person)
        )
        relatives[person_id] = Relative(
            **asdict(summary),
            relation=words,
            generation=member.generation,
            father=father,
            mother=mother,
        )
    families = _families(people, describer, members, relatives)
    return Pedigree(person.id, generations, [*relatives.values()], families, gathering.truncated)


class _Gathering:
    """The nearest come first, so someone related in two ways is given by the nearer blood tie."""

    def __init__(self, people: People, person: Person) -> None:
        self._people = people
        self._person = person
        self.members = {person.id: Member(person, 0, "self")}
        self.truncated = False

    def gather(self, generations: int) -> None:
        people = self._people
        elders, juniors = [self._person], [self._person]
        for step in range(1, generations + 1):
            parents = [parent for elder in elders for parent in people.parents(elder)]
            elders = [one for one in parents if self._admit(Member(one, step, "parent"))]
            if step == 1:
                self._admit_siblings()
            children = [child for junior in juniors for child in self._children(junior)]
            juniors = [one for one in children if self._admit(Member(one, -step, "child"))]
        for member in list(self.members.values()):
            # A parent's other spouses are the other parents of any half-siblings.
            if member.tie in ("self", "child") or member.generation == 1:
                self._admit_spouses(member)

    def _admit_siblings(self) -> None:
        own = _parents(self._people, self._person)
        for sibling in kin.siblings(self._people, self._person):
            pairs = list(zip(own, _parents(self._people, sibling), strict=True))
            if any(mine and mine == theirs for mine, theirs in pairs):
                half = any(mine and theirs and mine != theirs for mine, theirs in pairs)
                self._admit(Member(sibling, 0, "half-sibling" if half else "sibling"))

    def _admit_spouses(self, member: Member) -> None:
        for spouse in kin.spouses(self._people, member.person):
            tie = "spouse" if kin.are_married(member.person, spouse) else "partner"
            self._admit(Member(spouse, member.generation, tie, member.person.id))

    def _children(self, parent: Person) -> list[Person]:
        """Where certificates disagree on a parent, a child hangs under just one."""
        children = kin.children(self._people, parent)
        return [child for child in children if parent.id in _parents(self._people, child)]

    def _admit(self, member: Member) -> bool:
        if member.person.id in self.members:
            return False
        if len(self.members) == MAX_PEOPLE:
            self.truncated = True
            return False
        self.members[member.person.id] = member
        return True


def _families(
    people: People, describer: Describer, members: dict[int, Member], relatives: dict[int, Relative]
) -> list[Family]:
    families: dict[frozenset[int], Family] = {}

    def family_of(partners: list[int]) -> Family:
        return families.setdefault(frozenset(partners), Family(partners, None, []))

    for person_id, member in members.items():
        for spouse in kin.spouse_ids(people, member.person):
            if spouse in members and frozenset((person_id, spouse)) not in families:
                weddings = kin.weddings(member.person, members[spouse].person)
                family_of([person_id, spouse]).marriage = describer.best_event(weddings)
    for child in kin.eldest_first(member.person for member in members.values()):
        relative = relatives[child.id]
        if parents := [parent for parent in (relative.father, relative.mother) if parent]:
            family_of(parents).children.append(child.id)
    return list(families.values())


def _parents(people: People, person: Person) -> tuple[int, int]:
    """The ids of the father and the mother, or 0."""
    father, mother = person.profile.father, person.profile.mother
    return father and people.owner(father), mother and people.owner(mother)
