"""The log-odds that two persons are one, for each way in which they can come to be compared."""

from typing import Final

from snaps_rt.commands import Settings
from snaps_rt.linking import compare_families, compare_lives, outcomes
from snaps_rt.linking import evidence as fields
from snaps_rt.linking.compare_homes import HomeComparer
from snaps_rt.linking.compare_names import NameComparer
from snaps_rt.linking.compare_relatives import RelativeComparer
from snaps_rt.linking.evidence import HOPELESS, Evidence, weight
from snaps_rt.linking.learning import Model
from snaps_rt.linking.people import People
from snaps_rt.linking.profile import Profile
from snaps_rt.linking.tally import Tally
from snaps_rt.linking.tally import shared as shared_value
from snaps_rt.linking.vocabulary import COHORT, Vocabulary

# Odds before any evidence.
ONE_PARTNER: Final = 250  # that two partners of one person are the same
SAME_CHILD: Final = -40  # that two children of one parent are the same
KINSFOLK: Final = -70  # a namesake nearby is often a cousin, named for the same grandparent
FEWEST_COUPLES: Final = 4  # born in a year, in the smallest district supposed
FIRST_COUPLES: Final = 10  # a decade's counts start as if from so many, each named three times
FAMILIAR: Final = 1.3  # couples are known more often by now than they have been on average

# Families reuse names and stay put, so namesakes are commoner than the frequencies imply.
# Above this, names, place and trade count for little, and one firm contradiction can outweigh them.
NAMES_CEILING: Final = 600
NAMESAKES_CEILING: Final = 200  # and lower still where no relative bears the match out
ANOTHER_AGE: Final = -900  # namesakes generations apart
UNPROMISING: Final = -450  # a couple's names so unlike that only a firm tie could help
BEYOND_RESCUE: Final = -1000  # names so unlike that nothing else need be compared

_CIRCUMSTANTIAL: Final = (fields.PRIOR, fields.FORENAME, fields.SURNAME, fields.TRADE, fields.PLACE)
_OF_THE_UNION: Final = (fields.WEDDING, fields.SPACING, fields.CHILD)


class CoupleEvidence:
    __slots__ = ("hers", "his", "shared")

    def __init__(self, his: Evidence, hers: Evidence, shared: Evidence) -> None:
        self.his = his
        self.hers = hers
        self.shared = shared

    @property
    def total(self) -> int:
        return self.his.total + self.hers.total + self.shared.total

    def weights(self, own: Evidence, partner: Evidence) -> list[int]:
        """As they bear on the link of one of the two."""
        weights = [mine + self.shared.weights[field] for field, mine in enumerate(own.weights)]
        weights[fields.PARTNER] += partner.total
        return weights


