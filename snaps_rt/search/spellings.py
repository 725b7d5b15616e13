"""The similarity-aware index: from any spelling to the words in use that are like it."""

import struct
from typing import Final
from zlib import crc32

from rapidfuzz import process
from rapidfuzz.distance import OSA

from snaps_rt.linking.lexicon import Lexicon
from snaps_rt.search.likeness import EXACT, Likeness, edits_allowed
from snaps_rt.search.pages import PagedSets
from snaps_rt.store.table import Table, Tables, unpacker

MAX_NEIGHBOURS: Final = 200
USES_PER_ROW: Final = 64
TEXT_BYTES: Final = 20

# A word's code, and as much of its text as fits, padded with zeros.
_RECORD: Final = struct.Struct(f"<I{TEXT_BYTES}s")


class Spellings:
    """Each word is filed under its three thirds, of which two slips must leave one whole.

    Lists of neighbours would answer sooner, but a new word would have to rewrite all of theirs.
    A word is filed only while someone's card uses it, which keeps out the slips that the linker
    has mended: a common name has hundreds.
    """

    def __init__(self, tables: Tables, prefix: bytes, lexicon: Lexicon, likeness: Likeness) -> None:
        self._lexicon = lexicon
        self._likeness = likeness
        self._uses: Table[list[int]] = tables.open(prefix + b"u", 4_000, unpacker(list[int]))
        self._words = PagedSets(tables, prefix + b"w", _RECORD.size, _code_of)

    def use(self, code: int, step: int) -> None:
        """Count one more card that uses this word, or with a `step` of -1, one fewer."""
        number, slot = divmod(code, USES_PER_ROW)
        uses = self._uses.get(number) or [0] * USES_PER_ROW
        uses[slot] += step
        self._uses.put(number, uses)
        if uses[slot] == step:
            self._file(code)
        elif uses[slot] == 0:
            self._unfile(code)
            if not any(uses):
                self._uses.delete(number)

    def near(self, asked: str) -> dict[int, int]:
        """Similarity by code, for the word itself and its nearest neighbours."""
        ranked = sorted(
            (-self._likeness.similarity(asked, text), code)
            for code, text in self._candidates(asked).items()
        )
        neighbours = {code: -negated for negated, code in ranked[:MAX_NEIGHBOURS] if negated}
        if code := self._lexicon.code(asked):
            neighbours[code] = EXACT
        return neighbours

    def _candidates(self, asked: str) -> dict[int, str]:
        stem, edits = asked[:TEXT_BYTES], edits_allowed(asked)
        by_thirds = self._filed_under(_thirds_sought(stem, edits))
        close = process.extract(
            stem.encode(), by_thirds, scorer=OSA.distance, score_cutoff=edits, limit=None
        )
        found = self._filed_under(self._likeness.seeking_keys(asked))
        found.update({code: text for text, _, code in close})
        return {
            code: text.decode() if len(text) < TEXT_BYTES else self._lexicon.word(code).text
            for code, text in found.items()
        }

    def _filed_under(self, keys: list[str]) -> dict[int, bytes]:
        records = b"".join([page for set_id in _ids(keys) for page in self._words.pages(set_id)])
        return {code: text.rstrip(b"\0") for code, text in _RECORD.iter_unpack(records)}

    def _file(self, code: int) -> None:
        text = self._lexicon.word(code).text
        for set_id in self._sets_of(text):
            self._words.add(set_id, _RECORD.pack(code, text.encode()))

    def _unfile(self, code: int) -> None:
        text = self._lexicon.word(code).text
        for set_id in self._sets_of(text):
            self._words.remove(set_id, _RECORD.pack(code, text.encode()))

    def _sets_of(self, text: str) -> set[int]:
        return _ids(_thirds(text[:TEXT_BYTES]) + self._likeness.filing_keys(text))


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
        # If only the middle is whole, then one slip lies before it, and may have shifted it.
        for start in range(max(first - 1, 0), first + 2):
            keys.append(f"{length}={asked[start : start + second - first]}")
    return keys


def _ids(keys: list[str]) -> set[int]:
    """Two keys with one checksum share a set, which only adds candidates."""
    return {crc32(key.encode()) for key in keys}


def _code_of(record: bytes) -> int:
    return int.from_bytes(record[:4], "little")
