"""The structural rules, which hold without exception, and what a merge entails under them."""

from typing import Final

from snaps_rt.linking.mention import BABY, Mention
from snaps_rt.linking.people import People
from snaps_rt.linking.person import Person

BURIAL_DELAY: Final = 30  # days
LARGEST_PLAN: Final = 64

TWICE_ON_A_CERTIFICATE: Final = "one certificate names them both"
FATHER_AND_MOTHER: Final = "one is a father and the other a mother"
TWO_BIRTHS: Final = "each has a birth of their own"
TWO_DEATHS: Final = "each has a death of their own"
OWN_ANCESTOR: Final = "one is the other's ancestor"
JUDGED_DIFFERENT: Final = "a judgement says that they are different people"
TOO_FAR_REACHING: Final = "too many of their ancestors would have to be merged"

RULE_NAMES: Final = {
    TWICE_ON_A_CERTIFICATE: "twice_on_a_certificate",
    FATHER_AND_MOTHER: "father_and_mother",
    TWO_BIRTHS: "two_births",
    TWO_DEATHS: "two_deaths",
    OWN_ANCESTOR: "own_ancestor",
    JUDGED_DIFFERENT: "judged_different",
    TOO_FAR_REACHING: "too_far_reaching",
}
OF_ANCESTORS: Final = "ancestors"  # the name of any refusal that is not in RULE_NAMES


def obstacle(people: People, one: Person, other: Person) -> str | None:
    """Why these two cannot be one person, their parents aside; None if they can."""
    if len(one.mentions) > len(other.mentions):
        one, other = other, one
    mine, theirs = one.profile, other.profile
    if any(other.is_on(mention.certificate) for mention in one.mentions):
        return TWICE_ON_A_CERTIFICATE
    if mine.side and theirs.side and mine.side != theirs.side:
        return FATHER_AND_MOTHER
    if mine.births and not _one_event(mine.births, theirs.births):
        return TWO_BIRTHS
    if mine.deaths and not _one_event(mine.deaths, theirs.deaths):
        return TWO_DEATHS
    for number in mine.apart:
        if people.owner(number) == other.id:
            return JUDGED_DIFFERENT
    if _descends(people, one, other) or _descends(people, other, one):
        return OWN_ANCESTOR
    return None


def entailed(people: People, one: Person, other: Person) -> list[tuple[int, int]] | str:
    """The pairs of ancestors' mentions that a merge would join too, or else what forbids it.

    Each pair comes after its children's. A person has one father and one mother.
    """
    pairs: list[tuple[int, int]] = []
    waiting = [(one, other)]
    while waiting:
        one, other = waiting.pop()
        if refusal := obstacle(people, one, other):
            return f"their ancestors would be merged, but {refusal}" if pairs else refusal
        mine, theirs = one.profile, other.profile
        for pair in ((mine.father, theirs.father), (mine.mother, theirs.mother)):
            if pair[0] and pair[1] and people.owner(pair[0]) != people.owner(pair[1]):
                pairs.append(pair)
                waiting.append((people.holder(pair[0]), people.holder(pair[1])))
        if len(pairs) > LARGEST_PLAN:
            return TOO_FAR_REACHING
    return pairs


def _one_event(mine: tuple[Mention, ...], theirs: tuple[Mention, ...]) -> bool:
    for one in mine:
        for other in theirs:
            if not _same_event(one, other):
                return False
    return True


def _same_event(one: Mention, other: Mention) -> bool:
    """An entry keyed twice, a birth and its baptism, or a death and its burial."""
    if one.rite != other.rite:
        event, rite = (other, one) if one.rite else (one, other)
        if not event.first or not rite.first:
            return True
        return event.first <= rite.last and (
            one.part == BABY or rite.first <= event.last + BURIAL_DELAY
        )
    # Twins differ in nothing but their names, so those must be spelt alike.
    if other.number not in one.same and one.number not in other.same:
        if not one.spelt_forename or one.spelt_forename != other.spelt_forename:
            return False
        if one.sex and other.sex and one.sex != other.sex:
            return False
    if one.part == BABY:
        return one.born_first > 0 and (one.born_first, one.born_last) == (
            other.born_first,
            other.born_last,
        )
    return one.first > 0 and (one.first, one.last) == (other.first, other.last)


def _descends(people: People, young: Person, old: Person) -> bool:
    """Search up from one and down from the other by turns; either running out settles it."""
    if not old.profile.parenthoods or not (young.profile.father or young.profile.mother):
        return False
    if len(old.profile.parenthoods) == 1:  # as for any parent just read, so it is worth sparing
        child = people.holder(old.profile.parenthoods[0].child)
        if not child.profile.parenthoods:
            return child is young
    above, below = [young], [old]
    seen_above, seen_below = {young.id}, {old.id}
    while above and below:
        upward = len(seen_above) + 2 < len(seen_below) + len(below[-1].profile.parenthoods)
        frontier, seen, goal = (
            (above, seen_above, seen_below) if upward else (below, seen_below, seen_above)
        )
        person = frontier.pop()
        for relative in people.parents(person) if upward else people.children(person):
            if relative.id in goal:
                return True
            if relative.id not in seen:
                seen.add(relative.id)
                frontier.append(relative)
    return False
