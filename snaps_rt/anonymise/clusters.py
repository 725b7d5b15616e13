"""Source words in clusters: each hangs from the commoner word of which it is likeliest a form."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final

from snaps_rt.anonymise.neighbours import MENDABLE, Neighbours, Relation, relation
from snaps_rt.certificates.words import UNREAD
from snaps_rt.linking.lexicon import DOMINANCE, LISTED_FROM
from snaps_rt.linking.outcomes import SIMILAR

_KIN_OF_RARE: Final = 2
_KIN_OF_COMMON: Final = 6
_FAR_COMMONER: Final = DOMINANCE[1]


@dataclass(eq=False, slots=True)
class Member:
    word: str
    count: int
    pool: str  # what it mostly is: a female forename, a male one, a surname or a place
    parent: Member | None = None  # none for the head of a cluster
    tie: Relation | None = None  # to the parent
    ties_of_children: list[Relation] = field(default_factory=list)
    commoner_kin: list[Member] = field(default_factory=list)

    @property
    def head(self) -> Member:
        member = self
        while member.parent:
            member = member.parent
        return member

    @property
    def is_slip(self) -> bool:
        """The linker reads such a word as its parent, so what else it resembles does not matter."""
        if not self.parent or not self.tie:
            return False
        is_rare = self.count < LISTED_FROM and _FAR_COMMONER * self.count <= self.parent.count
        return UNREAD in self.word or (is_rare and self.tie.edits <= MENDABLE)


def cluster(uses: Mapping[str, Counter[str]]) -> dict[str, Member]:
    """`uses` counts each word by pool. Parents come before their children."""
    members = [
        Member(word, each.total(), max(sorted(each), key=each.__getitem__))
        for word, each in uses.items()
    ]
    members.sort(key=lambda member: (UNREAD in member.word, -member.count, member.word))
    by_word = {member.word: member for member in members}
    earlier = Neighbours()
    for member in members:
        limit = _KIN_OF_RARE if member.count < LISTED_FROM else _KIN_OF_COMMON
        member.commoner_kin = [by_word[word] for word in earlier.earliest_alike(member.word, limit)]
        _hang(member)
        if not member.is_slip:
            earlier.add(member.word)
    return by_word


def _hang(member: Member) -> None:
    ties = {other: relation(member.word, other.word) for other in member.commoner_kin}
    if ties:
        member.parent = max(ties, key=lambda other: _pull(member, other, ties[other]))
        member.tie = ties[member.parent]
        if member.parent.pool != member.pool and not _may_be_misplaced(member, member.parent):
            member.parent = member.tie = None
        elif not member.is_slip:
            member.parent.ties_of_children.append(member.tie)


def _may_be_misplaced(member: Member, other: Member) -> bool:
    """A rare spelling's pool says little, since names get swapped and sexes mistaken."""
    return member.count < LISTED_FROM or DOMINANCE[2] * member.count <= other.count


def _pull(member: Member, other: Member, tie: Relation) -> tuple[bool, float]:
    may_join = other.pool == member.pool or _may_be_misplaced(member, other)
    return may_join, other.count / (DOMINANCE[2] ** 2 if tie.likeness == SIMILAR else 1)
