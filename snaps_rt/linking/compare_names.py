"""Evidence from names. AMB: agreement is worth more the fewer people bear the name."""

from typing import Final

from rapidfuzz.distance import OSA, JaroWinkler

from snaps_rt.certificates.names import are_variants, sound_alike
from snaps_rt.certificates.words import UNREAD, could_be, is_mostly_unread
from snaps_rt.linking import evidence as fields
from snaps_rt.linking.evidence import Evidence, weight
from snaps_rt.linking.lexicon import Lexicon
from snaps_rt.linking.mention import FEMALE, MALE
from snaps_rt.linking.outcomes import (
    CLOSE,
    DIFFERENT,
    FORENAMES,
    INITIAL,
    MIDDLE_NAMES,
    SAME,
    SIMILAR,
    SURNAMES,
    VARIANT,
)
from snaps_rt.linking.profile import Profile
from snaps_rt.linking.tally import Tally, commonest, count_of, shared
from snaps_rt.linking.vocabulary import SURNAME

# Counts start as if from this many mentions, in which each name had a middling share.
UNSEEN: Final = 200
FORENAME_START: Final = 12
SURNAME_START: Final = 3
ANY_NAME: Final = 350  # what every name is worth without AMB
INITIAL_WEIGHT: Final = 180
SLIPS: Final = 50  # a name has about this many likely misspellings
MEMO_SIZE: Final = 80_000


