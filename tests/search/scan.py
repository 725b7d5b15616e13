"""Search without any index: every word is compared, and every person is scored."""

import numpy as np

from snaps_rt.search.card import read_card, write_card
from snaps_rt.search.likeness import ForenameLikeness, Likeness, PlaceLikeness
from snaps_rt.search.postings import postings
from snaps_rt.search.scoring import POSTING, Neighbours, Scorer
from snaps_rt.search.terms import read_terms


class Scan:
    def __init__(self, collection):
        everyone = b"".join(
            posting
            for person in collection.persons()
            for posting in postings(person.id, read_card(write_card(person, collection.people)))
        )
        self.postings = np.frombuffer(everyone, POSTING)
        self.names = words(collection.vocabulary.names)
        self.places = words(collection.vocabulary.places)

    def ranking(self, query):
        """(person, score), best first, taking the names in the boxes they were given in."""
        terms = read_terms(query)
        neighbours = Neighbours(
            like(ForenameLikeness(), terms.forename, self.names),
            like(ForenameLikeness(), terms.middle_name, self.names),
            like(Likeness(), terms.surnames[0], self.names),
            like(PlaceLikeness(), terms.place, self.places),
        )
        scorer = Scorer(terms, neighbours)
        found = scorer.admitted(self.postings)
        scores = scorer.scores(found)
        scored = zip(scores[scores > 0].tolist(), found["person"][scores > 0].tolist(), strict=True)
        best = {person: score / 10 for score, person in sorted(scored)}
        return sorted(best.items(), key=lambda item: (-item[1], item[0]))[: query.limit]


def words(lexicon):
    return {code: lexicon.word(code).text for code in range(1, lexicon.size + 1)}


def like(likeness, asked, stored):
    if not asked:
        return {}
    similarities = {code: likeness.similarity(asked, text) for code, text in stored.items()}
    return {code: similarity for code, similarity in similarities.items() if similarity}
