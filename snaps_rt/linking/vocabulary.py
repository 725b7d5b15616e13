"""Every counted value of one store."""

from typing import Final

from snaps_rt.certificates.names import family_name
from snaps_rt.linking.gazetteer import Gazetteer
from snaps_rt.linking.lexicon import Lexicon
from snaps_rt.store import keys
from snaps_rt.store.table import Key, Table, Tables, unpacker

# Forenames and surnames share a lexicon, which is what shows when the two have been swapped.
# A forename's slot is its bearer's sex: 0 if unknown, MALE or FEMALE.
SURNAME: Final = 3
COHORT: Final = 3650  # days


class Counter:
    def __init__(self, tables: Tables, prefix: bytes, capacity: int) -> None:
        self._counts: Table[int] = tables.open(prefix, capacity, unpacker(int))

    def count(self, key: Key) -> int:
        return self._counts.get(key) or 0

    def add(self, key: Key, step: int) -> None:
        """A value may be read differently when it is uncounted, so a count stops at 0."""
        if step and (count := self.count(key) + step) > 0:
            self._counts.put(key, count)
        elif step:
            self._counts.delete(key)


class Vocabulary:
    def __init__(self, tables: Tables) -> None:
        self.names = Lexicon(tables, keys.NAMES, SURNAME + 1, family_name)
        self.places = Lexicon(tables, keys.PLACES)
        self.gazetteer = Gazetteer(tables, self.places)
        self.streets = Lexicon(tables, keys.STREETS)
        self.trades = Lexicon(tables, keys.TRADES)
        self.addresses = Counter(tables, keys.ADDRESSES, 60_000)
        self.cohorts = Counter(tables, keys.COHORTS, 2_000)  # couples, by wife's decade of birth
        self.appearances = Counter(tables, keys.APPEARANCES, 2_000)  # their mentions, likewise
        self.customs = Counter(tables, keys.CUSTOMS, 200)  # how each role gives a wife's surname
