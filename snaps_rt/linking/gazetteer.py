"""Where places lie, and what the distance between two homes says of a link.

Real gazetteers repeat names. A name that may mean places far apart is taken to lie nowhere.
"""

from bisect import bisect_left
from contextlib import suppress
from itertools import combinations
from math import asin, cos, radians, sin, sqrt
from typing import Final
from zlib import crc32

from snaps_rt.linking.evidence import weight
from snaps_rt.linking.lexicon import Lexicon
from snaps_rt.store import keys
from snaps_rt.store.cell import Cell
from snaps_rt.store.table import Table, Tables, pack, unpacker

Point = tuple[int, int]  # latitude and longitude, in millionths of a degree

DEGREE: Final = 1_000_000
EARTH_KM: Final = 6371.0
SAME_SPOT_KM: Final = 10  # a town and its parish are often listed apart
WITHIN_COUNTY_KM: Final = 60
BANDS_KM: Final = (10.0, 30.0, 100.0)
PULLS: Final = (30, 12, 3, 1)  # how readily a family moves to a given place in each band, or beyond
# People do move far, and a gazetteer may know only a namesake of the place that was meant.
LEAST_WEIGHT: Final = -150
SURVEYED: Final = 64  # places
REMEMBERED: Final = 50_000  # names


class Survey:
    """The gazetteer's size, and each band's weight among the places that this store holds."""

    def __init__(self, names: int, checksum: int, due: int, weights: list[int]) -> None:
        self.names = names
        self.checksum = checksum  # of the entries, in any order
        self.due = due  # the weights are worked out again when places have been seen so often
        self.weights = weights


class Gazetteer:
    """Names are folded, as in the lexicon of places."""

    def __init__(self, tables: Tables, places: Lexicon) -> None:
        self.rows = keys.GAZETTEER + b"n"  # the prefix under which its entries are stored
        self._places = places
        self._entries: Table[list[Point]] = tables.open(self.rows, 2_000, decode_points)
        self._survey = Cell(tables, keys.GAZETTEER + b"s", _no_survey, _decode, _encode)
        self._meanings: dict[str, list[Point]] = {}
        self._remembered_for = 0

    @property
    def size(self) -> int:
        return self._survey.value.names

    def enter(self, name: str, points: list[Point]) -> None:
        """No points remove the name."""
        old = self._listed(name)
        if points:
            self._entries.put(name, points)
        else:
            self._entries.delete(name)
        survey = self._survey.value
        survey.names += int(bool(points)) - int(bool(old))
        survey.checksum += _checksum(name, points) - _checksum(name, old)
        survey.due = 0
        self._survey.touch()

    def meanings(self, name: str) -> list[Point]:
        """Everywhere that the name may mean; just one point if they all lie together."""
        checksum = self._survey.value.checksum
        if checksum != self._remembered_for or len(self._meanings) > REMEMBERED:
            self._meanings, self._remembered_for = {}, checksum
        points = self._meanings.get(name)
        if points is None:
            points = self._listed(name) or self._qualified(name)
            if all(kilometres(points[0], point) <= SAME_SPOT_KM for point in points):
                points = points[:1]
            self._meanings[name] = points
        return points

    def meanings_of(self, place: int) -> list[Point]:
        return self.meanings(self._places.word(place).text) if place else []

    def nearness(self, mine: list[int], theirs: list[int]) -> int:
        """The weight of the shortest move between two sets of homes, given that there was one."""
        here, there = self._located(mine), self._located(theirs)
        if not here or not there:
            return 0
        band = min([_band(one, other) for one in here for other in there])
        worth = self._survey.value.weights[band]
        # A home that cannot be placed may be the near one.
        return worth if len(here) == len(mine) and len(there) == len(theirs) else max(worth, 0)

    def keep_up(self) -> None:
        """Ten miles is near in a store of a country, and says nothing in a store of one glen."""
        survey = self._survey.value
        if survey.names and self._places.census.total >= survey.due:
            survey.due = self._places.census.total * 5 // 4 + 1
            survey.weights = _weights(self._sample())
            self._survey.touch()

    def _sample(self) -> list[tuple[Point, int]]:
        """Places from all through the lexicon, each with how often it has been seen."""
        sample: list[tuple[Point, int]] = []
        size = self._places.size
        for code in range(1, size + 1, size // (8 * SURVEYED) + 1):
            with suppress(KeyError):  # an erasure leaves gaps among the codes
                seen = self._places.word(code).count
                sample += [(point, seen) for point in self._located([code]) if seen > 0]
        return sorted(sample, key=lambda place: -place[1])[:SURVEYED]

    def _located(self, places: list[int]) -> list[Point]:
        return [points[0] for points in map(self.meanings_of, places) if len(points) == 1]

    def _listed(self, name: str) -> list[Point]:
        return self._entries.get(name) or []

    def _qualified(self, name: str) -> list[Point]:
        """Of "kilmuir skye", the Kilmuirs near Skye. Both parts must be listed."""
        words = name.split()
        for cut in range(len(words) - 1, 0, -1):
            points = self._listed(" ".join(words[:cut]))
            areas = self._listed(" ".join(words[cut:])) if points else []
            if areas:
                return [point for point in points if shortest(point, areas) <= WITHIN_COUNTY_KM]
        return []


def kilometres(one: Point, other: Point) -> float:
    north, other_north = radians(one[0] / DEGREE), radians(other[0] / DEGREE)
    across = radians((one[1] - other[1]) / DEGREE)
    chord = sin((north - other_north) / 2) ** 2
    chord += cos(north) * cos(other_north) * sin(across / 2) ** 2
    return 2 * EARTH_KM * asin(min(sqrt(chord), 1.0))


def shortest(point: Point, others: list[Point]) -> float:
    return min([kilometres(point, other) for other in others])


def _band(one: Point, other: Point) -> int:
    return bisect_left(BANDS_KM, kilometres(one, other))


def _weights(sample: list[tuple[Point, int]]) -> list[int]:
    """Each band's pull, against the mean pull between the homes of two strangers."""
    pairs = pull = 0
    for (one, seen), (other, other_seen) in combinations(sample, 2):
        pairs += seen * other_seen
        pull += seen * other_seen * PULLS[_band(one, other)]
    return [max(weight(each * pairs / pull), LEAST_WEIGHT) if pairs else 0 for each in PULLS]


def _checksum(name: str, points: list[Point]) -> int:
    return crc32(pack((name, points))) if points else 0


decode_points: Final = unpacker(list[Point])
_unpack: Final = unpacker(tuple[int, int, int, list[int]])


def _no_survey() -> Survey:
    return Survey(0, 0, 0, [0] * len(PULLS))


def _encode(survey: Survey) -> bytes:
    return pack((survey.names, survey.checksum, survey.due, survey.weights))


def _decode(stored: bytes) -> Survey:
    return Survey(*_unpack(stored))
