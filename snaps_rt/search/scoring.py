"""The score of each posting: a weighted mean of its similarities in the fields asked for."""

from collections.abc import Callable
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from snaps_rt.search.card import NAMED
from snaps_rt.search.likeness import EXACT, UNKNOWN
from snaps_rt.search.postings import AS_SPELT, FIELDS
from snaps_rt.search.terms import Terms
from snaps_rt.search.vicinity import Vicinity

POSTING: Final = np.dtype([(name, "<" + code) for name, code in FIELDS])

# Both names outweigh everything else, so a namesake always beats a stranger of the right year.
WEIGHTS: Final = {"forename": 35, "surname": 35, "year": 13, "place": 12, "sex": 5}
MIDDLE_NAME_SHARE: Final = 20  # percent of the forename's weight, when a middle name is asked for
YEAR_OUTSIDE: Final = 85  # a year out, or a vague date that only overlaps the years asked for
YEAR_STEP: Final = 12  # lost for each further year
NAMED_CREDIT: Final = 80  # percent, for the year and place of someone else's certificate

Postings = NDArray[np.void]
Numbers = NDArray[np.int32]


class Neighbours(NamedTuple):
    """For each word asked for, the similarity of each stored word that is like it, by code."""

    forenames: dict[int, int]
    middle_names: dict[int, int]
    surnames: dict[int, int]
    places: dict[int, int]


class Scorer:
    """Scores are whole tenths of a percent, so that people who appear to tie really do."""

    def __init__(
        self, terms: Terms, neighbours: Neighbours, vicinity: Vicinity | None = None
    ) -> None:
        self._terms = terms
        self.neighbours = neighbours
        self._vicinity = vicinity
        self._forenames = _Lookup(neighbours.forenames)
        self._middle_names = _Lookup(neighbours.middle_names)
        self._surnames = _Lookup(neighbours.surnames)
        self._places = _Lookup(neighbours.places)
        self._sexes = _Lookup({terms.sex: EXACT} if terms.sex else {})
        asked: list[object] = [terms.forename, terms.surnames, terms.years, terms.place, terms.sex]
        self._weights = {
            field: WEIGHTS[field] for field, value in zip(WEIGHTS, asked, strict=True) if value
        }
        self.total_weight = sum(self._weights.values())

    def admitted(self, postings: Postings) -> Postings:
        """Those of the kind asked for, and within the radius."""
        if self._terms.kind is not None:
            postings = postings.compress(postings["kind"] == self._terms.kind)
        if self._vicinity is not None and self._terms.radius:
            postings = postings.compress(_by_place(self._vicinity.is_within_radius, postings))
        return postings

    def scores(self, postings: Postings) -> Numbers:
        """0 only where a surname was asked for, and is not alike."""
        similarities = self.similarities(postings)
        total = np.zeros(len(postings), np.int32)
        for field, similarity in similarities.items():
            total += self._weights[field] * similarity
        scores = total * 10 // max(self.total_weight, 1)
        if not self._terms.surnames:
            return np.maximum(scores, 1)
        return np.where(similarities["surname"], scores, 0)

    def ceiling(self, forename: int, surname: int) -> int:
        """The most that a posting could score, given how alike its two names are."""
        if self._terms.middle_name and forename:
            forename = ((100 - MIDDLE_NAME_SHARE) * forename + MIDDLE_NAME_SHARE * EXACT) // 100
        lost = self._weights.get("forename", 0) * (EXACT - forename)
        lost += WEIGHTS["surname"] * (EXACT - surname)
        return (self.total_weight * EXACT - lost) * 10 // self.total_weight

    def similarities(self, postings: Postings) -> dict[str, Numbers]:
        """From 0 to 100, for each field asked for."""
        terms = self._terms
        found: dict[str, Numbers] = {}
        if terms.forename:
            found["forename"] = self._forename(postings)
        if terms.surnames:
            alike = self._surnames.of(postings["surname"])
            found["surname"] = _percent(alike, postings["surname_credit"])
        if terms.years:
            found["year"] = _discounted(_year(postings, *terms.years), postings)
        if terms.place:
            found["place"] = _discounted(self._place(postings), postings)
        if terms.sex:
            found["sex"] = self._sexes.of(postings["sex"])
        return found

    def _place(self, postings: Postings) -> Numbers:
        by_name = self._places.of(postings["place"])
        if self._vicinity is None:
            return by_name
        return np.maximum(by_name, _by_place(self._vicinity.closeness, postings))

    def _forename(self, postings: Postings) -> Numbers:
        first = _percent(self._forenames.of(postings["forename"]), postings["forename_credit"])
        if not self._terms.middle_name:
            return first
        middle = self._middle_names.of(postings["middle_name"]) * (first > 0)
        return ((100 - MIDDLE_NAME_SHARE) * first + MIDDLE_NAME_SHARE * middle) // 100


class _Lookup:
    """Similarities in an array by code. Its last item is 0, and stands for all higher codes."""

    def __init__(self, similarities: dict[int, int]) -> None:
        self._table = np.zeros(max(similarities, default=0) + 2, np.uint8)
        self._table[0] = UNKNOWN
        if similarities:
            self._table[list(similarities)] = list(similarities.values())

    def of(self, codes: NDArray[np.integer]) -> Numbers:
        return np.asarray(self._table.take(codes, mode="clip"), np.int32)


def _by_place(measure: Callable[[int], int], postings: Postings) -> Numbers:
    """Each place is measured once."""
    places, positions = np.unique(postings["place"], return_inverse=True)
    return np.array([measure(place) for place in places.tolist()], np.int32)[positions]


def _year(postings: Postings, earliest: int, latest: int) -> Numbers:
    first, last = postings["first_year"].astype(np.int32), postings["last_year"].astype(np.int32)
    years_out = np.maximum(np.maximum(earliest - last, first - latest), 1)
    similarity: Numbers = np.maximum(YEAR_OUTSIDE - YEAR_STEP * (years_out - 1), 0)
    similarity[(first >= earliest) & (last <= latest)] = EXACT
    similarity[first == 0] = UNKNOWN
    return similarity


def _percent(similarity: Numbers, credit: NDArray[np.uint8]) -> Numbers:
    return np.where(credit == AS_SPELT, similarity // EXACT * EXACT, similarity * credit // 100)


def _discounted(similarity: Numbers, postings: Postings) -> Numbers:
    return np.where(postings["kind"] == NAMED, similarity * NAMED_CREDIT // 100, similarity)
