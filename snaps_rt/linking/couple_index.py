"""Finding the earlier appearances of a couple.

A couple is filed under one of its two mentions, the anchor. A record is the anchor's number
followed by a byte for each of the four names, so most neighbours are dismissed without loading.
"""

from typing import Final

from snaps_rt.blocking.blocks import Blocks, Tuning
from snaps_rt.blocking.minhash import Bands
from snaps_rt.linking.dating import YEAR
from snaps_rt.linking.lexicon import Lexicon
from snaps_rt.linking.mention import MALE, Mention
from snaps_rt.linking.people import People
from snaps_rt.linking.vocabulary import COHORT, Vocabulary
from snaps_rt.store import keys
from snaps_rt.store.table import Tables

# The bits of `Mention.filed`.
BY_WEDDING: Final = 1
BY_ADDRESS: Final = 2
BY_SPELLING: Final = 4
BY_BANDS: Final = 8
IN_COHORT: Final = 16  # counted as a new couple
COUPLE_BITS: Final = 31
STRONG: Final = 64  # not stored: a neighbour that shares most of the names

GRAM_SIZE: Final = 2
BANDS: Final = 10
ROWS: Final = 4
SHORTLIST: Final = 8


class Appearance:
    """One couple on one certificate."""

    __slots__ = ("anchor", "band_keys", "exact_keys", "husband", "known", "record", "roots", "wife")

    def __init__(self, anchor: Mention, partner: Mention, vocabulary: Vocabulary) -> None:
        self.anchor = anchor
        self.husband, self.wife = _spouses(anchor, partner)
        self.roots = roots = _roots(self.husband, self.wife, vocabulary.names)
        self.record = anchor.number
        self.known = 0
        for root in roots:
            self.record = self.record << 8 | (root % 255 + 1 if root else 0)
            self.known += root > 0
        self.band_keys: list[int] = []  # worked out only if they are needed
        self.exact_keys: list[tuple[int, str]] = []
        if self.known and anchor.wedding > 10_000 and anchor.wedding % 100:
            self.exact_keys.append((BY_WEDDING, f"w{anchor.wedding}"))
        if self.known and anchor.address:
            self.exact_keys.append((BY_ADDRESS, f"a{anchor.address}"))
        if self.known >= 2:
            self.exact_keys.append((BY_SPELLING, f"{roots[0]} {roots[1]} {roots[2]} {roots[3]}"))


class CoupleIndex:
    """Blocks on equal values are asked first, being cheap. LSH finds what they miss."""

    def __init__(self, tables: Tables, people: People, vocabulary: Vocabulary) -> None:
        self._people = people
        self._vocabulary = vocabulary
        self._bands = Bands(GRAM_SIZE, BANDS, ROWS)
        prefix, tuning = keys.COUPLE_BLOCKS, Tuning()
        self._exact = Blocks(tables, prefix + b"e", 60_000, self._describe, tuning)
        self._banded = Blocks(tables, prefix + b"l", 100_000, self._describe, tuning)

    def appearance(self, number: int) -> Appearance | None:
        """None if a correction has left this mention the anchor of no couple."""
        anchor = self._people.mention(number)
        return self._anchored_by(anchor) if anchor.is_anchor else None

    def filed(self, number: int) -> Appearance:
        return self._anchored_by(self._people.mention(number))

    def _anchored_by(self, anchor: Mention) -> Appearance:
        return Appearance(anchor, self._people.mention(anchor.partners[0]), self._vocabulary)

    def equal(self, query: Appearance) -> dict[int, int]:
        """Anchors that share a wedding, address or spelling, with a bit for each they share."""
        found: dict[int, int] = {}
        for bit, key in query.exact_keys:
            for record in self._exact.neighbours(key, query.record):
                in_common = names_in_common(record, query.record)
                if in_common:
                    strong = STRONG if 2 * in_common > query.known else 0
                    found[record >> 32] = found.get(record >> 32, 0) | bit | strong
        return found

    def similar(self, query: Appearance) -> list[int]:
        """The anchors whose four names are most like these, best first."""
        if query.known < 2:
            return []
        ranked = []
        for record, shared in self._banded.collisions(self._band_keys(query), query.record).items():
            in_common = names_in_common(record, query.record)
            if in_common + shared >= 4 or in_common >= query.known - 1:
                ranked.append((-2 * in_common - shared, record >> 32))
        ranked.sort()
        return [anchor for _, anchor in ranked[:SHORTLIST]]

    def file(self, appearance: Appearance, bits: int) -> None:
        anchor = appearance.anchor
        bits &= ~anchor.filed
        before = anchor.filed
        for bit, key in appearance.exact_keys:
            if bits & bit:
                anchor.filed |= bit
                self._exact.add(key, appearance.record)
        if bits & BY_BANDS and appearance.known >= 2:
            anchor.filed |= BY_BANDS
            self._banded.add_to_each(self._band_keys(appearance), appearance.record)
        if bits & IN_COHORT:
            anchor.filed |= IN_COHORT
            self._vocabulary.cohorts.add(appearance.wife.era // COHORT, 1)
        if anchor.filed != before:
            self._people.touch(self._people.holder(anchor.number))

    def unfile(self, anchor: Mention) -> None:
        if not anchor.filed & COUPLE_BITS:
            return
        appearance = self.filed(anchor.number)
        for bit, key in appearance.exact_keys:
            if anchor.filed & bit:
                self._exact.remove(key, appearance.record)
        if anchor.filed & IN_COHORT:
            self._vocabulary.cohorts.add(appearance.wife.era // COHORT, -1)
        if anchor.filed & BY_BANDS:
            for band_key in self._band_keys(appearance):
                self._banded.remove(band_key, appearance.record)

    def _band_keys(self, appearance: Appearance) -> list[int]:
        """Grams are tagged by spouse but not by field, so that swapped names still meet."""
        if not appearance.band_keys:
            word = self._vocabulary.names.word
            tagged = zip("hhww", appearance.roots, strict=True)
            names = [(spouse, word(root).text) for spouse, root in tagged if root]
            appearance.band_keys = self._bands.keys(names)
        return appearance.band_keys

    def _describe(self, record: int) -> list[str]:
        anchor, names = self._people.mention(record >> 32), self._vocabulary.names
        husband, wife = _spouses(anchor, self._people.mention(anchor.partners[0]))
        attributes = [
            names.word(root).text if root else "" for root in _roots(husband, wife, names)
        ]
        attributes.append(str(anchor.era // (10 * YEAR)).zfill(3))
        return attributes


def _spouses(anchor: Mention, partner: Mention) -> tuple[Mention, Mention]:
    return (partner, anchor) if partner.side == MALE else (anchor, partner)


def _roots(husband: Mention, wife: Mention, names: Lexicon) -> list[int]:
    """The four names, with pet forms taken for the forenames that they stand for."""
    his = names.word(husband.forename).root if husband.forename else 0
    hers = names.word(wife.forename).root if wife.forename else 0
    return [his, husband.surname, hers, wife.surname]


def names_in_common(one: int, other: int) -> int:
    """How many of two records' names have the same byte, for the same spouse in either field."""
    count = 0
    for shift in range(0, 32, 16):
        first, second = other >> shift + 8 & 255, other >> shift & 255
        forename, surname = one >> shift + 8 & 255, one >> shift & 255
        if forename and (forename == first or forename == second):
            count += 1
        if surname and (surname == second or surname == first):
            count += 1
    return count
