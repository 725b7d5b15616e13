"""How many mentions are linked, by role, decade and place. The work is bounded at any size."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date
from random import Random
from typing import Final

from msgspec import Struct

from snaps_rt.engine.collection import Collection
from snaps_rt.engine.coverage import place_name
from snaps_rt.engine.rows import Totals
from snaps_rt.linking.lexicon import Lexicon
from snaps_rt.linking.mention import BABY, BIRTH, DEATH, DECEASED, MARRIAGE, NEWLYWED, PARENT
from snaps_rt.linking.people import People
from snaps_rt.linking.person import Person
from snaps_rt.store.table import Tables

SAMPLE_SIZE: Final = 5_000  # mentions
_PLACES: Final = 12
_FEWEST_IN_A_PLACE: Final = 20

# A role is a kind of certificate, and a part played on it.
_CHILD: Final = BIRTH, BABY
_PARENT_AT_A_BIRTH: Final = BIRTH, PARENT
_DECEASED: Final = DEATH, DECEASED
_NEWLYWED: Final = MARRIAGE, NEWLYWED
_ROLE_PAIRS: Final = {
    "Parent at a birth → another birth": (_PARENT_AT_A_BIRTH, _PARENT_AT_A_BIRTH),
    "Parent at a birth → own marriage": (_PARENT_AT_A_BIRTH, _NEWLYWED),
    "Bride or groom → a child's birth": (_NEWLYWED, _PARENT_AT_A_BIRTH),
    "Bride or groom → own birth": (_NEWLYWED, _CHILD),
    "Deceased → own birth": (_DECEASED, _CHILD),
    "Child → own death": (_CHILD, _DECEASED),
}


class Rate(Struct):
    label: str
    linked: int
    of: int  # mentions examined


class LinkRates(Struct):
    sampled: int  # mentions examined
    mentions: int  # in the store
    by_role_pair: list[Rate]
    by_decade: list[Rate]
    by_place: list[Rate]


class _Tally[Group]:
    def __init__(self) -> None:
        self.examined: Counter[Group] = Counter()
        self._linked: Counter[Group] = Counter()

    def add(self, group: Group, is_linked: bool) -> None:
        self.examined[group] += 1
        self._linked[group] += is_linked

    def rates(self, groups: Iterable[Group], label: str = "{}") -> list[Rate]:
        return [
            Rate(label.format(each), self._linked[each], self.examined[each]) for each in groups
        ]


class Survey:
    """It is done a slice at a time, and the store may take commits between slices."""

    def __init__(self, totals: Totals, sample_size: int = SAMPLE_SIZE) -> None:
        self._mentions = totals.mentions
        self._numbers = _even_sample(totals.last_mention, sample_size)
        self._sampled = 0
        self._role_pairs: _Tally[str] = _Tally()
        self._decades: _Tally[int] = _Tally()
        self._places: _Tally[str] = _Tally()

    def examine(self, collection: Collection, seconds: float) -> bool:
        """Work for about so long, and say whether any may be left."""
        deadline = time.perf_counter() + seconds
        # Through a cache of its own, as the queries' would take time to empty at the next commit.
        people = People(Tables(collection.database.read))
        for number in self._numbers:
            if people.owner(number) > 0:
                self._count(people.holder(number), number, collection.vocabulary.places)
            if time.perf_counter() >= deadline:
                return True
        return False

    def rates(self) -> LinkRates:
        largest = self._places.examined.most_common(_PLACES)
        return LinkRates(
            self._sampled,
            self._mentions,
            self._role_pairs.rates(_ROLE_PAIRS),
            self._decades.rates(sorted(self._decades.examined), "{}s"),
            self._places.rates(place for place, size in largest if size >= _FEWEST_IN_A_PLACE),
        )

    def _count(self, person: Person, number: int, places: Lexicon) -> None:
        mention = person.mention(number)
        roles_elsewhere = {
            (other.kind, other.part)
            for other in person.mentions
            if other.certificate != mention.certificate
        }
        self._sampled += 1
        for label, (role, sought) in _ROLE_PAIRS.items():
            if role == (mention.kind, mention.part):
                self._role_pairs.add(label, sought in roles_elsewhere)
        if mention.first:
            year = date.fromordinal((mention.first + mention.last) // 2).year
            self._decades.add(year - year % 10, bool(roles_elsewhere))
        if mention.place:
            self._places.add(place_name(places, mention.place), bool(roles_elsewhere))


def _even_sample(last: int, size: int) -> Iterator[int]:
    """One number at random from each of `size` equal stretches of 1 to `last`, or else all.

    A fixed stride could fall in step with the roles of the certificates.
    """
    if last <= size:
        return iter(range(1, last + 1))
    random = Random(0)
    return ((stretch * last + random.randrange(last)) // size + 1 for stretch in range(size))
