"""The pedigree graph: who holds each mention, and through mentions, who is whose relative."""

from typing import Final

from snaps_rt.errors import NotFoundError, WithdrawnError
from snaps_rt.linking.link import Link
from snaps_rt.linking.mention import Mention
from snaps_rt.linking.person import Person, decode_person, encode_person
from snaps_rt.linking.profile import Profile
from snaps_rt.store import keys
from snaps_rt.store.table import Table, Tables, unpacker

PAGE_BITS: Final = 7
PAGE_MASK: Final = (1 << PAGE_BITS) - 1
CACHED_FOR_LINKING: Final = 60_000  # persons
# A reader seldom wants anyone twice, and Python's cycle collector stops it to sweep all it keeps.
CACHED_FOR_READING: Final = 2_000


class People:
    """The owner table is pages of person ids, by mention number.

    A withdrawn mention holds minus the number of a mention that shared its person, or else minus
    its own. So an id that was once issued goes on leading to that person.
    """

    def __init__(self, tables: Tables, cached: int = CACHED_FOR_READING) -> None:
        self.persons: Table[Person] = tables.open(
            keys.PERSONS, cached, decode_person, encode_person
        )
        self._owners: Table[list[int]] = tables.open(keys.OWNERS, 20_000, unpacker(list[int]))
        self.moved: dict[int, int] = {}  # mention -> its owner before this command, 0 if none
        self.cards: dict[int, bytes] = {}  # person id -> its search card before this batch

    def find(self, issued_id: int) -> Person:
        """Today's person for any id ever issued."""
        number = issued_id
        owner = self.owner(number) if 0 < number < 1 << 62 else 0
        while owner < 0 and owner != -number:
            number = -owner
            owner = self.owner(number)
        if owner == 0:
            raise NotFoundError(f"there is no person {issued_id}")
        if owner < 0:
            raise WithdrawnError(f"every certificate of person {issued_id} has been withdrawn")
        return self.persons.require(owner)

    def owner(self, number: int) -> int:
        """The id of the person who holds this mention; 0 or less if nobody does."""
        page = self._owners.get(number >> PAGE_BITS)
        return 0 if page is None else page[number & PAGE_MASK]

    def holder(self, number: int) -> Person:
        return self.persons.require(self._owners.require(number >> PAGE_BITS)[number & PAGE_MASK])

    def mention(self, number: int) -> Mention:
        return self.holder(number).mention(number)

    def father(self, person: Person) -> Person | None:
        number = person.profile.father
        return self.holder(number) if number else None

    def mother(self, person: Person) -> Person | None:
        number = person.profile.mother
        return self.holder(number) if number else None

    def parents(self, person: Person) -> list[Person]:
        profile = person.profile
        return [self.holder(number) for number in (profile.father, profile.mother) if number]

    def share_a_parent(self, one: Profile, other: Profile) -> bool:
        return (one.father > 0 and self.owner(one.father) == self.owner(other.father)) or (
            one.mother > 0 and self.owner(one.mother) == self.owner(other.mother)
        )

    def children(self, person: Person) -> list[Person]:
        return self.holders([mention.child for mention in person.profile.parenthoods])

    def partners(self, person: Person) -> list[Person]:
        """Spouses, and those named with this person as the parents of a child."""
        mentions = person.profile.partnerships
        return self.holders([number for mention in mentions for number in mention.partners])

    def add(self, mention: Mention) -> None:
        """A new mention starts as a person of its own."""
        self.cards.setdefault(mention.number, b"")
        self.persons.insert(mention.number, Person(mention.number, [mention], []))
        self._assign(mention.number, mention.number)

    def withdraw(self, number: int, heir: int) -> None:
        """Remove a mention that stands alone. Its id will lead to whoever holds `heir`."""
        self._drop(self.holder(number))
        self._assign(number, -heir)

    def touch(self, person: Person) -> None:
        """Have a person saved. Call it for any change made in place."""
        self.cards.setdefault(person.id, person.card)
        self.persons.put(person.id, person)

    def merge(self, one: Person, other: Person, link: Link) -> Person:
        larger, smaller = (one, other) if len(one.mentions) > len(other.mentions) else (other, one)
        kept, lost = (one, other) if one.id < other.id else (other, one)
        person_id = kept.id
        self.cards.setdefault(person_id, kept.card)
        self._drop(lost)
        for mention in lost.mentions:
            self._assign(mention.number, person_id)
        larger.absorb(smaller, link)
        larger.card = kept.card
        self.persons.put(person_id, larger)
        return larger

    def replace(self, person: Person, pieces: list[Person]) -> None:
        """Split a person into pieces that between them hold all its mentions."""
        self.cards.setdefault(person.id, person.card)
        for piece in pieces:
            self.cards.setdefault(piece.id, b"")
            self.persons.put(piece.id, piece)
            if piece.id != person.id:
                for mention in piece.mentions:
                    self._assign(mention.number, piece.id)

    def forget(self) -> None:
        """For when the batch is rolled back."""
        self.moved, self.cards = {}, {}

    def _drop(self, person: Person) -> None:
        self.cards.setdefault(person.id, person.card)
        self.persons.delete(person.id)

    def _assign(self, number: int, owner: int) -> None:
        page = self._owners.get(number >> PAGE_BITS) or [0] * (PAGE_MASK + 1)
        self.moved.setdefault(number, max(page[number & PAGE_MASK], 0))
        page[number & PAGE_MASK] = owner
        self._owners.put(number >> PAGE_BITS, page)

    def holders(self, numbers: list[int]) -> list[Person]:
        ids = dict.fromkeys([self.owner(number) for number in numbers])
        return [self.persons.require(person_id) for person_id in ids]
