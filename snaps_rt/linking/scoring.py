"""The log-odds that two persons are one, for each way in which they can come to be compared."""

from typing import Final

from snaps_rt.linking import compare_families, compare_lives, outcomes
from snaps_rt.linking import evidence as fields
from snaps_rt.linking.compare_homes import HomeComparer
from snaps_rt.linking.compare_names import NameComparer, look_crossed
from snaps_rt.linking.evidence import HOPELESS, Evidence, weight
from snaps_rt.linking.learning import Model
from snaps_rt.linking.people import People
from snaps_rt.linking.profile import Profile
from snaps_rt.linking.settings import Settings
from snaps_rt.linking.tally import Tally
from snaps_rt.linking.tally import shared as shared_value
from snaps_rt.linking.unions import succession, unions
from snaps_rt.linking.vocabulary import COHORT, Vocabulary

# Odds before any evidence.
ONE_PARTNER: Final = 250  # that two partners of one person are the same
SAME_CHILD: Final = -40  # that two children of one parent are the same
ANOTHER_UNION: Final = -200  # that someone has a second partner
REMARRYING: Final = -50  # or that a widow's or widower's first is in the store
KINSFOLK: Final = -70  # a namesake nearby is often a cousin, named for the same grandparent
FEWEST_COUPLES: Final = 2  # born in a year, in the smallest district supposed

# Families reuse names and stay put, so namesakes are commoner than the frequencies imply.
# Above this, names, place and trade count for little, and one firm contradiction can outweigh them.
NAMES_CEILING: Final = 600
SAME_RELATIVE: Final = 600
OTHER_RELATIVES: Final = -900
UNPROMISING: Final = -450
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
        weights = [mine + ours for mine, ours in zip(own.weights, self.shared.weights)]  # noqa: B905
        weights[fields.PARTNER] += partner.total
        return weights


