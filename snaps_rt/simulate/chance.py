"""Weighted lists, written as text so that they read like the tables they are."""

from bisect import bisect
from itertools import accumulate
from random import Random

YEAR = 365.25  # days


class Urn:
    """Comma-separated entries, each a weight and then a text: `12 John, 3 Hugh`."""

    def __init__(self, table: str) -> None:
        entries = [entry.split() for entry in table.split(",")]
        self._texts = [" ".join(words[1:]) for words in entries]
        self._bounds = list(accumulate(int(words[0]) for words in entries))

    def draw(self, random: Random) -> str:
        return self._texts[bisect(self._bounds, random.random() * self._bounds[-1])]


def years(random: Random, least: float, most: float, likeliest: float | None = None) -> int:
    """A span of between `least` and `most` years, in days."""
    return int(YEAR * random.triangular(least, most, likeliest))
