"""The best matches, found by reading the most promising names first and stopping early."""

from typing import Final, Literal, NamedTuple

import numpy as np

from snaps_rt.linking.lexicon import Lexicon
from snaps_rt.linking.vocabulary import SURNAME
from snaps_rt.search.index import SearchIndex
from snaps_rt.search.likeness import EXACT, UNKNOWN
from snaps_rt.search.pages import Walk
from snaps_rt.search.postings import FORENAME_SPAN, POSTING_BYTES
from snaps_rt.search.scoring import POSTING, Neighbours, Postings, Scorer
from snaps_rt.search.terms import Terms
from snaps_rt.search.vicinity import vicinity_of

MAX_POSTINGS: Final = 200_000  # read for one query, whatever the size of the store
MAX_STRANGERS: Final = 20_000  # of those, read only to fill the list with unlike forenames
WORTH_SCORING: Final = 150  # postings; to score fewer costs more than to read on
SWAPPED_CREDIT: Final = 90  # percent, for names that match only in each other's places

Match = Literal["exact", "near", "unknown", "different"]

_COLUMNS: Final = {"year": "first_year"}


class Ranked(NamedTuple):
    person: int
    mention: int  # whose year and place were scored
    score: float  # percent
    matches: dict[str, Match]


class Ranking(NamedTuple):
    best: list[Ranked]
    is_incomplete: bool  # the names are too common for all their bearers to be tried


class Leaders:
    """The best people so far, each by their best posting. Ties go to the lower id."""

    def __init__(self, scorer: Scorer, limit: int) -> None:
        self._scorer = scorer
        self._limit = limit
        self._postings: Postings = np.empty(0, POSTING)
        self._scores: list[int] = []

    @property
    def bar(self) -> int:
        """A lower score than this cannot get in."""
        return self._scores[-1] if len(self._scores) == self._limit else 0

    def consider(self, pages: list[bytes]) -> None:
        joined = b"".join([self._postings.tobytes(), *pages])
        postings = self._scorer.admitted(np.frombuffer(joined, POSTING))
        scores = self._scorer.scores(postings)
        persons = postings["person"]
        order = (persons - (scores.astype(np.int64) << 32)).argsort()
        best: dict[int, int] = {}
        for row in order[: np.count_nonzero(scores)].tolist():
            best.setdefault(persons.item(row), row)
            if len(best) == self._limit:
                break
        rows = list(best.values())
        self._postings, self._scores = postings.take(rows), scores.take(rows).tolist()

    def ranked(self) -> list[Ranked]:
        postings = self._postings
        matches = {
            field: list(
                map(
                    match_of,
                    found.tolist(),
                    postings[_COLUMNS.get(field, field)].tolist(),
                    strict=True,
                )
            )
            for field, found in self._scorer.similarities(postings).items()
        }
        persons, mentions = postings["person"].tolist(), postings["mention"].tolist()
        return [
            Ranked(persons[row], mentions[row], score / 10, {f: m[row] for f, m in matches.items()})
            for row, score in enumerate(self._scores)
        ]


def rank(index: SearchIndex, terms: Terms, limit: int) -> Ranking:
    """The best matches, with the two names tried both ways round if they look swapped."""
    readings = [terms, terms.swapped()] if _may_be_swapped(index.names, terms) else [terms]
    rankings = [_ranking(index, reading, limit) for reading in readings]
    found = [ranked for ranking in rankings for ranked in ranking.best]
    best: dict[int, Ranked] = {}
    for ranked in sorted(found, key=lambda ranked: (-ranked.score, ranked.person)):
        best.setdefault(ranked.person, ranked)
    return Ranking(list(best.values())[:limit], any(each.is_incomplete for each in rankings))


def rank_as_given(index: SearchIndex, terms: Terms, limit: int) -> list[Ranked]:
    """Only people with a like surname are ranked."""
    return _ranking(index, terms, limit).best


def _ranking(index: SearchIndex, terms: Terms, limit: int) -> Ranking:
    scorer = scorer_of(index, terms)
    leaders = Leaders(scorer, limit)
    walk = Walk(index.keywords, MAX_POSTINGS * POSTING_BYTES)
    for ceiling, surnames, forenames in _prospects(scorer, terms):
        if ceiling < leaders.bar:
            break
        if terms.forename and not forenames:
            walk.ration(MAX_STRANGERS * POSTING_BYTES)
        for surname in surnames:
            walk.gather(surname, forenames, FORENAME_SPAN if forenames else 1)
        if walk.gathered >= WORTH_SCORING * POSTING_BYTES:
            leaders.consider(walk.take())
    if walk.gathered:
        leaders.consider(walk.take())
    return Ranking(leaders.ranked(), walk.spent >= MAX_POSTINGS * POSTING_BYTES)


def scorer_of(index: SearchIndex, terms: Terms) -> Scorer:
    neighbours = _neighbours(index, terms)
    return Scorer(terms, neighbours, vicinity_of(index.gazetteer, terms, neighbours.places))


def _may_be_swapped(names: Lexicon, terms: Terms) -> bool:
    """Whether the two names, between them, are more often met in each other's places."""
    return _surname_share(names, terms.forename) > _surname_share(names, terms.surnames[0])


def _surname_share(names: Lexicon, name: str) -> float:
    code = names.code(name)
    if not code:
        return 0.5
    word = names.word(code)
    return (word.counts[SURNAME] + 1) / (word.count + 2)


def _neighbours(index: SearchIndex, terms: Terms) -> Neighbours:
    surnames = index.surnames_near(terms.surnames)
    forenames = index.forenames.near(terms.forename) if terms.forename else {}
    if terms.is_swapped:
        forenames, surnames = _discounted(forenames), _discounted(surnames)
    return Neighbours(
        forenames=forenames,
        middle_names=index.forenames.near(terms.middle_name) if terms.middle_name else {},
        surnames=surnames,
        places=index.places.near(terms.place) if terms.place else {},
    )


def _discounted(similarities: dict[int, int]) -> dict[int, int]:
    return {code: similarity * SWAPPED_CREDIT // 100 for code, similarity in similarities.items()}


def _prospects(scorer: Scorer, terms: Terms) -> list[tuple[int, list[int], list[int]]]:
    """Equally good surnames with equally good forenames, by ceiling. No forenames means any."""
    neighbours = scorer.neighbours
    forename_tiers = _tiers({**neighbours.forenames, 0: UNKNOWN} if terms.forename else {})
    forename_tiers[0] = []
    prospects = [
        (scorer.ceiling(forename_similarity, surname_similarity), surnames, forenames)
        for surname_similarity, surnames in _tiers(neighbours.surnames).items()
        for forename_similarity, forenames in forename_tiers.items()
    ]
    return sorted(prospects, reverse=True)


def _tiers(similarities: dict[int, int]) -> dict[int, list[int]]:
    tiers: dict[int, list[int]] = {}
    for code, similarity in similarities.items():
        tiers.setdefault(similarity, []).append(code)
    return tiers


def match_of(similarity: int, value: int) -> Match:
    if not value:
        return "unknown"
    return "exact" if similarity == EXACT else "near" if similarity else "different"
