"""The review queue as stored: each person's weakest link if it is doubtful, and the near misses.

A doubt is filed in the queue, and under each person it concerns. So a command finds, and puts
right, the doubts of just those persons whom it changed.
"""

from typing import Final

from snaps_rt.linking.constraints import entailed
from snaps_rt.linking.declined import Declined
from snaps_rt.linking.evidence import weight
from snaps_rt.linking.link import Link
from snaps_rt.linking.people import People
from snaps_rt.linking.person import Person
from snaps_rt.pedigree.views import DOUBTFUL_BELOW
from snaps_rt.store import keys
from snaps_rt.store.table import Table, Tables, unpacker

LINK: Final = 0
NEAR_MISS: Final = 1
QUEUES: Final = (keys.REVIEW + b"l", keys.REVIEW + b"n")  # by kind
BY_PERSON: Final = keys.REVIEW + b"p"
MOST_NEAR_MISSES: Final = 10  # of one person
_HIGHEST_DOUBTFUL: Final = weight(DOUBTFUL_BELOW / (1 - DOUBTFUL_BELOW))  # a score
_EVEN_ODDS: Final = 0x800  # the middle of the three digits that order the queue

# Kind, left mention, right mention, basis, score, packed weights.
Filed = tuple[int, int, int, int, int, bytes]

decode_doubt: Final = unpacker(Filed)
decode_doubts: Final = unpacker(list[Filed])


class DoubtFiles:
    def __init__(self, tables: Tables, people: People) -> None:
        self._people = people
        self.by_person: Table[list[Filed]] = tables.open(BY_PERSON, 10_000, decode_doubts)
        self.queues: list[Table[Filed]] = [tables.open(each, 0, decode_doubt) for each in QUEUES]

    def of(self, person_id: int) -> list[Filed]:
        return self.by_person.get(person_id) or []

    def near_misses(self, person_id: int) -> list[Link]:
        """Best first."""
        filed = [each for each in self.of(person_id) if each[0] == NEAR_MISS and self.is_open(each)]
        return sorted([link_of(each) for each in filed], key=_score, reverse=True)

    def ends(self, doubt: Filed) -> tuple[int, int]:
        """The ids of its two persons, the lower first. For a link they are equal."""
        one, other = self._people.owner(doubt[1]), self._people.owner(doubt[2])
        return (one, other) if one < other else (other, one)

    def is_open(self, near_miss: Filed) -> bool:
        """Whether they are still two people, and could be one."""
        people = self._people
        one, other = people.holder(near_miss[1]), people.holder(near_miss[2])
        return one is not other and not isinstance(entailed(people, one, other), str)

    def withdraw(self, number: int) -> None:
        """Call it before a mention goes. Any doubt about its person may rest on its text."""
        for doubt in self.of(self._people.owner(number)):
            self._remove(doubt)

    def settle(self, declined: Declined) -> None:
        """Call it once a command is linked, while `People.moved` still tells what it did."""
        changed = self._changed(declined)
        filed: list[Filed] = []
        wanted: list[Filed] = []
        for person_id in changed:
            person = self._people.persons.get(person_id)
            filed += self._filed_under(person_id, person)
            if person is not None and _is_doubted(person):
                wanted.append(filed_as(LINK, min(person.links, key=_score)))
        if filed or declined.near_misses:
            wanted += self._near_misses(filed, declined)
        if filed or wanted:
            self._refile(changed, filed, wanted)

    def _filed_under(self, person_id: int, person: Person | None) -> list[Filed]:
        """Most people have no row, which a table would ask the disk for every time."""
        if person is None:
            return self.of(person_id)
        row = [] if person.undoubted else self.of(person_id)
        person.undoubted = not row
        return row

    def _changed(self, declined: Declined) -> list[int]:
        """The ids, old and new, of all whose doubts may be different now."""
        owner = self._people.owner
        ids: set[int] = set()
        for number, before in self._people.moved.items():
            after = owner(number)
            if before or after != number:  # a newcomer who stays alone has nothing filed
                ids.add(before)
                ids.add(after)
        for link in declined.near_misses:
            ids.add(owner(link.left))
            ids.add(owner(link.right))
        for number, _ in declined.reopened:
            ids.add(owner(number))
        for number in declined.judged:
            ids.add(owner(number))
        return [person_id for person_id in ids if person_id > 0]

    def _near_misses(self, filed: list[Filed], declined: Declined) -> list[Filed]:
        """One for each pair of persons. The latest was weighed on the most evidence."""
        by_pair: dict[tuple[int, int], Filed] = {}
        for doubt in sorted(filed):
            if doubt[0] == NEAR_MISS and (doubt[1], doubt[3]) not in declined.reopened:
                by_pair[self.ends(doubt)] = doubt
        for link in declined.near_misses:
            doubt = filed_as(NEAR_MISS, link)
            by_pair[self.ends(doubt)] = doubt
        kept = [doubt for doubt in by_pair.values() if self.is_open(doubt)]
        return kept if len(kept) <= MOST_NEAR_MISSES else self._best_of_each_person(kept)

    def _best_of_each_person(self, near_misses: list[Filed]) -> list[Filed]:
        counts: dict[int, int] = {}
        kept = []
        for doubt in sorted(near_misses, key=place):
            one, other = self.ends(doubt)
            if max(counts.get(one, 0), counts.get(other, 0)) < MOST_NEAR_MISSES:
                counts[one], counts[other] = counts.get(one, 0) + 1, counts.get(other, 0) + 1
                kept.append(doubt)
        return kept

    def _refile(self, changed: list[int], filed: list[Filed], wanted: list[Filed]) -> None:
        for doubt in filed:
            if doubt not in wanted:
                self._remove(doubt)
        rows: dict[int, list[Filed]] = {person_id: [] for person_id in changed}
        for doubt in sorted(wanted):
            if doubt not in filed:
                self.queues[doubt[0]].put(place(doubt), doubt)
            for person_id in set(self.ends(doubt)):
                if person_id in rows:
                    rows[person_id].append(doubt)
        for person_id, row in rows.items():
            if filed or row:
                self._file(person_id, row)

    def _remove(self, doubt: Filed) -> None:
        self.queues[doubt[0]].delete(place(doubt))
        for person_id in set(self.ends(doubt)):
            self._file(person_id, [each for each in self.of(person_id) if each != doubt])

    def _file(self, person_id: int, row: list[Filed]) -> None:
        if row != self.of(person_id):
            if row:
                self.by_person.put(person_id, row)
                if person := self._people.persons.get(person_id):
                    person.undoubted = False
            else:
                self.by_person.delete(person_id)


def place(doubt: Filed) -> str:
    """Its key, in hexadecimal: the log-odds that the linker was right, and the two mentions."""
    kind, left, right, _, score, _ = doubt
    confidence = _EVEN_ODDS + (score if kind == LINK else -score)
    return f"{max(confidence, 0):03x}{left:010x}{right:010x}"


def link_of(doubt: Filed) -> Link:
    _, left, right, basis, score, weights = doubt
    return Link(left, right, basis, score, weights)


def _is_doubted(person: Person) -> bool:
    return any(link.score <= _HIGHEST_DOUBTFUL for link in person.links)


def _score(link: Link) -> int:
    return link.score


def filed_as(kind: int, link: Link) -> Filed:
    return kind, link.left, link.right, link.basis, link.score, link.packed_weights