class Scorer:
    def __init__(
        self, people: People, vocabulary: Vocabulary, model: Model, settings: Settings
    ) -> None:
        self.candidates = 0  # how many the matchers have brought; for the operator only
        self._cohorts = vocabulary.cohorts
        self._appearances = vocabulary.appearances
        self._model = model
        self._prop_c = settings.prop_c
        self._rel = settings.rel
        self.names = NameComparer(vocabulary.names, settings.amb)
        self._homes = HomeComparer(vocabulary)
        self._relatives = RelativeComparer(people, self.names, model, settings)

    def couple(
        self, husband: Profile, wife: Profile, other_husband: Profile, other_wife: Profile
    ) -> CoupleEvidence:
        """Two couples with nobody yet in common."""
        his = self.names.both(self._model.weights, husband, other_husband)
        hers = self.names.both(self._model.weights, wife, other_wife)
        shared = self._blank()
        shared.add(fields.PRIOR, self._among_couples(wife, other_wife))
        evidence = CoupleEvidence(his, hers, shared)
        weaker = ONE_PARTNER + min(his.total, hers.total)
        if min(evidence.total, weaker) < UNPROMISING and not (
            _tied(wife, other_wife) or _tied(husband, other_husband)
        ):
            shared.add(fields.CEILING, min(HOPELESS - evidence.total, 0))
            return evidence
        # One misread year would otherwise be charged once for every date that hangs on it.
        in_step = not compare_lives.generations_apart(wife.era, other_wife.era)
        shared.observe(fields.AGE, outcomes.ERAS + (not in_step))
        self._particulars(his, husband, other_husband, in_step)
        self._particulars(hers, wife, other_wife, in_step)
        self._relatives.parents(his, husband, other_husband)
        self._relatives.parents(hers, wife, other_wife)
        self._homes.homes(shared, wife, other_wife)
        mine = compare_families.shared_weddings(wife, husband)
        theirs = compare_families.shared_weddings(other_wife, other_husband)
        self._union(shared, wife, other_wife, mine, theirs, in_step)
        circumstantial = 0
        for field in _CIRCUMSTANTIAL:
            circumstantial += his.weights[field] + hers.weights[field] + shared.weights[field]
        shared.add(fields.CEILING, _over_ceiling(circumstantial, NAMES_CEILING))
        # However well one partner matches, the other may be a second spouse.
        weaker = ONE_PARTNER + min(his.total, hers.total)
        for field in _OF_THE_UNION:
            weaker += shared.weights[field]
        shared.add(fields.CEILING, min(weaker - evidence.total, 0))
        return evidence

    def partner(self, one: Profile, other: Profile) -> Evidence:
        """Two partners of one person."""
        evidence = self.names.both(self._model.weights, one, other)
        evidence.add(fields.PRIOR, ONE_PARTNER)
        self._particulars(evidence, one, other)
        self._relatives.parents(evidence, one, other)
        self._union(evidence, one, other, one.weddings, other.weddings, True)
        return evidence

    def sibling(self, one: Profile, other: Profile) -> Evidence:
        """Two children of one parent."""
        evidence = self._blank()
        evidence.add(fields.PRIOR, SAME_CHILD)
        self.names.forenames(evidence, one, other)
        self._particulars(evidence, one, other)
        if evidence.total > BEYOND_RESCUE:
            evidence.add(fields.PARENTS, min(self._relatives.other_parent(one, other), 0))
            if not one.father or not other.father:  # perhaps half-siblings
                surnames = self._blank()
                self.names.surnames(surnames, one, other)
                evidence.add(fields.SURNAME, min(surnames.total // 2, 0))
            if self._rel and one.partnerships and other.partnerships:
                self._relatives.partners(evidence, one, other, may_be_one=True)
        return evidence

    def namesake(self, one: Profile, other: Profile) -> Evidence:
        """Two persons with no relative in common."""
        evidence = self.names.both(self._model.weights, one, other)
        self.names.married_names(evidence, one, other)
        both_partnered = bool(one.partnerships and other.partnerships)
        # A second family comes years after the first, which throws out the guess at an age.
        stretch = 2 if both_partnered and not (one.dated and other.dated) else 1
        evidence.add(fields.PRIOR, self._among_couples(one, other, stretch))
        evidence.add(fields.PRIOR, KINSFOLK)
        if compare_lives.generations_apart(one.era, other.era, stretch):
            evidence.add(fields.AGE, ANOTHER_AGE)
        self._particulars(evidence, one, other)
        if evidence.total < BEYOND_RESCUE:
            return evidence
        if both_partnered:
            self._relatives.partners(evidence, one, other, may_be_one=False)
        self._relatives.parents(evidence, one, other)
        self._homes.homes(evidence, one, other)
        # A surname clusters in a place, so having both in common is less than the sum suggests.
        evidence.add(fields.PLACE, -max(evidence.weights[fields.PLACE], 0) * 2 // 5)
        if self._prop_c and not both_partnered:
            compare_families.births(evidence, self.names, one, other)
        circumstantial = sum(evidence.weights[field] for field in _CIRCUMSTANTIAL)
        evidence.add(fields.CEILING, _over_ceiling(circumstantial, NAMESAKES_CEILING))
        return evidence

    def alike(self, one: Profile, other: Profile) -> int:
        """For two mentions of what is held to be one person."""
        return self.names.both(self._model.weights, one, other).total

    def _blank(self) -> Evidence:
        return Evidence(self._model.weights)

    def _particulars(
        self, evidence: Evidence, one: Profile, other: Profile, dates: bool = True
    ) -> None:
        compare_lives.sexes(evidence, one, other)
        if dates and one.dated and other.dated:
            compare_lives.ages(evidence, one, other)
        if dates and self._prop_c:
            compare_lives.lifespans(evidence, one, other)
        self._homes.trades(evidence, one, other)

    def _union(
        self,
        evidence: Evidence,
        one: Profile,
        other: Profile,
        mine: Tally | None,
        theirs: Tally | None,
        dates: bool,
    ) -> None:
        if mine and theirs:
            compare_families.weddings(evidence, mine, theirs)
        if not self._prop_c or not dates:
            return
        if one.parenthoods and other.parenthoods:
            compare_families.births(evidence, self.names, one, other)
        elif mine and not theirs:
            compare_families.wedlock(evidence, mine, other)
        elif theirs and not mine:
            compare_families.wedlock(evidence, theirs, one)

    def _among_couples(self, one: Profile, other: Profile, stretch: int = 1) -> int:
        """The odds that a couple named is this one of all those of its time, and not a new one."""
        era, other_era = one.era, other.era
        cohort = (era or other_era) // COHORT
        known = self._cohorts.count(cohort)
        if other_era // COHORT != cohort and self._cohorts.count(other_era // COHORT) > known:
            cohort = other_era // COHORT
            known = self._cohorts.count(cohort)
        # While a store holds few of a district's couples, most that arrive are new.
        seen_again = max(self._appearances.count(cohort) - known, 0)
        familiar = min((FAMILIAR * seen_again + 2 * FIRST_COUPLES) / (known + FIRST_COUPLES), 2.5)
        a_year = known / 10 + FEWEST_COUPLES
        return compare_lives.era_weight(era, other_era, stretch) + weight(familiar / a_year)


def _tied(one: Profile, other: Profile) -> bool:
    """Whether anything could make up for unlike names."""
    return bool(
        (one.mother and other.mother)
        or (one.dated and other.dated)
        or shared_value(one.weddings, other.weddings)
        or shared_value(one.addresses, other.addresses)
    )


def _over_ceiling(circumstantial: int, ceiling: int) -> int:
    return min((ceiling - circumstantial) * 7 // 8, 0)
