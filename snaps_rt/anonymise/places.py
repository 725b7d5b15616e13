"""Places and addresses. Each place or street becomes one invented word."""

from collections import Counter, defaultdict
from collections.abc import Set
from functools import cache

from snaps_rt.anonymise.clusters import cluster
from snaps_rt.anonymise.pseudonyms import Pseudonyms
from snaps_rt.anonymise.public import PLACE, PublicNames, place_names
from snaps_rt.anonymise.secret import Secret
from snaps_rt.certificates.particulars import read_address
from snaps_rt.certificates.words import fold


class Places:
    def __init__(
        self,
        places: Counter[str],
        addresses: Counter[str],
        public: PublicNames,
        taboo: Set[str],
        secret: Secret,
    ) -> None:
        uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for text, count in places.items():
            uses[fold(text)][PLACE] += count
        houses = set()
        for text, count in addresses.items():
            number, street, place = read_address(text)
            uses[street][PLACE] += count
            uses[place][PLACE] += count
            if number:
                houses.add((street, number))
        uses.pop("", None)
        self._members = cluster(uses)
        random = secret.random("places")
        self._pseudonyms = Pseudonyms(self._members, place_names(public, taboo), taboo, random).of
        self._numbers = self._renumbered(houses, secret)
        self.place = cache(self._place)
        self.address = cache(self._address)

    def _place(self, text: str) -> str:
        return self._word(fold(text))

    def _address(self, text: str) -> str:
        number, street, place = read_address(text)
        house = f"{self._numbers[self._house(street, number)]} " if number else ""
        # The comma stays before a place with no street, or the place would be read as one.
        return (
            house + (self._word(street) or "-" * bool(place)) + (place and f", {self._word(place)}")
        )

    def _word(self, folded: str) -> str:
        return folded and self._pseudonyms[folded].capitalize()

    def _house(self, street: str, number: int) -> tuple[str, int]:
        """A misspelt street has the same houses."""
        return self._members[street].head.word, number

    def _renumbered(
        self, houses: set[tuple[str, int]], secret: Secret
    ) -> dict[tuple[str, int], int]:
        distinct = sorted({self._house(*house) for house in houses})
        secret.random("houses").shuffle(distinct)
        counted: Counter[str] = Counter()
        numbers = {}
        for street, number in distinct:
            counted[street] += 1
            numbers[street, number] = counted[street]
        return numbers
