"""Equations 1 to 3 of the SNAPS paper, as a scorer that can stand in for the default."""

from math import fsum, log2
from typing import Final

from rapidfuzz.distance import JaroWinkler

from snaps_rt.commands import Settings
from snaps_rt.linking import compare_families, compare_lives, outcomes
from snaps_rt.linking import evidence as fields
from snaps_rt.linking.evidence import LINK_AT, SURE, Evidence
from snaps_rt.linking.learning import Model
from snaps_rt.linking.lexicon import Lexicon
from snaps_rt.linking.people import People
from snaps_rt.linking.profile import Profile
from snaps_rt.linking.scoring import CoupleEvidence, Scorer
from snaps_rt.linking.tally import Tally, commonest, values
from snaps_rt.linking.vocabulary import Vocabulary

CATEGORY_WEIGHTS: Final = (0.5, 0.3, 0.2)  # Must, Core, Extra
GAMMA: Final = 0.6
ATOMIC_THRESHOLD: Final = 0.9  # t_a
MERGE_THRESHOLD: Final = 0.85  # t_m
BOOTSTRAP_THRESHOLD: Final = 0.95  # t_b
FORBIDDEN: Final = -10_000

_CONTRADICTIONS: Final = frozenset(
    {
        outcomes.SEXES + 1,
        outcomes.SURVIVALS + 1,
        outcomes.LIFE_STAGES + 1,
        outcomes.CLASHES + 1,
        outcomes.ADULT_AGES + 5,
        outcomes.CHILD_AGES + 4,
        outcomes.CHILD_AGES + 5,
    }
)


def atomic_similarity(must: float | None, core: float | None, extra: float | None) -> float:
    """Equation 1. A category with nothing to compare is left out."""
    known = [
        (weight, value)
        for weight, value in zip(CATEGORY_WEIGHTS, (must, core, extra), strict=True)
        if value is not None
    ]
    return fsum([w * value for w, value in known]) / fsum([w for w, _ in known]) if known else 0


def disambiguation_similarity(frequency: float, other_frequency: float, records: int) -> float:
    """Equation 2."""
    return max(log2(records / (frequency + other_frequency)) / log2(records), 0)


def similarity(atomic: float, disambiguation: float) -> float:
    """Equation 3."""
    return GAMMA * atomic + (1 - GAMMA) * disambiguation


class PaperScorer(Scorer):
    """A similarity is put on the linker's scale so that t_m and t_b fall on its two thresholds."""

    def __init__(
        self, people: People, vocabulary: Vocabulary, model: Model, settings: Settings
    ) -> None:
        super().__init__(people, vocabulary, model, settings)
        self._vocabulary = vocabulary
        self._amb = settings.amb

    def couple(
        self, husband: Profile, wife: Profile, other_husband: Profile, other_wife: Profile
    ) -> CoupleEvidence:
        his, hers = self._node(husband, other_husband), self._node(wife, other_wife)
        shared = self._scaled((his + hers) / 2 if self._rel else min(his, hers))
        return CoupleEvidence(
            self._constraints(husband, other_husband), self._constraints(wife, other_wife), shared
        )

    def partner(self, one: Profile, other: Profile) -> Evidence:
        return self._beside_merged(one, other, 1)

    def sibling(self, one: Profile, other: Profile) -> Evidence:
        return self._beside_merged(one, other, 2)

    def namesake(self, one: Profile, other: Profile) -> Evidence:
        return self._beside_merged(one, other, 0)

    def _beside_merged(self, one: Profile, other: Profile, relatives: int) -> Evidence:
        """REL: the mean over a group, in which relatives already merged count as 1."""
        node = self._node(one, other)
        if self._rel and (self._best(self._vocabulary.names, one.forenames, other.forenames)):
            node = (node + relatives) / (1 + relatives)
        evidence = self._scaled(node)
        evidence.add(fields.LIFESPAN, self._constraints(one, other).total)
        return evidence

    def _node(self, one: Profile, other: Profile) -> float:
        vocabulary = self._vocabulary
        extras = [
            self._best(vocabulary.places, one.homes, other.homes),
            self._best(vocabulary.trades, one.trades, other.trades),
        ]
        agreeing = [value for value in extras if value]
        atomic = atomic_similarity(
            self._best(vocabulary.names, one.forenames, other.forenames) or 0,
            self._best(vocabulary.names, one.surnames, other.surnames),
            fsum(agreeing) / len(agreeing) if agreeing else None,
        )
        if not self._amb:
            return atomic
        records = max(vocabulary.names.census.total // 2, 100)
        frequencies = self._frequency(one, records), self._frequency(other, records)
        return similarity(atomic, disambiguation_similarity(*frequencies, records))

    def _frequency(self, profile: Profile, records: int) -> float:
        """How many records would have this forename, surname and place."""
        share = 1.0
        if profile.forenames:
            share *= self.names.share(commonest(profile.forenames), outcomes.FORENAMES) / 2
        if profile.surnames:
            share *= self.names.share(commonest(profile.surnames), outcomes.SURNAMES)
        if profile.homes:
            places = self._vocabulary.places
            share *= places.word(commonest(profile.homes)).count / max(places.census.total, 1)
        return max(records * share, 1)

    def _best(self, lexicon: Lexicon, mine: Tally | None, theirs: Tally | None) -> float | None:
        if not mine or not theirs:
            return None
        best = max(
            JaroWinkler.similarity(lexicon.word(one).text, lexicon.word(other).text)
            for one in values(mine)
            for other in values(theirs)
        )
        return best if best >= ATOMIC_THRESHOLD else 0

    def _constraints(self, one: Profile, other: Profile) -> Evidence:
        """In the paper a broken temporal rule forbids the merge."""
        found, verdict = self._blank(), self._blank()
        self._particulars(found, one, other, self._prop_c)
        if self._prop_c and one.side == other.side:
            compare_families.births(found, self.names, one, other)
        broken = not _CONTRADICTIONS.isdisjoint(found.notes[::2])
        if broken or compare_lives.generations_apart(one.era, other.era):
            verdict.add(fields.LIFESPAN, FORBIDDEN)
        return verdict

    def _scaled(self, value: float) -> Evidence:
        slope = (SURE - LINK_AT) / (BOOTSTRAP_THRESHOLD - MERGE_THRESHOLD)
        evidence = self._blank()
        evidence.add(fields.SIMILARITY, LINK_AT + int((value - MERGE_THRESHOLD) * slope))
        return evidence
