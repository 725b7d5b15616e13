"""A record as the index needs it: folded, in grams, and with its block keys."""

from array import array
from functools import lru_cache
from typing import Final

from anyascii import anyascii
from rapidfuzz.utils import default_process

from snaps_rt.blocking.field_bands import FieldBands
from snaps_rt.blocking.tree import SEPARATOR
from snaps_rt.errors import InvalidInputError
from snaps_rt.matching.rarity import packed_grams

MAX_VALUE_LENGTH: Final = 1_000  # characters
_BLANKS: Final = ("None", "nan", "<NA>", "NaT")  # as Python and data frames print them


class Value:
    def __init__(self, folded: str, grams: bytes, shares: array[int]) -> None:
        self.folded = folded
        self.grams = grams
        self.shares = shares


class Reading:
    def __init__(self, values: list[Value], bands: FieldBands) -> None:
        self.texts = SEPARATOR.join([value.folded for value in values])
        self.grams = b"".join([value.grams for value in values])
        self.keys = bands.keys([value.shares for value in values])


class RecordReader:
    def __init__(self, fields: int, n: int, bands: int, rows: int) -> None:
        self._fields = fields
        self._n = n
        self._bands = FieldBands(fields, n, bands, rows)
        self._value = lru_cache(maxsize=1 << 13)(self._read_value)

    def read(self, values: list[object]) -> Reading:
        if len(values) != self._fields:
            raise InvalidInputError(f"a record has {self._fields} values, not {len(values)}")
        texts = [value if isinstance(value, str) else _as_text(value) for value in values]
        return Reading([self._value(field, text) for field, text in enumerate(texts)], self._bands)

    def _read_value(self, field: int, text: str) -> Value:
        folded = " ".join(default_process(anyascii(text[: MAX_VALUE_LENGTH + 1])).split())
        if max(len(text), len(folded)) > MAX_VALUE_LENGTH:
            raise InvalidInputError(f"a value may have at most {MAX_VALUE_LENGTH:,} characters")
        grams = packed_grams(field, folded, self._n) if folded else b""
        return Value(folded, grams, self._bands.shares(field, folded))


def _as_text(value: object) -> str:
    text = str(value)
    return "" if text in _BLANKS else text
