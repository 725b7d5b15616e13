"""For a transcriber to look at again: entries keyed twice, and dates that cannot both be true."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Final, NamedTuple

from snaps_rt.engine.collection import Collection
from snaps_rt.linking.compare_families import PREGNANCY, TWINS
from snaps_rt.linking.compare_lives import (
    LONGEST_LIFE,
    OLDEST_MOTHER,
    SLACK,
    YOUNGEST_PARENT,
    YOUNGEST_SPOUSE,
)
from snaps_rt.linking.mention import (
    BIRTH,
    FEMALE,
    MALE,
    NEWLYWED,
    ROLE_NAMES,
    Mention,
)
from snaps_rt.linking.person import Person
from snaps_rt.linking.profile import GESTATION
from snaps_rt.pedigree.describe import written_name

Clash = tuple[str, Mention, Mention]
_EXACT: Final = 31  # days: a range this narrow is a date


class Oddity(NamedTuple):
    problem: str
    person: int
    name: str
    certificate_id: str
    role: str
    date: str
    other_certificate_id: str
    other_role: str
    other_date: str


def oddities(collection: Collection) -> Iterator[Oddity]:
    """Either a transcription is wrong, or the link that joins the two."""
    for person in collection.persons():
        for problem, one, other in (*_repeats(collection, person), *_contradictions(person)):
            first, second = (collection.register.certificate(m.certificate) for m in (one, other))
            role, other_role = ROLE_NAMES[one.role], ROLE_NAMES[other.role]
            sides = first.key, role, str(first.date or "")
            sides_other = second.key, other_role, str(second.date or "")
            name = written_name(first.parties()[role]) or ""
            yield Oddity(problem, person.id, name, *sides, *sides_other)
        collection.tables.trim()


def _repeats(collection: Collection, person: Person) -> Iterator[Clash]:
    own = [mention for mention in person.mentions if mention.part <= NEWLYWED and mention.first]
    own.sort(key=_event)
    owner = collection.people.owner
    for one, other in pairwise(own):
        # A marriage is listed once, under the groom.
        is_one_couple = one.side == MALE and [*map(owner, one.partners)] == [
            *map(owner, other.partners)
        ]
        if _event(one) == _event(other) and (one.part != NEWLYWED or is_one_couple):
            yield "keyed twice", one, other


def _event(mention: Mention) -> tuple[int, bool, int, int]:
    return mention.part, mention.rite, mention.first, mention.last


def _contradictions(person: Person) -> Iterator[Clash]:
    profile = person.profile
    birth = next((each for each in (*profile.births, *profile.dated) if each.born_first), None)
    death = next((each for each in profile.deaths if each.first), None)
    children = [each for each in profile.parenthoods if each.kind == BIRTH and each.child_first]
    weddings = [each for each in profile.partnerships if each.part == NEWLYWED and each.first]
    if death:
        yield from _after_death(death, children, weddings)
    if birth:
        yield from _at_the_wrong_age(birth, death, children, weddings)
    if profile.side == FEMALE:
        dated = [each for each in children if each.child_last - each.child_first <= _EXACT]
        for one, other in pairwise(sorted(dated, key=lambda each: each.child_first)):
            if (
                other.child_first - one.child_last > TWINS
                and other.child_last - one.child_first < PREGNANCY
            ):
                yield "two births too close together", one, other


def _after_death(
    death: Mention, children: list[Mention], weddings: list[Mention]
) -> Iterator[Clash]:
    for parent in children:
        if parent.side == FEMALE and parent.child_first > death.last + SLACK:
            yield "a child born after its mother's death", parent, death
        elif parent.child_first > death.last + GESTATION:
            yield "a child born too long after its father's death", parent, death
    for wedding in weddings:
        if wedding.first > death.last:
            yield "married after death", wedding, death


def _at_the_wrong_age(
    birth: Mention, death: Mention | None, children: list[Mention], weddings: list[Mention]
) -> Iterator[Clash]:
    if death and death.last < birth.born_first:
        yield "died before birth", death, birth
    elif death and death.first > birth.born_last + LONGEST_LIFE:
        yield "lived too long", death, birth
    for parent in children:
        if parent.child_last < birth.born_first + YOUNGEST_PARENT:
            yield "too young to be a parent", parent, birth
        elif parent.side == FEMALE and parent.child_first > birth.born_last + OLDEST_MOTHER:
            yield "too old to be a mother", parent, birth
    for wedding in weddings:
        if wedding.last < birth.born_first + YOUNGEST_SPOUSE:
            yield "too young to marry", wedding, birth