class NameComparer:
    def __init__(self, names: Lexicon, amb: bool) -> None:
        self._names = names
        self._amb = amb
        self._likeness: dict[int, int] = {}

    def forget(self) -> None:
        """Codes handed out in a batch that is rolled back will mean other words."""
        self._likeness = {}

    def both(self, outcome_weights: list[int], one: Profile, other: Profile) -> Evidence:
        evidence = Evidence(outcome_weights)
        self.forenames(evidence, one, other)
        self.surnames(evidence, one, other)
        if evidence.total < 0 and _look_crossed(one, other):
            crossed = Evidence(outcome_weights)
            self._crosswise(crossed, one, other)
            if crossed.total > evidence.total:
                return crossed
        return evidence

    def forenames(self, evidence: Evidence, one: Profile, other: Profile) -> None:
        if one.forenames and other.forenames:
            self._best(evidence, fields.FORENAME, FORENAMES, one.forenames, other.forenames)
        if one.middle_names or other.middle_names:
            self._middle_names(evidence, one, other)

    def surnames(self, evidence: Evidence, one: Profile, other: Profile) -> None:
        if one.surnames and other.surnames:
            self._best(evidence, fields.SURNAME, SURNAMES, one.surnames, other.surnames)

    def _crosswise(self, evidence: Evidence, one: Profile, other: Profile) -> None:
        """As if one side's two names were in each other's fields, and that went unnoticed."""
        for field, mine, theirs in (
            (fields.FORENAME, one.forenames, other.surnames),
            (fields.SURNAME, one.surnames, other.forenames),
        ):
            if mine and theirs:
                alike = self.likeness(commonest(mine), commonest(theirs)) != DIFFERENT
                evidence.add(field, INITIAL_WEIGHT if alike else -2 * INITIAL_WEIGHT)

    def married_names(self, evidence: Evidence, one: Profile, other: Profile) -> None:
        """For a woman whose surname at birth is unknown, when her husband is not compared."""
        if not one.surnames or not other.surnames:
            mine, theirs = one.married_names or one.surnames, other.married_names or other.surnames
            if mine and theirs:
                self._best(evidence, fields.SURNAME, SURNAMES, mine, theirs)

    def likeness(self, one: int, other: int) -> int:
        if one == other:
            return SAME
        pair = one << 30 | other if one < other else other << 30 | one
        likeness = self._likeness.get(pair)
        if likeness is None:
            if len(self._likeness) > MEMO_SIZE:
                self._likeness = {}
            words = self._names
            likeness = name_likeness(words.word(one).text, words.word(other).text)
            self._likeness[pair] = likeness
        return likeness

    def share(self, code: int, group: int) -> float:
        """The share of mentions that bear this forename (among their sex) or surname."""
        counts, totals = self._names.word(code).counts, self._names.census.totals
        if group == SURNAMES:
            return (counts[SURNAME] + SURNAME_START) / (totals[SURNAME] + UNSEEN)
        sex = MALE if counts[MALE] >= counts[FEMALE] else FEMALE
        return (counts[sex] + counts[0] + FORENAME_START) / (totals[sex] + totals[0] + UNSEEN)

    def _best(self, evidence: Evidence, field: int, group: int, mine: Tally, theirs: Tally) -> None:
        """The best pair of spellings counts, less so the more seldom the person is given them."""
        most = mine.count * theirs.count
        unlike = evidence.worth(group + DIFFERENT)
        if mine.count > 2 and theirs.count > 2:
            unlike += unlike * 2 // 3  # both are attested twice, so one slip cannot explain it
        best_likeness, best = DIFFERENT, unlike
        agreed = mine.value == theirs.value  # then the stray spellings do not matter
        one: Tally | None = mine
        while one is not None:
            other: Tally | None = theirs
            while other is not None:
                likeness = self.likeness(one.value, other.value)
                if likeness != DIFFERENT:
                    worth = self._worth(evidence, group, likeness, one.value, other.value)
                    worth = max(worth, unlike + 1)
                    if one.count * other.count < most:
                        worth += weight(one.count * other.count / most) * 3 // 2
                    if worth > best:
                        best_likeness, best = likeness, worth
                other = None if agreed else other.rest
            one = None if agreed else one.rest
        if best_likeness == INITIAL:
            evidence.add(field, best)
        else:
            outcome = group + best_likeness
            evidence.observe(field, outcome, best - evidence.worth(outcome))

    def _worth(self, evidence: Evidence, group: int, likeness: int, one: int, other: int) -> int:
        if likeness == INITIAL:
            return INITIAL_WEIGHT
        if not self._amb:
            return evidence.worth(group + likeness) + ANY_NAME
        share = self.share(one, group)
        if likeness != SAME:
            share = max(share, self.share(other, group))
            mine, theirs = self._names.word(one), self._names.word(other)
            if likeness != VARIANT and not sound_alike(mine.text, theirs.text):
                # Two names that are each in use are seldom a slip for one another.
                rarer = min(mine.count, theirs.count)
                share = min(
                    max(share, SLIPS * 4 * (rarer - 1) / (self._names.census.total + UNSEEN)), 1.0
                )
        return evidence.worth(group + likeness) - weight(share)

    def _middle_names(self, evidence: Evidence, one: Profile, other: Profile) -> None:
        mine, theirs = commonest(one.middle_names), commonest(other.middle_names)
        if evidence.weights[fields.FORENAME] < 0:
            if count_of(other.forenames, mine) > 0 or count_of(one.forenames, theirs) > 0:
                # People often go by their second name.
                evidence.add(fields.FORENAME, -evidence.weights[fields.FORENAME])
        elif mine and theirs:
            if self.likeness(mine, theirs) == DIFFERENT:
                evidence.observe(fields.FORENAME, MIDDLE_NAMES + 1)
            else:
                evidence.observe(fields.FORENAME, MIDDLE_NAMES, INITIAL_WEIGHT)


def _look_crossed(one: Profile, other: Profile) -> bool:
    return shared(one.forenames, other.surnames) > 0 or shared(one.surnames, other.forenames) > 0


def name_likeness(one: str, other: str) -> int:
    if one == other:
        return SAME
    shorter = min(len(one), len(other))
    if shorter == 1:
        return INITIAL if one[0] == other[0] else DIFFERENT
    if UNREAD in one or UNREAD in other:
        fits = could_be(one, other) or could_be(other, one)
        if is_mostly_unread(one) or is_mostly_unread(other):
            return INITIAL if fits else DIFFERENT
        if fits:
            return CLOSE
    if are_variants(one, other):
        return VARIANT
    edits = OSA.distance(one, other) - max(one.count(UNREAD), other.count(UNREAD))
    if edits <= 0 or (edits == 1 and shorter > 2) or sound_alike(one, other):
        return CLOSE
    # Every Mac would look like every other.
    if one.startswith("mac") and other.startswith("mac") and shorter > 5:
        one, other, shorter = one[3:], other[3:], shorter - 3
    if (edits == 2 and shorter > 3) or JaroWinkler.similarity(one, other) >= 0.88:
        return SIMILAR
    return DIFFERENT
