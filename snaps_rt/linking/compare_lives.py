"""PROP-C: evidence from dates, over all that is known of two persons.

Dates are mistranscribed too, so a broken temporal rule costs evidence and forbids nothing.
"""

from math import exp, pi, sqrt
from typing import Final

from snaps_rt.linking import evidence as fields
from snaps_rt.linking import outcomes
from snaps_rt.linking.dating import YEAR
from snaps_rt.linking.evidence import NAT, Evidence, weight
from snaps_rt.linking.mention import DECEASED, FEMALE, Mention
from snaps_rt.linking.profile import Profile

ERA_SPREAD: Final = 8.5  # years: how far two guesses at one person's birth typically differ
GENERATIONS_APART: Final = 32
GENERATION: Final = 20 * YEAR
YOUNGEST_SPOUSE: Final = 12 * YEAR
YOUNGEST_PARENT: Final = 14 * YEAR
OLDEST_MOTHER: Final = 55 * YEAR
LONGEST_LIFE: Final = 110 * YEAR
SLACK: Final = 7  # days
STATED_AGES: Final = 8  # of a person's, the first so many are compared


def _era_density(years: int) -> float:
    usual = exp(-((years / ERA_SPREAD) ** 2) / 2) / (ERA_SPREAD * sqrt(2 * pi))
    return 0.99 * usual + 0.01 * exp(-years / 15) / 30


_ERA_WEIGHTS: Final = [weight(_era_density(years)) for years in range(GENERATIONS_APART + 1)]
_ANY_ERA: Final = weight(1 / 50)


def era_weight(one: int, other: int, stretch: int = 1) -> int:
    """The log-density, by the year, of two guesses at one birth lying this far apart."""
    if not one or not other or generations_apart(one, other, stretch):
        return _ANY_ERA
    return _ERA_WEIGHTS[abs(one - other) // (stretch * YEAR)] - weight(stretch)


def generations_apart(one: int, other: int, stretch: int = 1) -> bool:
    """So far apart that they are two people, or else a year has been misread."""
    return one > 0 and other > 0 and abs(one - other) > GENERATIONS_APART * YEAR * stretch


def sexes(evidence: Evidence, one: Profile, other: Profile) -> None:
    if one.maleness and other.maleness:
        if one.maleness * other.maleness > 0:
            evidence.observe(fields.SEX, outcomes.SEXES)
        else:
            # A boy and a girl would hardly share a forename, so the sex is the likelier slip.
            excuse = min(max(evidence.weights[fields.FORENAME], 0), 2 * NAT)
            evidence.observe(fields.SEX, outcomes.SEXES + 1, excuse)


def ages(evidence: Evidence, one: Profile, other: Profile) -> None:
    """The best agreement between stated births."""
    best_outcome, best_rarity, best = 0, 0, 0
    for mine in _first_dated(one):
        for theirs in _first_dated(other):
            young = _died_young(mine) or _died_young(theirs)
            outcome, rarity = outcomes.CHILD_AGES if young else outcomes.ADULT_AGES, 0
            gap = days_apart(mine.born_first, mine.born_last, theirs.born_first, theirs.born_last)
            if gap <= SLACK:
                width = mine.born_last - mine.born_first + theirs.born_last - theirs.born_first
                rarity = weight(GENERATION / max(width, YEAR // 4))
            else:
                outcome += step(outcomes.AGE_STEPS, gap)
            if not best_outcome or evidence.worth(outcome) + rarity > best:
                best_outcome, best_rarity, best = outcome, rarity, evidence.worth(outcome) + rarity
    if best_outcome:
        evidence.observe(fields.AGE, best_outcome, best_rarity)


def lifespans(evidence: Evidence, one: Profile, other: Profile) -> None:
    _lifespan(evidence, one, other)
    _lifespan(evidence, other, one)


def _lifespan(evidence: Evidence, one: Profile, other: Profile) -> None:
    """Whether the other's doings fit between this one's birth and death."""
    died = one.deaths[0].last if one.deaths else 0
    if died:
        if other.alive_until and not other.deaths:
            outlived = other.alive_until > died + SLACK
            evidence.observe(fields.LIFESPAN, outcomes.SURVIVALS + outlived)
    elif one.dead_by and other.alive_until and one.alive_until <= one.dead_by:
        evidence.observe(fields.LIFESPAN, outcomes.MOURNINGS + (other.alive_until > one.dead_by))
    if one.dated and (other.partnerships or other.parenthoods):
        possible = any(_could_be(birth, other) for birth in _first_dated(one))
        evidence.observe(fields.LIFESPAN, outcomes.LIFE_STAGES + (not possible))
    if one.single_until and other.wed_by:
        single = one.single_until > other.wed_by + YEAR // 4
        evidence.observe(fields.STATUS, outcomes.STATUSES + single)


def _could_be(birth: Mention, adult: Profile) -> bool:
    if _died_young(birth):
        return False
    if 0 < adult.wed_by < birth.born_first + YOUNGEST_SPOUSE:
        return False
    if 0 < adult.parent_by < birth.born_first + YOUNGEST_PARENT:
        return False
    if adult.side == FEMALE and adult.parent_until > birth.born_last + OLDEST_MOTHER:
        return False
    return adult.alive_until <= birth.born_last + LONGEST_LIFE


def _first_dated(profile: Profile) -> tuple[Mention, ...]:
    dated = profile.dated
    return dated if len(dated) <= STATED_AGES else dated[:STATED_AGES]


def _died_young(mention: Mention) -> bool:
    return mention.part == DECEASED and mention.last - mention.born_first < YOUNGEST_SPOUSE


def days_apart(first: int, last: int, other_first: int, other_last: int) -> int:
    """The gap between two ranges; 0 if they overlap."""
    return max(max(first - other_last, other_first - last), 0)  # compiled only with two arguments


def step(steps: tuple[int, ...], days: int) -> int:
    """How many of these numbers of years the days exceed."""
    passed = 0
    for years in steps:
        if days <= years * YEAR:
            break
        passed += 1
    return passed
