"""What the checks share: a view of the committed rows, read in memory of a fixed size."""

from array import array
from collections.abc import Iterable, Iterator
from itertools import batched
from typing import Final

from snaps_rt.certificates.register import Register
from snaps_rt.engine.collection import Collection
from snaps_rt.linking.judgements import Rulings
from snaps_rt.linking.people import People
from snaps_rt.linking.person import Person
from snaps_rt.linking.vocabulary import Vocabulary
from snaps_rt.store.table import Read, Tables

SHARE: Final = 500  # rows that are checked before the caches are emptied


class View:
    """Tables of its own, so that a check may change them and neither store nor resolver sees it."""

    def __init__(self, read: Read) -> None:
        self.tables = Tables(read)
        self.register = Register(self.tables)
        self.people = People(self.tables)
        self.rulings = Rulings(self.tables)
        self.vocabulary = Vocabulary(self.tables)

    def shares[Item](self, items: Iterable[Item]) -> Iterator[tuple[Item, ...]]:
        """After each share, all that was cached or changed is dropped."""
        for share in batched(items, SHARE, strict=False):
            yield share
            self.tables.forget()
            self.people.forget()

    def each[Item](self, items: Iterable[Item]) -> Iterator[Item]:
        return (item for share in self.shares(items) for item in share)


class Survey(View):
    """`holders` gives, by mention number, the id of the person whose row holds it, or 0."""

    def __init__(self, collection: Collection) -> None:
        super().__init__(collection.database.read)
        self.collection = collection
        self.totals = collection.totals
        self.holders = self.by_mention()

    def by_mention(self, item_type: str = "I") -> array[int]:
        """Zeros. These arrays are all that grows with the certificates."""
        return array(item_type, [0]) * (self.totals.last_mention + 1)

    def is_issued(self, number: int) -> bool:
        return 0 < number <= self.totals.last_mention

    def holder(self, number: int) -> int:
        return self.holders[number] if self.is_issued(number) else 0

    def persons(self) -> Iterator[Person]:
        return self.each(self.collection.persons())

    def count(self, prefix: bytes) -> int:
        return sum(1 for _ in self.collection.database.scan(prefix))

    def total_faults(self, counted: dict[str, int], witness: str = "there are") -> Iterator[str]:
        for name, count in counted.items():
            if (total := getattr(self.totals, name)) != count:
                yield f"the total of {name} is {total}, but {witness} {count}"
