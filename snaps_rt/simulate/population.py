"""People, households and what happens to them. Days are `date.toordinal` numbers."""

from dataclasses import dataclass, field
from typing import NamedTuple

from snaps_rt.simulate.places import Parish


@dataclass(slots=True, eq=False)
class Identity:
    """What relatives know of someone. It leads to nobody else, so the dead can be forgotten."""

    number: int
    sex: str
    forename: str
    middle_name: str
    surname: str  # at birth
    born: int
    dies: int  # settled at birth, so that relatives in any region know whether he or she lives
    cause_of_death: str
    syndrome: str | None
    trade: str


class Marriage(NamedTuple):
    spouse: Identity
    day: int
    place: str


class Parentage(NamedTuple):
    father: Identity
    mother: Identity
    married: bool
    acknowledged: bool  # an unmarried father is named only if he owns the child


@dataclass(slots=True, eq=False)
class Household:
    """Those who move together."""

    parish: Parish
    address: str
    members: list[Resident] = field(default_factory=list)
    gone: bool = False  # it has left the region


@dataclass(slots=True, eq=False)
class Resident:
    who: Identity
    parents: Parentage
    home: Household
    marriages: list[Marriage] = field(default_factory=list)
    children: list[Identity] = field(default_factory=list)
    partner: Resident | None = None
    buried: bool = False

    @property
    def present(self) -> bool:
        return not (self.buried or self.home.gone)

    def move_to(self, home: Household) -> None:
        self.home.members.remove(self)
        home.members.append(self)
        self.home = home


class Birth(NamedTuple):
    day: int
    child: Resident
    mother: Resident
    marriage: Marriage | None  # hers, to the child's father


class Death(NamedTuple):
    day: int
    deceased: Resident


class Wedding(NamedTuple):
    """Told before it takes effect, while both still have their own homes and pasts."""

    day: int
    groom: Resident
    bride: Resident


class Departure(NamedTuple):
    day: int
    household: Household


Event = Birth | Death | Wedding
