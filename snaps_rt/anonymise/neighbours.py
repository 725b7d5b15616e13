"""Finds the words that the linker would take for kin of a word."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Final, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA, JaroWinkler

from snaps_rt.blocking.grams import GramIndex
from snaps_rt.certificates.names import is_known_forename, sound_alike
from snaps_rt.linking.compare_names import name_likeness
from snaps_rt.linking.outcomes import DIFFERENT
from snaps_rt.store.table import Tables

MENDABLE: Final = 2  # the most edits that the linker takes for a slip
ROW_LIMIT: Final = 1000
_LOOSE_LIMIT: Final = 12
_LOOSELY_ALIKE: Final = 0.8  # low enough for a long name cut to three letters


class Relation(NamedTuple):
    """All that the linker asks about two spellings."""

    likeness: int
    edits: int
    same_sound: bool


def edits(one: str, other: str) -> int:
    """Any number beyond mending counts as one more than `MENDABLE`."""
    return OSA.distance(one, other, score_cutoff=MENDABLE)


def relation(one: str, other: str) -> Relation:
    return Relation(name_likeness(one, other), edits(one, other), sound_alike(one, other))


def are_alike(one: str, other: str) -> bool:
    return name_likeness(one, other) != DIFFERENT


class Neighbours:
    """Rows are bounded, so add the words that matter most first."""

    def __init__(self) -> None:
        self._ranks: dict[str, int] = {}
        self._by_grams = GramIndex(Tables(), b"g")
        self._by_start: defaultdict[str, list[str]] = defaultdict(list)
        self._known_forenames: list[str] = []

    def add(self, word: str) -> None:
        self._ranks[word] = len(self._ranks)
        self._by_grams.add(word)
        if len(row := self._by_start[_start(word)]) < ROW_LIMIT:
            row.append(word)
        if is_known_forename(word):
            self._known_forenames.append(word)

    def alike(self, word: str) -> Iterator[str]:
        """Slips first. Later kinds are not looked for unless they are asked for."""
        seen = {word}
        for other in self.candidates(word):
            if other not in seen:
                seen.add(other)
                if are_alike(word, other):
                    yield other

    def earliest_alike(self, word: str, limit: int) -> list[str]:
        candidates = sorted(set(self.candidates(word)), key=self._ranks.__getitem__)
        return list(islice((other for other in candidates if are_alike(word, other)), limit))

    def candidates(self, word: str) -> Iterator[str]:
        """Words that may be alike, perhaps with repeats."""
        yield from self._by_grams.near(word, MENDABLE)
        loose = process.extract(
            word,
            self._by_start[_start(word)],
            scorer=JaroWinkler.similarity,
            score_cutoff=_LOOSELY_ALIKE,
            limit=_LOOSE_LIMIT,
        )
        yield from (other for other, _, _ in loose)
        if is_known_forename(word):
            yield from self._known_forenames


def _start(word: str) -> str:
    return word[:4] if word.startswith("mac") else word[:2]
