"""Distinct spellings: their codes, their counts (for AMB), and what a rare one probably meant."""

from collections.abc import Callable, Iterable
from typing import Final

from snaps_rt.blocking.grams import GramIndex
from snaps_rt.certificates.words import UNREAD, is_mostly_unread
from snaps_rt.linking.word import (
    Census,
    Word,
    decode_census,
    decode_word,
    encode_census,
    encode_word,
)
from snaps_rt.store.cell import Cell
from snaps_rt.store.table import Table, Tables, unpacker

LISTED_FROM: Final = 4
# How many times commoner than its own count allows a neighbour must be, by edits.
DOMINANCE: Final = (1, 4, 24)


class Lexicon:
    """Codes run from 1 in order of first sight. A word is counted in the slot it was written in."""

    def __init__(
        self, tables: Tables, prefix: bytes, slots: int = 1, root_of: Callable[[str], str] = str
    ) -> None:
        self.rows = prefix + b"w"  # the prefix under which its words are stored
        self._slots = slots
        self._root_of = root_of
        self._codes: Table[int] = tables.open(prefix + b"c", 60_000, unpacker(int))
        self._words: Table[Word] = tables.open(self.rows, 60_000, decode_word, encode_word)
        self._census = Cell(
            tables, prefix + b"n", lambda: Census(0, 0, [0] * slots), decode_census, encode_census
        )
        self._listed = GramIndex(tables, prefix + b"g")

    @property
    def census(self) -> Census:
        return self._census.value

    @property
    def size(self) -> int:
        return self.census.size

    def code(self, text: str) -> int:
        return self._codes.get(text) or 0

    def word(self, code: int) -> Word:
        return self._words.require(code)

    def see(self, text: str, slot: int, step: int) -> Word:
        """The word, entered if it is new. `step` is 1 to count it, 0 not to, -1 to uncount it."""
        code = self._codes.get(text)
        word = self._enter(text) if code is None else self._words.require(code)
        census = self._census.value
        if step:
            word.count += step
            word.counts[slot] += step
            census.total += step
            census.totals[slot] += step
            self._words.put(word.code, word)
            self._census.touch()
        if word.count >= word.recheck_count or census.total >= word.recheck_total:
            self._recheck(word, census.total)
        return word

    def drop(self, codes: set[int], all_words: Iterable[Word]) -> None:
        """Forget words that nothing uses. Any that was taken for a slip of one stands by itself."""
        for stored in all_words:
            if stored.code not in codes and not codes.isdisjoint(stored.standards):
                word = self.word(stored.code)
                word.standards = [word.code if code in codes else code for code in word.standards]
                self._words.put(word.code, word)
        for code in sorted(codes):
            word = self.word(code)
            self._codes.delete(word.text)
            self._words.delete(code)
            if word.listed:
                self._listed.remove(word.text)

    def _enter(self, text: str) -> Word:
        root_text = self._root_of(text)
        root = 0 if root_text == text else self.see(root_text, 0, 0).root
        census = self.census
        census.size += 1
        code = census.size
        word = Word(code, text, [0] * self._slots, [code] * self._slots, root or code)
        self._census.touch()
        self._codes.put(text, code)
        self._words.put(code, word)
        return word

    def _recheck(self, word: Word, total: int) -> None:
        word.recheck_count = 2 * word.count + 2
        word.recheck_total = 2 * total + 16
        word.standards = self._standards(word)
        if not word.listed and word.count >= LISTED_FROM and UNREAD not in word.text:
            word.listed = True
            self._listed.add(word.text)
        self._words.put(word.code, word)

    def _standards(self, word: Word) -> list[int]:
        """For each slot, a far commoner word a slip or two away, or else the word itself.

        The bar rises faster than the word's own count, since slips seldom repeat and names do.
        """
        standards = [word.code] * self._slots
        text = word.text
        if len(text) < 3 or word.root != word.code or is_mostly_unread(text):
            return standards
        unread = text.count(UNREAD)
        bar = 1.0 if unread else max(word.count, 1) ** 1.5
        best = [0.0] * self._slots
        for other_text, edits in self._listed.near(text, 1 if len(text) < 5 else 2).items():
            other = self._words.require(self._codes.require(other_text))
            dominance = DOMINANCE[max(edits - unread, 0)]
            if other is word or other.count < bar * dominance:
                continue
            for slot, count in enumerate(other.counts):
                if slot == 0 and self._slots > 1:
                    count = other.count - other.counts[-1]  # a forename of either sex
                support = count / dominance**2
                if support > best[slot] and count >= bar * dominance / 2:
                    best[slot], standards[slot] = support, other.standards[slot]
        return standards
