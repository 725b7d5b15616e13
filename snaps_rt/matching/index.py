"""An index of records in memory, which can be asked and changed in any order."""

from collections.abc import Hashable, Iterable
from typing import Any, Final, NamedTuple

from snaps_rt.blocking.blocks import Blocks, Tuning
from snaps_rt.blocking.field_bands import usual_bands
from snaps_rt.blocking.tree import SEPARATOR
from snaps_rt.errors import InvalidInputError, NotFoundError
from snaps_rt.matching.rarity import Rarity
from snaps_rt.matching.reading import Reading, RecordReader
from snaps_rt.store.table import Tables

MAX_FIELDS: Final = 100
MAX_HASHES: Final = 2_000  # k times l
_USUAL: Final = Tuning()
_QUERY: Final = 0  # the number under which the blocks ask about a query


class Match[Id: Hashable](NamedTuple):
    id: Id
    score: float  # from 0 to 1


class MatchIndex[Id: Hashable]:
    """Records of so many fields, each under an id. One thread at a time may use it.

    `n` is the length of a gram. There are `bands` (the paper's l) of `rows` (its k) MinHash values.
    `Tuning` describes the rest.
    """

    def __init__(
        self,
        fields: int,
        *,
        n: int = 2,
        rows: int = 4,
        bands: int | None = None,
        gamma: int = _USUAL.gamma,
        theta: float = _USUAL.theta,
        phi: float = _USUAL.phi,
        alpha: float = _USUAL.alpha,
    ) -> None:
        bands = usual_bands(fields) if bands is None else bands
        tuning = Tuning(gamma, theta, alpha, phi)
        _check(fields, n, rows, bands, tuning)
        self._reader = RecordReader(fields, n, bands, rows)
        self._tables = Tables()
        self._blocks = Blocks(self._tables, b"", 0, self._describe, tuning)
        self._rarity = Rarity()
        # The blocks know a record by its number, which is its place in these three lists.
        self._ids: list[Any] = [None]
        self._texts = [""]
        self._grams = [b""]
        self._numbers: dict[Id, int] = {}
        self._freed: list[int] = []

    def add(self, record_id: Id, values: Iterable[object]) -> None:
        """A value is text, a number, or None. An id that is there already is refused."""
        self._add(record_id, self._read(values))

    def query(self, values: Iterable[object], top: int = 10) -> list[Match[Id]]:
        """The best matches, best first. It changes no record."""
        return self._query(self._read(values), top)

    def query_and_add(
        self, record_id: Id, values: Iterable[object], top: int = 10
    ) -> list[Match[Id]]:
        """As `query` and then `add`, but the values are read once."""
        reading = self._read(values)
        matches = self._query(reading, top)
        self._add(record_id, reading)
        return matches

    def remove(self, record_id: Id) -> None:
        if record_id not in self._numbers:
            raise NotFoundError(f"there is no record {record_id!r}")
        number = self._numbers.pop(record_id)
        reading = self._read(self._describe(number))  # folding it again changes nothing
        for key in reading.keys:
            self._blocks.remove(key, number)
        self._tables.keep_in_memory()
        self._rarity.count(reading.grams, -1)
        self._keep(number, None, "", b"")
        self._freed.append(number)

    def __len__(self) -> int:
        return len(self._numbers)

    def __contains__(self, record_id: object) -> bool:
        return record_id in self._numbers

    def _add(self, record_id: Id, reading: Reading) -> None:
        if record_id in self._numbers:
            raise InvalidInputError(f"the id {record_id!r} is there already")
        number = self._numbers[record_id] = self._freed.pop() if self._freed else self._new_number()
        self._keep(number, record_id, reading.texts, reading.grams)
        self._rarity.count(reading.grams, 1)
        self._blocks.add_to_each(reading.keys, number)
        self._tables.keep_in_memory()

    def _query(self, reading: Reading, top: int) -> list[Match[Id]]:
        if top < 1:
            raise InvalidInputError("`top` must be at least 1")
        self._texts[_QUERY] = reading.texts
        numbers = sorted(self._blocks.collisions(reading.keys, _QUERY))
        if not numbers:
            return []
        scores = self._rarity.scores(reading.grams, [self._grams[number] for number in numbers])
        best = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)[:top]
        return [Match(self._ids[numbers[at]], scores[at]) for at in best]

    def _read(self, values: Iterable[object]) -> Reading:
        if isinstance(values, (str, dict)):  # whose letters or keys would pass for values
            raise InvalidInputError("give a record's values as a list, in the order of its fields")
        return self._reader.read(list(values))

    def _new_number(self) -> int:
        self._ids.append(None)
        self._texts.append("")
        self._grams.append(b"")
        return len(self._ids) - 1

    def _keep(self, number: int, record_id: Id | None, texts: str, grams: bytes) -> None:
        self._ids[number], self._texts[number], self._grams[number] = record_id, texts, grams

    def _describe(self, number: int) -> list[str]:
        return self._texts[number].split(SEPARATOR)


def _check(fields: int, n: int, rows: int, bands: int, tuning: Tuning) -> None:
    ranges = {
        "the number of fields": (fields, 1, MAX_FIELDS),
        "n": (n, 1, 10),
        "k, the rows of a band,": (rows, 1, MAX_HASHES),
        "l, the number of bands,": (bands, 1, MAX_HASHES // max(rows, 1)),
        "gamma": (tuning.gamma, 2, 1_000_000),
        "theta": (tuning.theta, 0, 1),
        "phi": (tuning.phi, 0, 1),
        "alpha": (tuning.alpha, 0, 1),
    }
    for name, (value, least, most) in ranges.items():
        if not least <= value <= most:
            raise InvalidInputError(f"{name} must be from {least:,} to {most:,}, and is {value}")
