"""Finds the words that the linker would take for kin of a word."""

from collections import defaultdict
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
_LOOSELY_ALIKE: Final = 0.8  # low enough for a long name cut to three letters


class Relation(NamedTuple):
    """All that the linker asks about two spellings."""

    likeness: int
    edits: int
    same_sound: bool


def relation(one: str, other: str) -> Relation:
    edits = OSA.distance(one, other, score_cutoff=MENDABLE)
    return Relation(name_likeness(one, other), edits, sound_alike(one, other))


def are_alike(one: str, other: str) -> bool:
    return name_likeness(one, other) != DIFFERENT


class Neighbours:
    """Rows are bounded, so add the words that matter most first."""

    def __init__(self) -> None:
        self._by_grams = GramIndex(Tables(), b"g")
        self._by_start: defaultdict[str, list[str]] = defaultdict(list)
        self._known_forenames: list[str] = []

    def add(self, word: str) -> None:
        self._by_grams.add(word)
        if len(row := self._by_start[_start(word)]) < ROW_LIMIT:
            row.append(word)
        if is_known_forename(word):
            self._known_forenames.append(word)

    def alike(self, word: str) -> list[str]:
        found = list(self._by_grams.near(word, MENDABLE))
        loose = process.extract(
            word,
            self._by_start[_start(word)],
            scorer=JaroWinkler.similarity,
            score_cutoff=_LOOSELY_ALIKE,
            limit=None,
        )
        found += [other for other, _, _ in loose]
        if is_known_forename(word):
            found += self._known_forenames
        return [other for other in dict.fromkeys(found) if other != word and are_alike(word, other)]


def _start(word: str) -> str:
    return word[:4] if word.startswith("mac") else word[:2]
