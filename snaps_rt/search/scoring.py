"""The score of each posting: a weighted mean of its similarities in the fields asked for."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from snaps_rt.search.card import NAMED
from snaps_rt.search.likeness import EXACT, UNKNOWN
from snaps_rt.search.postings import AS_SPELT, FIELDS
from snaps_rt.search.terms import Terms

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

    def __init__(self, terms: Terms, neighbours: Neighbours) -> None:
        self._terms = terms
        self._forenames = _Lookup(neighbours.forenames)
        self._middle_names = _Lookup(neighbours.middle_names)
        self._surnames = _Lookup(neighbours.surnames)
        self._places = _Lookup(neighbours.places)
        self._sexes = _Lookup({terms.sex: EXACT} if terms.sex else {})
        asked = {"year": terms.years, "place": terms.place, "sex": terms.sex}
        self._weights = {field: WEIGHTS[field] for field in WEIGHTS if asked.get(field, True)}
        self._total_weight = sum(self._weights.values())

    def of_kind(self, postings: Postings) -> Postings:
        kind = self._terms.kind
        return postings if kind is None else postings.compress(postings["kind"] == kind)

    def scores(self, postings: Postings) -> Numbers:
        """0 where the surname is not alike."""
        similarities = self.similarities(postings)
        total = np.zeros(len(postings), np.int32)
        for field, similarity in similarities.items():
            total += self._weights[field] * similarity
        return np.where(similarities["surname"], total * 10 // self._total_weight, 0)

    def ceiling(self, forename: int, surname: int) -> int:
        """The most that a posting could score, given how alike its two names are."""
        if self._terms.middle_name and forename:
            forename = ((100 - MIDDLE_NAME_SHARE) * forename + MIDDLE_NAME_SHARE * EXACT) // 100
        lost = WEIGHTS["forename"] * (EXACT - forename) + WEIGHTS["surname"] * (EXACT - surname)
        return (self._total_weight * EXACT - lost) * 10 // self._total_weight

    def similarities(self, postings: Postings) -> dict[str, Numbers]:
        """From 0 to 100, for each field asked for."""
        terms = self._terms
        surname = _percent(self._surnames.of(postings["surname"]), postings["surname_credit"])
        found = {"forename": self._forename(postings), "surname": surname}
        if terms.years:
            found["year"] = _discounted(_year(postings, *terms.years), postings)
        if terms.place:
            found["place"] = _discounted(self._places.of(postings["place"]), postings)
        if terms.sex:
            found["sex"] = self._sexes.of(postings["sex"])
        return found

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
        return self._table.take(codes, mode="clip").astype(np.int32)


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
