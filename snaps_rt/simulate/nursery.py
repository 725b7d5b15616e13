"""Where people come from: born to known parents, or arriving grown with parents left behind."""

from collections.abc import Iterator
from random import Random

from snaps_rt.simulate.chance import years
from snaps_rt.simulate.mortality import any_syndrome, fate
from snaps_rt.simulate.names import FORENAMES, any_surname
from snaps_rt.simulate.places import Parish
from snaps_rt.simulate.population import Household, Identity, Parentage, Resident

LOCAL_SURNAMES = 0.4  # the share of newcomers who bear one of the region's own few surnames
NAMED_BY_CUSTOM = 0.8
MIDDLE_NAMES = 0.15
FATHERS_TRADE = 0.55


class Nursery:
    def __init__(self, random: Random, numbers: Iterator[int]) -> None:
        self._random = random
        self._numbers = numbers
        self._local_surnames = [any_surname(random) for _ in range(20)]

    def baby(
        self, day: int, mother: Resident, father: Resident | None, parents: Parentage
    ) -> Resident:
        random = self._random
        sex = "M" if random.random() < 0.513 else "F"
        forename = self._forename(day, sex, mother, father)
        who = self._child(parents, sex, forename, day, 0, mother.home.parish)
        mother.children.append(who)
        if father:
            father.children.append(who)
        return _housed(who, parents, mother.home)

    def newcomers(self, day: int, home: Household, age: int) -> list[Resident]:
        """Unmarried brothers and sisters, the youngest of the given age in days."""
        random = self._random
        born = day - age
        father = self.stranger("M", born - years(random, 30, 46), born, home.parish)
        mother = self.stranger("F", born - years(random, 29, 42), born, home.parish)
        parents = Parentage(father, mother, married=True, acknowledged=True)
        siblings: dict[str, Resident] = {}
        for _ in range(random.randint(1, 4)):
            sex = random.choice("MF")
            if (forename := FORENAMES[sex].draw(random)) not in siblings:
                who = self._child(parents, sex, forename, born, day - born + 1, home.parish)
                siblings[forename] = _housed(who, parents, home)
            born -= years(random, 1.5, 3.5)
        return list(siblings.values())

    def stranger(self, sex: str, born: int, alive_on: int, parish: Parish) -> Identity:
        """Someone who is named on certificates but has none of his or her own."""
        random = self._random
        local = random.random() < LOCAL_SURNAMES
        surname = random.choice(self._local_surnames) if local else any_surname(random)
        syndrome = any_syndrome(random)
        age, cause = fate(random, sex, syndrome, alive_on - born)
        forename, trade = FORENAMES[sex].draw(random), parish.any_trade(random, sex)
        number = next(self._numbers)
        return Identity(
            number, sex, forename, "", surname, born, born + age, cause, syndrome, trade
        )

    def _child(
        self, parents: Parentage, sex: str, forename: str, born: int, lived: int, parish: Parish
    ) -> Identity:
        random = self._random
        father, mother = parents.father, parents.mother
        surname = father.surname if parents.acknowledged else mother.surname
        middle = self._middle_name(sex, forename, parents)
        syndrome = random.choice((father.syndrome, None)) or random.choice((mother.syndrome, None))
        age, cause = fate(random, sex, syndrome, lived)
        follows = sex == "M" and random.random() < FATHERS_TRADE
        trade = father.trade if follows else parish.any_trade(random, sex)
        number = next(self._numbers)
        return Identity(
            number, sex, forename, middle, surname, born, born + age, cause, syndrome, trade
        )

    def _forename(self, day: int, sex: str, mother: Resident, father: Resident | None) -> str:
        """The first name due by custom that no living sibling has, so a dead child's is reused."""
        siblings = mother.children + (father.children if father else [])
        taken = {sibling.forename for sibling in siblings if sibling.dies >= day}
        for namesake in _namesakes(sex, mother, father):
            if namesake.forename not in taken and self._random.random() < NAMED_BY_CUSTOM:
                return namesake.forename
        while (forename := FORENAMES[sex].draw(self._random)) in taken:
            pass
        return forename

    def _middle_name(self, sex: str, forename: str, parents: Parentage) -> str:
        random = self._random
        if random.random() >= MIDDLE_NAMES:
            return ""
        maternal = parents.acknowledged and random.random() < 0.5
        name = parents.mother.surname if maternal else FORENAMES[sex].draw(random)
        return "" if name == forename else name


def _namesakes(sex: str, mother: Resident, father: Resident | None) -> list[Identity]:
    """The Scottish pattern: the two grandparents of the child's sex, and then the parent."""
    if sex == "F":
        return [mother.parents.mother, *([father.parents.mother] if father else []), mother.who]
    if father:
        return [father.parents.father, mother.parents.father, father.who]
    return [mother.parents.father]


def _housed(who: Identity, parents: Parentage, home: Household) -> Resident:
    resident = Resident(who, parents, home)
    home.members.append(resident)
    return resident
