"""A person's nearest relatives, in the order in which a family is listed."""

from collections.abc import Iterable
from typing import Final

from snaps_rt.linking.mention import NEWLYWED, Mention
from snaps_rt.linking.people import People
from snaps_rt.linking.person import Person
from snaps_rt.linking.tally import commonest, values

_UNDATED: Final = 1 << 30  # after any day


def partner_ids(people: People, person: Person) -> list[int]:
    """Spouses, and anyone named as the other parent of a child; the first recorded first."""
    mentions = sorted([one for one in person.mentions if one.partners], key=chronology)
    return list({people.owner(number): None for one in mentions for number in one.partners})


def weddings(one: Person, other: Person) -> list[Mention]:
    """The first person's mentions on the certificates of their marriage."""
    pairs = named_together(one, other)
    return [mine for mine, theirs in pairs if mine.part == theirs.part == NEWLYWED]


def are_namesakes(one: Person, other: Person) -> bool:
    """The same forename, and a surname in common."""
    forename = commonest(one.profile.forenames)
    if not forename or forename != commonest(other.profile.forenames):
        return False
    return not _surnames(one).isdisjoint(_surnames(other))


def eldest_first(persons: Iterable[Person]) -> list[Person]:
    return sorted(persons, key=lambda person: (likeliest_birthday(person) or _UNDATED, person.id))


def chronology(mention: Mention) -> tuple[int, int]:
    return mention.first or _UNDATED, mention.number


def likeliest_birthday(person: Person) -> int:
    """0 if there is no telling."""
    births = person.profile.births
    return (births[0].era if births else 0) or person.profile.era


def _surnames(person: Person) -> set[int]:
    return {*values(person.profile.surnames), *values(person.profile.married_names)}


def named_together(one: Person, other: Person) -> list[tuple[Mention, Mention]]:
    theirs = {mention.number: mention for mention in other.profile.partnerships}
    return [
        (mention, theirs[number])
        for mention in one.profile.partnerships
        for number in mention.partners
        if number in theirs
    ]
