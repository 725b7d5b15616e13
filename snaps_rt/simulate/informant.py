"""What an informant tells the registrar, and how it is spelt: true in the main, seldom the same."""

from random import Random

from snaps_rt.simulate.chance import YEAR
from snaps_rt.simulate.names import FORENAMES
from snaps_rt.simulate.population import Identity

PET_NAMES = {
    "Janet": ("Jessie", "Jessie", "Jenny"),
    "Jane": ("Jean", "Jeanie"),
    "Margaret": ("Maggie", "Peggy"),
    "Elizabeth": ("Betsy", "Eliza", "Lizzie"),
    "Isabella": ("Isabel", "Bella", "Isobel"),
    "Ann": ("Annie", "Anne"),
    "Catherine": ("Kate", "Catharine", "Katherine"),
    "Helen": ("Ellen", "Nellie"),
    "Christina": ("Christian", "Kirsty"),
    "Agnes": ("Nancy",),
    "Euphemia": ("Effie",),
    "Marjory": ("May", "Margery"),
    "Grace": ("Grizel",),
    "Williamina": ("Mina", "Wilhelmina"),
    "Susan": ("Susannah",),
    "Alexander": ("Alex", "Sandy"),
    "Archibald": ("Archie",),
    "Donald": ("Daniel",),
    "Patrick": ("Peter",),
    "Murdo": ("Murdoch",),
    "Francis": ("Frank",),
    "Henry": ("Harry",),
}
ABBREVIATIONS = {
    "William": "Wm", "James": "Jas", "Alexander": "Alexr", "Robert": "Robt", "Thomas": "Thos",
    "George": "Geo", "John": "Jno", "Charles": "Chas", "Andrew": "Andw", "Archibald": "Archd",
    "Donald": "Dond", "Samuel": "Saml", "Margaret": "Margt", "Elizabeth": "Elizth",
    "Catherine": "Cath",
}  # fmt: skip
RESPELLINGS = (
    ("Thomson", "Thompson"), ("ston", "stone"), ("Stewart", "Stuart"), ("Clark", "Clarke"),
    ("Paterson", "Patterson"), ("Fraser", "Frazer"), ("Munro", "Monro"), ("Gray", "Grey"),
    ("White", "Whyte"), ("Reid", "Reed"), ("Allan", "Allen"), ("Morrison", "Morison"),
    ("ie", "y"), ("ll", "l"), ("ock", "och"), ("ley", "lay"), ("tt", "t"),
)  # fmt: skip


class Informant:
    def __init__(self, random: Random) -> None:
        self._random = random

    def chance(self, share: float) -> bool:
        return self._random.random() < share

    def forename(self, who: Identity, *, principal: bool) -> str:
        """More care is taken over the person whom the entry is about."""
        name = who.forename
        if name in PET_NAMES and self.chance(0.15 if who.sex == "F" else 0.03):
            name = self._random.choice(PET_NAMES[name])
        elif self.chance(0.01 if principal else 0.06):
            name = ABBREVIATIONS.get(name, name)
        if who.middle_name and self.chance(0.85 if principal else 0.45):
            return f"{name} {who.middle_name}"
        return name

    def wrong_forename(self, who: Identity) -> str:
        return FORENAMES[who.sex].draw(self._random)

    def surname(self, name: str) -> str:
        """Call it once for a certificate's family, since one hand spells a name one way."""
        if name.startswith("Mac") and name[3].isupper():
            (prefix,) = self._random.choices(("Mc", "Mac", "M'"), (12, 7, 1))
            return prefix + name[3:] if self.chance(0.8) else (prefix + name[3:]).title()
        if self.chance(0.08):
            for usual, other in RESPELLINGS:
                if usual in name:
                    return name.replace(usual, other)
        return name

    def age_at_marriage(self, days: int) -> str:
        """Older brides and grooms take off a few years."""
        age = int(days / YEAR)
        if age > 28 and self.chance(0.3):
            return str(age - self._random.randint(1, 4))
        return str(age + self._random.choice((-1, 1)) * self.chance(0.12))

    def age_at_death(self, days: int) -> str:
        """Exact for a child, and ever more of a guess, often a round one, for the old."""
        if days < 2 * YEAR:
            return _age_of_infant(days)
        age = days / YEAR
        if age > 20 and self.chance(age / 150):
            age += self._random.gauss(0, age / 25)
        if age > 35 and self.chance(0.12):
            return str(5 * round(age / 5))
        return str(int(age))

    def wedding_day(self, day: int) -> int:
        """Fathers forget the day, or the year."""
        if self.chance(0.08):
            return day + self._random.randint(-10, 10)
        return day - 365 * self.chance(0.04)

    def delay(self, longest: int) -> int:
        return self._random.randint(0, longest)


def _age_of_infant(days: int) -> str:
    for unit, length, least in (("month", YEAR / 12, 2), ("week", 7, 2), ("day", 1, 1)):
        if (number := int(days / length)) >= least:
            return f"{number} {unit}{'s' * (number > 1)}"
    return "2 hours"