class Scorer:
    def __init__(
        self, people: People, vocabulary: Vocabulary, model: Model, settings: Settings
    ) -> None:
        self._people = people
        self._cohorts = vocabulary.cohorts
        self._model = model
        self._prop_c = settings.prop_c
        self._rel = settings.rel
        self.names = NameComparer(vocabulary.names, settings.amb)
        self._homes = HomeComparer(vocabulary)

    def couple(
        self, husband: Profile, wife: Profile, other_husband: Profile, other_wife: Profile
    ) -> CoupleEvidence:
        """Two couples with nobody yet in common."""
        his, hers = self._names(husband, other_husband), self._names(wife, other_wife)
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
        self._parents(his, husband, other_husband)
        self._parents(hers, wife, other_wife)
        self._homes.homes(shared, wife, other_wife)
        mine = compare_families.shared_weddings(wife, husband)
        theirs = compare_families.shared_weddings(other_wife, other_husband)
        self._union(shared, wife, other_wife, mine, theirs, in_step)
        circumstantial = 0
        for field in _CIRCUMSTANTIAL:
            circumstantial += his.weights[field] + hers.weights[field] + shared.weights[field]
        shared.add(fields.CEILING, _over_ceiling(circumstantial))
        # However well one partner matches, the other may be a second spouse.
        weaker = ONE_PARTNER + min(his.total, hers.total)
        for field in _OF_THE_UNION:
            weaker += shared.weights[field]
        shared.add(fields.CEILING, min(weaker - evidence.total, 0))
        return evidence

    def partner(self, one: Profile, other: Profile) -> Evidence:
        """Two partners of one person."""
        evidence = self._names(one, other)
        evidence.add(fields.PRIOR, ONE_PARTNER)
        self._particulars(evidence, one, other)
        self._parents(evidence, one, other)
        self._union(evidence, one, other, one.weddings, other.weddings, True)
        return evidence

    def sibling(self, one: Profile, other: Profile) -> Evidence:
        """Two children of one parent."""
        evidence = self._blank()
        evidence.add(fields.PRIOR, SAME_CHILD)
        self.names.forenames(evidence, one, other)
        self._particulars(evidence, one, other)
        if evidence.total > BEYOND_RESCUE:
            evidence.add(fields.PARENTS, min(self._other_parent(one, other), 0))
            if not one.father or not other.father:  # perhaps half-siblings
                surnames = self._blank()
                self.names.surnames(surnames, one, other)
                evidence.add(fields.SURNAME, min(surnames.total // 2, 0))
            if self._rel and one.partnerships and other.partnerships:
                self._partners(evidence, one, other, SAME_RELATIVE)
        return evidence

    def namesake(self, one: Profile, other: Profile) -> Evidence:
        """Two persons with no relative in common."""
        evidence = self._names(one, other)
        self.names.married_names(evidence, one, other)
        both_partnered = bool(one.partnerships and other.partnerships)
        # A second family comes years after the first, which throws out the guess at an age.
        stretch = 2 if both_partnered and not (one.dated and other.dated) else 1
        evidence.add(fields.PRIOR, self._among_couples(one, other, stretch))
        evidence.add(fields.PRIOR, KINSFOLK)
        if compare_lives.generations_apart(one.era, other.era, stretch):
            evidence.add(fields.AGE, OTHER_RELATIVES)
        self._particulars(evidence, one, other)
        if evidence.total < BEYOND_RESCUE:
            return evidence
        if both_partnered:
            self._partners(evidence, one, other, 0)
        self._parents(evidence, one, other)
        self._homes.homes(evidence, one, other)
        if self._prop_c and not both_partnered:
            compare_families.births(evidence, self.names, one, other)
        circumstantial = sum(evidence.weights[field] for field in _CIRCUMSTANTIAL)
        evidence.add(fields.CEILING, _over_ceiling(circumstantial + 400))
        return evidence

    def alike(self, one: Profile, other: Profile) -> int:
        """For two mentions of what is held to be one person."""
        return self._names(one, other).total

    def _blank(self) -> Evidence:
        return Evidence(self._model.weights)

    def _names(self, one: Profile, other: Profile) -> Evidence:
        evidence = self._blank()
        self.names.forenames(evidence, one, other)
        self.names.surnames(evidence, one, other)
        if evidence.total < 0 and look_crossed(one, other):
            crossed = self._blank()
            self.names.crosswise(crossed, one, other)
            if crossed.total > evidence.total:
                return crossed
        return evidence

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
        """The odds of this couple against all those of its time. They lengthen as a store grows."""
        era, other_era = one.era, other.era
        known = max(self._cohorts.count(era // COHORT), self._cohorts.count(other_era // COHORT))
        return compare_lives.era_weight(era, other_era, stretch) - weight(
            known / 20 + FEWEST_COUPLES
        )

    def _parents(self, evidence: Evidence, one: Profile, other: Profile) -> None:
        """REL: a merge would make their parents one too."""
        if not self._rel or not ((one.father and other.father) or (one.mother and other.mother)):
            return
        owner = self._people.owner
        in_common = (one.father and owner(one.father) == owner(other.father)) or (
            one.mother and owner(one.mother) == owner(other.mother)
        )
        worth = self._other_parent(one, other) + (SAME_RELATIVE if in_common else 0)
        evidence.add(fields.PARENTS, min(max(worth, OTHER_RELATIVES), SAME_RELATIVE))

    def _other_parent(self, one: Profile, other: Profile) -> int:
        """How alike are those of their parents who are not yet one person."""
        evidence = self._blank()
        for mine, theirs, is_mother in (
            (one.father, other.father, False),
            (one.mother, other.mother, True),
        ):
            if mine and theirs:
                parent, other_parent = self._people.holder(mine), self._people.holder(theirs)
                if parent is not other_parent:
                    self.names.forenames(evidence, parent.profile, other_parent.profile)
                    if is_mother:  # a father's surname was counted with the child's
                        self.names.surnames(evidence, parent.profile, other_parent.profile)
        return evidence.total

    def _partners(self, evidence: Evidence, one: Profile, other: Profile, most: int) -> None:
        """Either their partners are one person too, or someone had two partners in turn."""
        mine, theirs = unions(self._people, one), unions(self._people, other)
        alike = 2 * HOPELESS
        for union in mine:
            for other_union in theirs:
                if union.partner is other_union.partner:
                    alike = SAME_RELATIVE
                else:
                    alike = max(alike, self.alike(union.partner, other_union.partner))
        second = REMARRYING if one.remarried or other.remarried else ANOTHER_UNION
        outcome = succession(mine, theirs) if self._prop_c else 0
        worth = second + (evidence.worth(outcome) if outcome else 0)
        if most and alike > worth:
            evidence.add(fields.PARTNER, min(alike, most))
        elif outcome and alike < 0:
            evidence.observe(fields.PARTNER, outcome, second)
        else:
            evidence.add(fields.PARTNER, worth)


def _tied(one: Profile, other: Profile) -> bool:
    """Whether anything could make up for unlike names."""
    return bool(
        (one.mother and other.mother)
        or (one.dated and other.dated)
        or shared_value(one.weddings, other.weddings)
        or shared_value(one.addresses, other.addresses)
    )


def _over_ceiling(circumstantial: int) -> int:
    return min((NAMES_CEILING - circumstantial) * 7 // 8, 0)
