"""Causes of death and occupations: one that few people share gives way to one that many do."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from functools import cache
from typing import Final

from snaps_rt.anonymise.strata import Stratum
from snaps_rt.blocking.grams import grams
from snaps_rt.certificates.months import USUAL
from snaps_rt.certificates.numerals import plain
from snaps_rt.certificates.words import fold

NOT_KNOWN: Final = "not known"
LEAST_JACCARD: Final = 0.3  # below this, two texts share only stray pairs of letters
_DATE: Final = re.compile(rf"\d{{4}}|\d([./-])\d\d?\1\d|\b(?:{'|'.join(USUAL)})\b|'\d\d")


class Bearers:
    """Who bears each text in each stratum. Case and spacing do not make another text."""

    def __init__(self, k: int) -> None:
        self._k = k
        self._bearers: defaultdict[tuple[Stratum, str], set[Hashable]] = defaultdict(set)
        self._spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, text: str, stratum: Stratum, bearer: Hashable) -> None:
        spelling = " ".join(text.split())
        key = spelling.casefold()
        self._spellings[key][spelling] += 1
        if len(bearers := self._bearers[stratum, key]) < self._k:
            bearers.add(bearer)

    def frequent(self) -> list[tuple[Stratum, str]]:
        """Each in its commonest spelling."""
        return [
            (stratum, max(sorted(self._spellings[key]), key=self._spellings[key].__getitem__))
            for (stratum, key), bearers in sorted(self._bearers.items())
            if len(bearers) == self._k
        ]


class Commonplaces:
    def __init__(self, bearers: Bearers, names_something: Callable[[str], bool]) -> None:
        self._texts: defaultdict[Stratum, dict[str, str]] = defaultdict(dict)
        self._by_gram: defaultdict[tuple[Stratum, str], list[str]] = defaultdict(list)
        self._sizes: dict[str, int] = {}
        for stratum, text in bearers.frequent():
            # A disaster's many dead may share a cause that gives its place or date.
            if not names_something(text) and not _is_dated(text):
                self._texts[stratum][text.casefold()] = text
                self._sizes[text] = len(bigrams := _bigrams(text))
                for gram in bigrams:
                    self._by_gram[stratum, gram].append(text)
        self.nearest = cache(self._nearest)

    def _nearest(self, text: str, stratum: Stratum) -> str:
        if same := self._texts[stratum].get(" ".join(text.split()).casefold()):
            return same
        bigrams = _bigrams(text)
        shared = Counter(other for gram in bigrams for other in self._by_gram[stratum, gram])
        scored = (
            (count / (len(bigrams) + self._sizes[other] - count), other)
            for other, count in shared.items()
        )
        jaccard, nearest = max(scored, default=(0, ""))
        return nearest if jaccard >= LEAST_JACCARD else NOT_KNOWN


def _is_dated(text: str) -> bool:
    return _DATE.search(plain(text)) is not None


def _bigrams(text: str) -> set[str]:
    return set(grams(fold(text), 2))
