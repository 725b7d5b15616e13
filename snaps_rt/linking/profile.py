"""PROP-A: all that a person's mentions say, pooled, so that one match informs the next."""

from bisect import insort
from typing import Final

from snaps_rt.linking.dating import YEAR, wedding_day
from snaps_rt.linking.mention import (
    ALIVE,
    BABY,
    BIRTH,
    DEAD,
    DECEASED,
    MALE,
    MARRIED,
    NEWLYWED,
    PARENT,
    SINGLE,
    Mention,
)
from snaps_rt.linking.tally import Tally, count_of, counted

GESTATION: Final = 290  # days, at the longest
OUTLYING: Final = 32 * YEAR
QUORUM: Final = 24  # a person's first so many mentions settle their usual era


class Profile:
    """Values are tallied, not just collected: one stray spelling must not speak for the person."""

    __slots__ = (
        "_usual_era",
        "addresses",
        "alive_until",
        "apart",
        "births",
        "dated",
        "dead_by",
        "deaths",
        "eras",
        "father",
        "forenames",
        "homes",
        "maleness",
        "married_names",
        "mentions",
        "middle_names",
        "mother",
        "parent_by",
        "parent_until",
        "parenthoods",
        "partnerships",
        "remarried",
        "side",
        "single_until",
        "surnames",
        "trades",
        "wed_by",
        "weddings",
    )

    def __init__(self, mentions: list[Mention]) -> None:
        self.mentions = mentions
        self.forenames: Tally | None = None
        self.middle_names: Tally | None = None
        self.surnames: Tally | None = None
        self.married_names: Tally | None = None
        self.trades: Tally | None = None
        self.homes: Tally | None = None  # counts only the mentions at home, so a tally may be 0
        self.addresses: Tally | None = None
        self.weddings: Tally | None = None
        self.maleness = 0  # mentions as a man, less mentions as a woman
        self.side = 0  # MALE if ever a father, FEMALE if ever a mother
        self.father = 0  # any one mention of each
        self.mother = 0
        self.births: tuple[Mention, ...] = ()
        self.deaths: tuple[Mention, ...] = ()
        self.dated: tuple[Mention, ...] = ()  # those that give an age or birth date
        self.parenthoods: list[Mention] = []
        self.partnerships: list[Mention] = []
        self.eras: list[int] = []
        self.alive_until = 0
        self.dead_by = 0  # by a relative's word; a death certificate is in `deaths`
        self.wed_by = 0
        self.single_until = 0
        self.remarried = False
        self.parent_by = 0  # the first and last births of children
        self.parent_until = 0
        self.apart: tuple[int, ...] = ()
        self._usual_era = _median_era(mentions[:QUORUM]) if len(mentions) > 2 else 0
        for mention in mentions:
            self._add(mention)

    def extend(self, joined: list[Mention]) -> bool:
        """Add the mentions just appended to the person. False if the outliers may now be others."""
        settled = len(self.mentions) - len(joined) >= QUORUM
        if not settled:
            self._usual_era = 0
        for mention in joined:
            self._add(mention)
        if settled or len(self.mentions) >= QUORUM:
            return settled
        return len(self.eras) < 3 or self.eras[-1] - self.eras[0] <= OUTLYING

    def _add(self, mention: Mention) -> None:
        """A mention far from the usual era has a misread year, and its dates are left out."""
        usual_era = self._usual_era
        self._add_values(mention)
        if mention.era:
            insort(self.eras, mention.era)
        if not usual_era or not mention.era or abs(mention.era - usual_era) <= OUTLYING:
            self._add_dates(mention)
        if mention.sex:
            self.maleness += 1 if mention.sex == MALE else -1
        part = mention.part
        if part == PARENT:
            if mention.child:
                self.side = mention.side
                self.parenthoods.append(mention)
        elif part <= NEWLYWED:
            self.father = self.father or mention.father
            self.mother = self.mother or mention.mother
            if part == BABY:
                self.births += (mention,)
            elif part == DECEASED:
                self.deaths += (mention,)
        if mention.partners:
            self.partnerships.append(mention)
        if mention.apart:
            self.apart += mention.apart

    @property
    def era(self) -> int:
        """The likeliest birth day. A median, since any one date may be far out."""
        dated = self.dated
        if len(dated) == 1 and len(self.eras) < 4:
            return dated[0].era
        return self.eras[len(self.eras) // 2] if self.eras else 0

    def _add_values(self, mention: Mention) -> None:
        """A name counts 2, so that a second candidate can count 1."""
        self.forenames = counted(self.forenames, mention.forename, 2)
        self.middle_names = counted(self.middle_names, mention.middle_name, 2)
        self.surnames = counted(counted(self.surnames, mention.surname, 2), mention.alias, 1)
        self.married_names = counted(self.married_names, mention.married_name, 2)
        self.trades = counted(self.trades, mention.trade, 1)
        self.weddings = counted(self.weddings, mention.wedding, 1)
        at_home = 0 if mention.away else 1
        self.homes = counted(self.homes, mention.home, at_home)
        self.addresses = counted(self.addresses, mention.address, at_home)

    def _add_dates(self, mention: Mention) -> None:
        if mention.born_first:
            self.dated += (mention,)
        if mention.child_first:
            if not 0 < self.parent_by < mention.child_last:
                self.parent_by = mention.child_last
            self.parent_until = max(self.parent_until, mention.child_first)
            conceived = mention.child_first - (GESTATION if mention.side == MALE else 0)
            self.alive_until = max(self.alive_until, conceived)
        # A wedding recalled on a child's certificate counts once it has been given twice.
        if mention.wedding > 10_000 and (
            mention.part == NEWLYWED or count_of(self.weddings, mention.wedding) > 1
        ):
            day = wedding_day(mention.wedding)
            if mention.first - OUTLYING < day and not 0 < self.wed_by < day:
                self.wed_by = day
        if not mention.first:
            return
        if mention.status == SINGLE:
            self.single_until = max(self.single_until, mention.first)
        elif mention.status and mention.part == NEWLYWED:
            self.remarried = mention.status != MARRIED or self.remarried
        life = mention.life
        if life == ALIVE:
            if mention.kind != BIRTH or mention.part != PARENT:
                self.alive_until = max(self.alive_until, mention.first)
        elif life == DEAD and not 0 < self.dead_by < mention.last:
            self.dead_by = mention.last


def _median_era(mentions: list[Mention]) -> int:
    eras = sorted([mention.era for mention in mentions if mention.era])
    return eras[len(eras) // 2] if len(eras) > 2 else 0
