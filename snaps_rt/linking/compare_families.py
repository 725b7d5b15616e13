"""Evidence from a couple's wedding and children."""

from typing import Final

from snaps_rt.linking import evidence as fields
from snaps_rt.linking import outcomes
from snaps_rt.linking.compare_lives import GENERATION, days_apart, step
from snaps_rt.linking.compare_names import NameComparer
from snaps_rt.linking.dating import YEAR, wedding_day
from snaps_rt.linking.evidence import Evidence, weight
from snaps_rt.linking.mention import BIRTH, Mention
from snaps_rt.linking.profile import Profile
from snaps_rt.linking.tally import Tally, count_of, counted, values

TWINS: Final = 3  # days between births, at most
PREGNANCY: Final = 240  # and at least, otherwise
FAMILY: Final = 40  # of a person's children's certificates, the last so many are compared

# What agreement on a wedding's year, month and day is each worth.
_YEAR: Final = weight(15)
_MONTH: Final = weight(10)
_DAY: Final = weight(22)
_NEVER: Final = -10_000


def shared_weddings(one: Profile, other: Profile) -> Tally | None:
    """A couple's own weddings, leaving out those of either partner to someone else."""
    ours, mine = None, one.weddings
    while mine is not None:
        count = min(mine.count, count_of(other.weddings, mine.value))
        if count > 0:
            ours = counted(ours, mine.value, count)
        mine = mine.rest
    return ours


def weddings(evidence: Evidence, mine: Tally, theirs: Tally) -> None:
    outcome, rarity = outcomes.WEDDINGS + 2, 0
    if mine.count > 1 and theirs.count > 1:
        rarity = evidence.worth(outcome)  # both are attested twice, so one slip cannot explain it
    for day in values(mine):
        for other_day in values(theirs):
            differences, agreement = _compare_digits(day, other_day)
            if differences == 1:
                # That outcome's `u` supposes that both the other parts agree.
                agreement = min(agreement - _YEAR - _MONTH, 0) if agreement else _NEVER
            if differences <= 1:
                worth = evidence.worth(outcomes.WEDDINGS + differences) + agreement
                if worth > evidence.worth(outcome) + rarity:
                    outcome, rarity = outcomes.WEDDINGS + differences, agreement
    evidence.observe(fields.WEDDING, outcome, rarity)


def _compare_digits(one: int, other: int) -> tuple[int, int]:
    if one == other and one > 10_000 and one % 100:
        return 0, _YEAR + _MONTH + _DAY
    differences = agreement = 0
    for mine, theirs, worth in (
        (one // 10_000, other // 10_000, _YEAR),
        (one // 100 % 100, other // 100 % 100, _MONTH),
        (one % 100, other % 100, _DAY),
    ):
        if mine and theirs:
            if mine == theirs:
                agreement += worth
            else:
                differences += 1
    return differences, agreement


def wedlock(evidence: Evidence, wed: Tally, parent: Profile) -> None:
    """How one side's children fall after the other's wedding."""
    day = wedding_day(wed.value)
    if day and parent.parent_by:
        outcome = outcomes.WEDLOCKS + step(outcomes.WEDLOCK_STEPS, parent.parent_by - day)
        evidence.observe(fields.SPACING, outcome)


def births(evidence: Evidence, names: NameComparer, one: Profile, other: Profile) -> None:
    """How two sets of children interleave, and (REL) whether they have a child in common."""
    nearest, exact_pairs, clash, in_common = -1, False, False, 0.0
    for mine in one.parenthoods[-FAMILY:]:
        for theirs in other.parenthoods[-FAMILY:]:
            gap = -1
            if mine.child_first and theirs.child_first:
                gap = days_apart(
                    mine.child_first, mine.child_last, theirs.child_first, theirs.child_last
                )
                if nearest < 0 or gap < nearest:
                    nearest = gap
                if _exact(mine) and _exact(theirs):
                    exact_pairs = True
                    clash = clash or TWINS < gap < PREGNANCY
                    continue
            if mine.child_forename == theirs.child_forename and mine.child_forename:
                in_common = max(in_common, _same_child_odds(names, mine, theirs, gap))
    if exact_pairs:
        evidence.observe(fields.SPACING, outcomes.CLASHES + clash)
    if nearest >= 0 and not clash:
        evidence.observe(fields.SPACING, outcomes.SPACINGS + step(outcomes.SPACING_STEPS, nearest))
    if in_common:
        chances = max(len(one.parenthoods), len(other.parenthoods))
        evidence.add(fields.CHILD, weight(1 + in_common / (2 * chances)))


def _exact(parent: Mention) -> bool:
    return parent.kind == BIRTH and parent.child_last - parent.child_first <= 31


def _same_child_odds(names: NameComparer, mine: Mention, theirs: Mention, gap: int) -> float:
    if gap > 3 * YEAR or (mine.kind == theirs.kind and mine.first != theirs.first):
        return 0
    by_name = 1 / names.share(mine.child_forename, outcomes.FORENAMES)
    return by_name * (GENERATION / (3 * YEAR) if gap == 0 else 1)
