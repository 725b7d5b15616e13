"""n-grams, and a small index of words by them."""

from typing import Final

from rapidfuzz import process
from rapidfuzz.distance import OSA

from snaps_rt.store.table import Table, Tables, unpacker

ROW_LIMIT: Final = 1000


def grams(text: str, n: int) -> list[str]:
    """Every run of n characters, with the two ends marked."""
    padded = f"^{text}$" if n > 1 else text
    return [padded[start : start + n] for start in range(max(len(padded) - n + 1, 1))]


class GramIndex:
    """Words by their first, second and last bigram, of which a slip or two spares at least one.

    A full row takes no more words. The commonest are listed first, and those matter most.
    """

    def __init__(self, tables: Tables, prefix: bytes) -> None:
        self._rows: Table[list[str]] = tables.open(prefix, 8_000, unpacker(list[str]))

    def add(self, word: str) -> None:
        for key in _keys(word):
            row = self._rows.get(key) or []
            if len(row) < ROW_LIMIT:
                row.append(word)
                self._rows.put(key, row)

    def remove(self, word: str) -> None:
        for key in _keys(word):
            self._rows.put(key, [other for other in self._rows.get(key) or () if other != word])

    def near(self, word: str, edits: int) -> dict[str, int]:
        """Listed words within so many edits, each with its distance."""
        words: list[str] = []
        for key in _keys(word):
            words += self._rows.get(key) or ()
        found = process.extract(word, words, scorer=OSA.distance, score_cutoff=edits, limit=None)
        return {other: int(distance) for other, distance, _ in found}


def _keys(word: str) -> list[str]:
    """A short word has too few bigrams, and goes by its two ends. Five letters go both ways."""
    keys = [f"{word[0]}.", f".{word[-1]}"] if len(word) <= 5 else []
    return keys if len(word) < 5 else [*keys, f"{word[:2]}<", f"{word[2:4]}=", f"{word[-2:]}>"]
