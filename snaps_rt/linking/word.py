"""The rows of a lexicon."""

from typing import Final

from snaps_rt.store.table import pack, unpacker


class Word:
    """One distinct spelling. The lists have an item for each slot of its lexicon."""

    count: int = 0
    recheck_count: int = 0  # `standards` is worked out again when the word's count reaches this,
    recheck_total: int = 0  # or the whole lexicon's reaches this
    listed: bool = False  # common enough for other spellings to be mended to it

    def __init__(
        self, code: int, text: str, counts: list[int], standards: list[int], root: int
    ) -> None:
        self.code = code
        self.text = text
        self.counts = counts
        self.standards = standards  # the code of the word that it is taken to mean
        self.root = root  # shared by a forename and its pet forms


class Census:
    def __init__(self, size: int, total: int, totals: list[int]) -> None:
        self.size = size
        self.total = total
        self.totals = totals  # by slot


_unpack_word: Final = unpacker(tuple[int, str, list[int], list[int], int, int, int, int, bool])
_unpack_census: Final = unpacker(tuple[int, int, list[int]])


def encode_word(word: Word) -> bytes:
    fixed = (word.code, word.text, word.counts, word.standards, word.root)
    return pack((*fixed, word.count, word.recheck_count, word.recheck_total, word.listed))


def decode_word(stored: bytes) -> Word:
    row = _unpack_word(stored)
    word = Word(row[0], row[1], row[2], row[3], row[4])
    word.count, word.recheck_count, word.recheck_total, word.listed = row[5:]
    return word


def encode_census(census: Census) -> bytes:
    return pack((census.size, census.total, census.totals))


def decode_census(stored: bytes) -> Census:
    return Census(*_unpack_census(stored))
