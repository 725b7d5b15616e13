"""The similarity-aware index: from any spelling to the words in use that are like it."""

import struct
from collections.abc import Callable
from functools import lru_cache
from hashlib import blake2b
from typing import Final
from zlib import crc32

from rapidfuzz import process
from rapidfuzz.distance import OSA

from snaps_rt.certificates.words import UNREAD
from snaps_rt.linking.lexicon import Lexicon
from snaps_rt.search.likeness import EXACT, Likeness, edits_allowed
from snaps_rt.search.pages import PagedSets
from snaps_rt.store.table import Table, Tables, unpacker

MAX_NEIGHBOURS: Final = 200
REMEMBERED: Final = 4_000  # words asked for
USES_PER_ROW: Final = 64
TEXT_BYTES: Final = 20

# A word's code, and as much of its text as fits, padded with zeros.
_RECORD: Final = struct.Struct(f"<I{TEXT_BYTES}s")
WORD_BYTES: Final = _RECORD.size


class Spellings:
    """Each word is filed under its three thirds, of which two slips leave one whole.

    A swap of letters may straddle two thirds, so they are also sought with such a swap undone.

    Lists of neighbours would answer sooner, but a new word would have to rewrite all of theirs.
    A word is filed only while someone's card uses it, which keeps out the slips that the linker
    has mended: a common name has hundreds.
    """

    def __init__(self, tables: Tables, prefix: bytes, lexicon: Lexicon, likeness: Likeness) -> None:
        self._lexicon = lexicon
        self._likeness = likeness
        self._uses: Table[list[int]] = tables.open(prefix + b"u", 4_000, unpacker(list[int]))
        self._words = PagedSets(tables, prefix + b"w", WORD_BYTES, code_of)
        self._edition: Table[int] = tables.open(prefix + b"e", 2, unpacker(int))
        self._remembered = lru_cache(REMEMBERED)(self._neighbours)

    def use(self, code: int, step: int) -> None:
        """Count one more card that uses this word, or with a `step` of -1, one fewer."""
        number, slot = code // USES_PER_ROW, code % USES_PER_ROW
        uses = self._uses.get(number) or [0] * USES_PER_ROW
        uses[slot] += step
        self._uses.put(number, uses)
        if uses[slot] == step:
            self._refile(code, self._words.add)
        elif uses[slot] == 0:
            self._refile(code, self._words.remove)
            if not any(uses):
                self._uses.delete(number)

    def near(self, asked: str) -> dict[int, int]:
        """Similarity by code, for the word itself and its nearest neighbours."""
        neighbours = dict(self._remembered(asked, self._edition.get(0) or 0))
        if code := self._lexicon.code(asked):
            neighbours[code] = EXACT
        return neighbours

    def _neighbours(self, asked: str, edition: int) -> list[tuple[int, int]]:
        """`edition` is there to keep what is remembered from outliving the words it came from."""
        scored = [
            (code, similarity)
            for code, text in self._candidates(asked).items()
            if (similarity := self._likeness.similarity(asked, text))
        ]
        return sorted(scored, key=lambda pair: (-pair[1], pair[0]))[:MAX_NEIGHBOURS]

    def _candidates(self, asked: str) -> dict[int, str]:
        edits = edits_allowed(asked)
        keys = self._likeness.seeking_keys(asked) + _unread_sought(asked[:TEXT_BYTES])
        found = self._filed_under(keys)
        # A long word is filed cut short, and slips before the cut move it.
        for stem in {asked[:cut] for cut in range(TEXT_BYTES - edits, TEXT_BYTES + edits + 1)}:
            by_thirds = self._filed_under(_thirds_sought(stem, edits))
            close = process.extract(
                stem.encode(), by_thirds, scorer=OSA.distance, score_cutoff=edits, limit=None
            )
            found.update({code: text for text, _, code in close})
        return {
            code: text.decode() if len(text) < TEXT_BYTES else self._lexicon.word(code).text
            for code, text in found.items()
        }

    def _filed_under(self, keys: list[str]) -> dict[int, bytes]:
        records = b"".join([page for set_id in _ids(keys) for page in self._words.pages(set_id)])
        return {code: text.rstrip(b"\0") for code, text in _RECORD.iter_unpack(records)}

    def _refile(self, code: int, change: Callable[[int, bytes], None]) -> None:
        text = self._lexicon.word(code).text
        record = _RECORD.pack(code, text.encode())
        keys = _thirds(text[:TEXT_BYTES]) + self._likeness.filing_keys(text)
        for set_id in _ids([*keys, UNREAD + text[0] + text[-1]] if UNREAD in text else keys):
            change(set_id, record)
        # A checksum of the words filed. A count of changes would depend on the batches.
        checksum = int.from_bytes(blake2b(record, digest_size=7).digest(), "big")
        if edition := (self._edition.get(0) or 0) ^ checksum:
            self._edition.put(0, edition)
        else:
            self._edition.delete(0)


def _thirds(word: str) -> list[str]:
    length = len(word)
    first, second = length // 3, 2 * length // 3
    return [
        f"{length}<{word[:first]}",
        f"{length}={word[first:second]}",
        f"{length}>{word[second:]}",
    ]


def _thirds_sought(asked: str, edits: int) -> list[str]:
    """The thirds that a word of each possible length could share with this one."""
    keys = []
    for length in range(max(len(asked) - edits, 1), len(asked) + edits + 1):
        first, second = length // 3, 2 * length // 3
        keys.append(f"{length}<{asked[:first]}")
        keys.append(f"{length}>{asked[second - length :]}")
        if edits > 1:
            # If only the middle is whole, a slip lies on each side, and each may have shifted it.
            growth = len(asked) - length
            for shift in range(max(growth - 1, -1), min(growth + 1, 1) + 1):
                keys.append(f"{length}={asked[first + shift : second + shift]}")
            if abs(growth) < edits:
                last = second + growth  # where the last third starts in `asked`
                keys.append(f"{length}<{asked[: first - 1]}{asked[first]}")
                keys.append(f"{length}>{asked[last - 1]}{asked[last + 1 :]}")
    return keys


def _unread_sought(asked: str) -> list[str]:
    """A partly read word is filed by its two ends too, and seeks any third that it has whole."""
    keys = [UNREAD + first + last for first in (asked[0], UNREAD) for last in (asked[-1], UNREAD)]
    if UNREAD in asked:
        start, end = asked.partition(UNREAD)[0], asked.rpartition(UNREAD)[2]
        for length in range(3, TEXT_BYTES + 1):
            if length // 3 <= len(start):
                keys.append(f"{length}<{start[: length // 3]}")
            elif length - 2 * length // 3 <= len(end):
                keys.append(f"{length}>{end[2 * length // 3 - length :]}")
    return keys


def _ids(keys: list[str]) -> set[int]:
    """Two keys with one checksum share a set, which only adds candidates."""
    return {crc32(key.encode()) for key in keys}


def code_of(record: bytes) -> int:
    return int.from_bytes(record[:4], "little")
