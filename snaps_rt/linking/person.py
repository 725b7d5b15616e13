"""A person: mentions, and the tree of links that holds them together."""

from typing import Any, Final

from snaps_rt.linking.link import Link
from snaps_rt.linking.mention import Mention, from_row, to_row
from snaps_rt.linking.profile import Profile
from snaps_rt.store.table import pack, unpacker

SCANNED: Final = 48  # mentions, beyond which a person keeps an index of them


class _Index:
    def __init__(self) -> None:
        self.by_number: dict[int, Mention] = {}
        self.certificates: set[int] = set()

    def extend(self, mentions: list[Mention]) -> None:
        """Take in those appended since the last time."""
        for mention in mentions[len(self.by_number) :]:
            self.by_number[mention.number] = mention
            self.certificates.add(mention.certificate)


class Person:
    """`id` is the lowest mention number. `card` is how the search index last filed this person."""

    __slots__ = ("_index", "_profile", "card", "id", "links", "mentions", "undoubted", "waiting")

    def __init__(self, person_id: int, mentions: list[Mention], links: list[Link]) -> None:
        self.id = person_id
        self.mentions = mentions
        self.links = links
        self.waiting: list[int] = []  # second thoughts to have when more is known of this person
        self.card = b""
        self.undoubted = False  # known to have no doubts filed under `id`; not stored
        self._profile: Profile | None = None
        self._index: _Index | None = None

    @property
    def profile(self) -> Profile:
        profile = self._profile
        if profile is None:
            profile = self._profile = Profile(self.mentions)
        return profile

    def mention(self, number: int) -> Mention:
        mentions = self.mentions
        if mentions[-1].number == number:  # the newest is asked for most
            return mentions[-1]
        if len(mentions) > SCANNED:
            return self._indexed().by_number[number]
        for mention in mentions:
            if mention.number == number:
                return mention
        raise KeyError(number)

    def is_on(self, certificate: int) -> bool:
        if len(self.mentions) > SCANNED:
            return certificate in self._indexed().certificates
        return any(mention.certificate == certificate for mention in self.mentions)

    def _indexed(self) -> _Index:
        if self._index is None:
            self._index = _Index()
        self._index.extend(self.mentions)
        return self._index

    def absorb(self, other: Person, link: Link) -> None:
        if other.id < self.id:
            self.id, self.undoubted = other.id, other.undoubted
        self.mentions += other.mentions
        self.links += other.links
        self.links.append(link)
        self.waiting += other.waiting
        if self._profile is not None and not self._profile.extend(other.mentions):
            self._profile = None

    def forget_profile(self) -> None:
        """For when a mention has been changed in place."""
        self._profile = None


_unpack: Final = unpacker(
    tuple[int, list[tuple[Any, ...]], list[tuple[int, int, int, int, bytes]], list[int], bytes]
)


def encode_person(person: Person) -> bytes:
    mentions = [to_row(mention) for mention in person.mentions]
    links: list[object] = [
        (link.left, link.right, link.basis, link.score, link.packed_weights)
        for link in person.links
    ]
    return pack((person.id, mentions, links, person.waiting, person.card))


def decode_person(stored: bytes) -> Person:
    person_id, mentions, links, waiting, card = _unpack(stored)
    person = Person(
        person_id,
        [from_row(row) for row in mentions],
        [Link(left, right, basis, score, weights) for left, right, basis, score, weights in links],
    )
    person.waiting = waiting
    person.card = card
    return person
