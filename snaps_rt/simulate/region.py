"""A burgh and the parishes round it, living from one event to the next."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date
from heapq import heappop, heappush
from itertools import count
from random import Random
from typing import Any

from snaps_rt.simulate.chance import years
from snaps_rt.simulate.courtship import Courtship
from snaps_rt.simulate.mortality import CHILDBED
from snaps_rt.simulate.nursery import Nursery
from snaps_rt.simulate.places import Parish
from snaps_rt.simulate.population import (
    Birth,
    Death,
    Departure,
    Event,
    Household,
    Marriage,
    Parentage,
    Resident,
    Wedding,
)

YEAR = 365
PREGNANCY = 275
# A generation before registration begins, so that the first certificates find grown families.
SETTLED = date(1825, 1, 1).toordinal()

# Shares of people.
NEVER_MARRY = 0.1
LEAVE_HOME_SINGLE = 0.25
UNMARRIED_MOTHERS = 0.33  # of girls, unless they marry first
REMARRY = {"M": 0.7, "F": 0.4}
# Shares of confinements.
TWINS = 0.013
FATAL_TO_MOTHER = 0.006
ACKNOWLEDGED = 0.3  # of those outside marriage
LAST_CONFINEMENT = 0.05  # whatever the mother's age; as many couples have none at all
# Shares of moves.
WITHIN_PARISH = 0.65
OUT_OF_REGION, OUT_OF_CROWDED_REGION = 0.03, 0.3

Happening = Callable[..., Iterable[Event] | None]


class Region:
    """Holds about `population` people: the surplus leaves, and newcomers make up a shortfall."""

    def __init__(
        self, random: Random, numbers: Iterator[int], parishes: list[Parish], population: int
    ) -> None:
        self.departures: list[Departure] = []
        self._random = random
        self._nursery = Nursery(random, numbers)
        self._courtship = Courtship()
        # The burgh is as large as several parishes.
        self._parishes = parishes + parishes[:1] * (len(parishes) // 2)
        self._room = population
        self._today = SETTLED
        self._diary: list[tuple[int, int, Happening, tuple[Any, ...]]] = []
        self._order = count()
        self._on(SETTLED, self._admit_newcomers, 0, 45)

    def expect(self, arrivals: Iterable[Departure]) -> None:
        for day, household in arrivals:
            self._on(day, self._arrive, household)

    def events(self) -> Iterator[Event]:
        """In date order, without end."""
        while True:
            self._today, _, happening, subjects = heappop(self._diary)
            yield from happening(*subjects) or ()

    def _on(self, day: int, happening: Happening, *subjects: object) -> None:
        heappush(self._diary, (max(day, self._today), next(self._order), happening, subjects))

    def _chance(self, share: float) -> bool:
        return self._random.random() < share

    def _in(self, least: float, most: float, likeliest: float | None = None) -> int:
        """A day so many years from now."""
        return self._today + years(self._random, least, most, likeliest)

    def _age(self, resident: Resident) -> float:
        return (self._today - resident.who.born) / YEAR

    # Coming and going

    def _admit_newcomers(self, youngest: int, oldest: int) -> None:
        while self._room > 0:
            home = self._new_household(self._random.choice(self._parishes))
            age = self._random.randrange(youngest * YEAR, oldest * YEAR)
            for newcomer in self._nursery.newcomers(self._today, home, age):
                self._plan_life(newcomer)
        self._on(self._today + YEAR, self._admit_newcomers, 15, 25)

    def _arrive(self, household: Household) -> None:
        household.gone = False
        self._rehouse(household, self._random.choice(self._parishes))
        for member in household.members:
            self._plan_life(member)

    def _new_household(self, parish: Parish) -> Household:
        household = Household(parish, "")
        self._rehouse(household, parish)
        return household

    def _rehouse(self, household: Household, parish: Parish) -> None:
        household.parish, household.address = parish, parish.any_address(self._random)
        self._on(self._in(0.5, 20, 2), self._move, household)

    def _move(self, household: Household) -> None:
        if not household.members:
            return
        if self._chance(OUT_OF_CROWDED_REGION if self._room < 0 else OUT_OF_REGION):
            household.gone = True
            self._room += len(household.members)
            self.departures.append(Departure(self._today, household))
        elif self._chance(WITHIN_PARISH):
            self._rehouse(household, household.parish)
        else:
            self._rehouse(household, self._random.choice(self._parishes))
            for member in household.members:
                if self._age(member) > 20 and self._chance(0.2):
                    member.who.trade = household.parish.any_trade(self._random, member.who.sex)

    def _leave_home(self, resident: Resident) -> None:
        if resident.present and not resident.marriages and not resident.children:
            resident.move_to(self._new_household(self._random.choice(self._parishes)))

    # A life

    def _plan_life(self, resident: Resident) -> None:
        who, random = resident.who, self._random
        self._room -= 1
        self._on(who.dies, self._die, resident)
        if resident.partner:
            if who.sex == "F":
                self._on(self._in(1, 3), self._bear, resident, resident.partner)
        elif who.dies > who.born + 17 * YEAR:
            self._on(who.born + years(random, 17, 19), self._come_of_age, resident)

    def _come_of_age(self, resident: Resident) -> None:
        woman = resident.who.sex == "F"
        if self._chance(LEAVE_HOME_SINGLE):
            self._on(self._in(0, 5), self._leave_home, resident)
        if woman and self._chance(UNMARRIED_MOTHERS):
            self._on(self._in(0, 12, 2), self._bear_unmarried, resident)
        if not self._chance(NEVER_MARRY):
            self._on(self._in(0, 15, 3) if woman else self._in(1, 19, 5), self._court, resident)

    def _die(self, resident: Resident) -> Iterator[Event]:
        if not resident.present:
            return
        yield Death(self._today, resident)
        resident.buried = True
        resident.home.members.remove(resident)
        self._room += 1
        if survivor := resident.partner:
            survivor.partner = resident.partner = None
            if self._chance(REMARRY[survivor.who.sex]):
                self._on(self._in(1, 7, 1.5), self._court, survivor)

    # Marriage

    def _court(self, suitor: Resident) -> Iterator[Event]:
        if not self._may_marry(suitor):
            return
        other = self._courtship.match(suitor)
        if not other or not self._may_marry(other):
            self._on(self._in(1, 4), self._court, suitor)
            return
        groom, bride = (suitor, other) if suitor.who.sex == "M" else (other, suitor)
        yield Wedding(self._today, groom, bride)
        self._set_up_house(groom, bride)

    def _may_marry(self, resident: Resident) -> bool:
        who, marriages = resident.who, resident.marriages
        # Not until a year after the last spouse has died, so a child has only one possible father.
        bound = bool(marriages) and marriages[-1].spouse.dies + YEAR > self._today
        young = self._age(resident) < (62 if who.sex == "M" else 50)
        return resident.present and who.dies > self._today and young and not bound

    def _set_up_house(self, groom: Resident, bride: Resident) -> None:
        place = bride.home.parish.name
        home = self._new_household((groom if self._chance(0.7) else bride).home.parish)
        for one, other in ((groom, bride), (bride, groom)):
            one.partner = other
            one.marriages.append(Marriage(other.who, self._today, place))
            children = [member for member in one.home.members if member.who in one.children]
            for member in (one, *children):
                member.move_to(home)
        if not self._chance(LAST_CONFINEMENT):
            self._on(self._in(0.3, 2.2, 0.8), self._bear, bride, groom)

    # Birth

    def _bear(self, mother: Resident, father: Resident) -> Iterator[Event]:
        if not self._fertile(mother) or father.who.dies < self._today - PREGNANCY:
            return
        if self._recovered(mother):
            parents = Parentage(father.who, mother.who, married=True, acknowledged=True)
            yield from self._deliver(mother, father, parents)
        if not self._chance(LAST_CONFINEMENT):
            self._on(self._in(1, 4.5, 1.9), self._bear, mother, father)

    def _bear_unmarried(self, mother: Resident) -> Iterator[Event]:
        if mother.marriages or not self._fertile(mother) or not self._recovered(mother):
            return
        born = mother.who.born - years(self._random, 0, 8)
        father = self._nursery.stranger("M", born, self._today, mother.home.parish)
        parents = Parentage(father, mother.who, False, self._chance(ACKNOWLEDGED))
        yield from self._deliver(mother, None, parents)
        if self._chance(UNMARRIED_MOTHERS):
            self._on(self._in(1.5, 6), self._bear_unmarried, mother)

    def _fertile(self, woman: Resident) -> bool:
        alive = woman.present and woman.who.dies > self._today
        return alive and self._age(woman) < self._random.triangular(37, 48)

    def _recovered(self, woman: Resident) -> bool:
        return not woman.children or woman.children[-1].born + 330 < self._today

    def _deliver(
        self, mother: Resident, father: Resident | None, parents: Parentage
    ) -> Iterator[Event]:
        for _ in range(2 if self._chance(TWINS) else 1):
            baby = self._nursery.baby(self._today, mother, father, parents)
            self._plan_life(baby)
            yield Birth(self._today, baby, mother, mother.marriages[-1] if father else None)
        if self._chance(FATAL_TO_MOTHER):
            mother.who.dies = min(mother.who.dies, self._today + self._random.randrange(15))
            mother.who.cause_of_death = CHILDBED.draw(self._random)
            self._on(mother.who.dies, self._die, mother)
