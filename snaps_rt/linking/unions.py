"""Evidence that one person had two partners in turn: whether the unions dovetail."""

from typing import Final

from snaps_rt.linking import outcomes
from snaps_rt.linking.dating import YEAR, wedding_day
from snaps_rt.linking.people import People
from snaps_rt.linking.profile import Profile

SLACK: Final = YEAR // 4
SOON: Final = 5 * YEAR // 2
BEFORE_LONG: Final = 7 * YEAR
MENTIONS: Final = 40  # of a person's, the first so many are looked at

JUST_WIDOWED: Final = outcomes.SUCCESSIONS
LONG_WIDOWED: Final = outcomes.SUCCESSIONS + 1
ONE_THEN_THE_OTHER: Final = outcomes.SUCCESSIONS + 2
YEARS_BETWEEN: Final = outcomes.SUCCESSIONS + 3
PARTNER_ALIVE: Final = outcomes.SUCCESSIONS + 4
OVERLAPPING: Final = outcomes.SUCCESSIONS + 5


class Union:
    """`first` and `last` are the earliest and latest wedding or birth known of it; 0 if none is."""

    __slots__ = ("days", "first", "last", "mention", "partner")

    def __init__(self, mention: int, partner: Profile) -> None:
        self.mention = mention  # any one of the person's own, in this union
        self.partner = partner
        self.days: list[int] = []
        self.first = 0
        self.last = 0

    def include(self, day: int) -> None:
        if day:
            self.first = min(self.first or day, day)
            self.last = max(self.last, day)
            self.days.append(day)

    def alternates_with(self, other: Union) -> bool:
        """Whether events pass from this one to the other twice. One misread year cannot do that."""
        return any(
            self.first + SLACK < day
            and any(day + SLACK < own < other.last - SLACK for own in self.days)
            for day in other.days
        )


def unions(people: People, profile: Profile) -> list[Union]:
    found: dict[int, Union] = {}
    for mention in profile.partnerships[:MENTIONS]:
        for number in mention.partners:
            partner = people.owner(number)
            if partner not in found:
                found[partner] = Union(mention.number, people.holder(number).profile)
        union = found[people.owner(mention.partners[0])]
        union.include(wedding_day(mention.wedding))
        union.include((mention.child_first + mention.child_last) // 2)
    return list(found.values())


def succession(mine: list[Union], theirs: list[Union]) -> int:
    """The outcome for the two unions nearest in time; 0 if they cannot be dated."""
    nearest: tuple[Union, Union] | None = None
    least = 0
    for one in mine:
        for other in theirs:
            if one.first and other.first and one.partner is not other.partner:
                earlier, later = (one, other) if one.first < other.first else (other, one)
                if nearest is None or later.first - earlier.last < least:
                    nearest, least = (earlier, later), later.first - earlier.last
    if nearest is None:
        return 0
    if least < -SLACK:
        return OVERLAPPING
    partner, began = nearest[0].partner, nearest[1].first
    if partner.alive_until > began + SLACK:
        return PARTNER_ALIVE
    if partner.deaths and partner.deaths[0].last:
        return JUST_WIDOWED if began - partner.deaths[0].last <= SOON else LONG_WIDOWED
    return ONE_THEN_THE_OTHER if least <= BEFORE_LONG else YEARS_BETWEEN
