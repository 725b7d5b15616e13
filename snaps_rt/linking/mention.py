"""One role on one certificate, read into whole numbers. Throughout, 0 means unknown."""

from typing import Any, Final

MALE: Final = 1
FEMALE: Final = 2

KINDS: Final = ("birth", "death", "marriage")
BIRTH: Final = 0
DEATH: Final = 1
MARRIAGE: Final = 2

# The part that a role plays. Those up to NEWLYWED are principals: the certificate is about them.
BABY: Final = 0
DECEASED: Final = 1
NEWLYWED: Final = 2
PARENT: Final = 3
SPOUSE: Final = 4

ROLE_NAMES: Final = (
    "child",
    "deceased",
    "groom",
    "bride",
    "father",
    "mother",
    "groom_father",
    "groom_mother",
    "bride_father",
    "bride_mother",
    "spouse",
    "spouse_2",
    "spouse_3",
    "groom_former_spouse",
    "bride_former_spouse",
)
ROLE_CODES: Final = {role: code for code, role in enumerate(ROLE_NAMES)}

SINGLE: Final = 1
MARRIED: Final = 2
WIDOWED: Final = 3
DIVORCED: Final = 4

# What the certificate implies about being alive on its date.
ALIVE: Final = 1
DEAD: Final = 2


class Mention:
    """Names, places and trades are lexicon codes; dates are `date.toordinal` days.

    It is a plain class, so that when compiled its numbers are unboxed: half the memory of a Struct.
    """

    number: int = 0
    certificate: int = 0  # the command that brought the current revision
    kind: int = 0
    role: int = 0  # index into ROLE_NAMES
    part: int = 0
    rite: bool = False  # a baptism, burial or banns, which only lies near the event itself
    first: int = 0  # the certificate's date lies from `first` to `last`
    last: int = 0
    place: int = 0  # of the event

    sex: int = 0  # as stated, or else as the role or forename implies
    side: int = 0  # MALE for the husband or father of a couple, FEMALE for the wife or mother
    forename: int = 0  # these are repaired: misspellings mended, swapped fields turned round
    middle_name: int = 0
    surname: int = 0  # at birth
    alias: int = 0  # a second candidate for the surname at birth
    married_name: int = 0
    spelt_forename: int = 0  # these three keep their spelling
    spelt_surname: int = 0
    spelt_married_name: int = 0

    born_first: int = 0  # from a stated birth date or age
    born_last: int = 0
    era: int = 0  # the likeliest birth day, guessed from relatives if need be
    life: int = 0
    status: int = 0
    trade: int = 0
    home: int = 0  # a place
    address: int = 0
    away: bool = False  # `home` and `address` are a grown child's, and only perhaps this person's
    wedding: int = 0  # to the first of `partners`, as the digits yyyymmdd; unread parts are 0

    father: int = 0  # mention numbers; adoptive and step parents are left out
    mother: int = 0
    child: int = 0
    partners: tuple[int, ...] = ()
    is_anchor: bool = False  # it stands for the couple that it makes with `partners[0]`
    child_forename: int = 0  # copied from the child, so that families compare without loading it
    child_first: int = 0
    child_last: int = 0

    filed: int = 0  # a bit for each index that holds this mention
    same: tuple[int, ...] = ()  # mentions that a judgement in force ties it to, or keeps it from
    apart: tuple[int, ...] = ()

    def name_codes(self) -> tuple[int, ...]:
        mended = (self.forename, self.middle_name, self.surname, self.alias, self.married_name)
        spelt = (self.spelt_forename, self.spelt_surname, self.spelt_married_name)
        return (*mended, *spelt, self.child_forename)


def pack_address(place: int, street: int, house_number: int) -> int:
    return place << 40 | street << 14 | house_number


def place_of(address: int) -> int:
    return address >> 40


def street_of(address: int) -> int:
    return address >> 14 & (1 << 26) - 1


# fmt: off
def to_row(m: Mention) -> object:
    """The stored form."""
    return (
        m.number, m.certificate, m.kind, m.role, m.part, m.rite, m.first, m.last, m.place, m.sex,
        m.side, m.forename, m.middle_name, m.surname, m.alias, m.married_name, m.spelt_forename,
        m.spelt_surname, m.spelt_married_name, m.born_first, m.born_last, m.era, m.life, m.status,
        m.trade, m.home, m.address, m.away, m.wedding, m.father, m.mother, m.child, m.partners,
        m.is_anchor, m.child_forename, m.child_first, m.child_last, m.filed, m.same, m.apart,
    )


def from_row(row: Any) -> Mention:
    m = Mention()
    (
        m.number, m.certificate, m.kind, m.role, m.part, m.rite, m.first, m.last, m.place, m.sex,
        m.side, m.forename, m.middle_name, m.surname, m.alias, m.married_name, m.spelt_forename,
        m.spelt_surname, m.spelt_married_name, m.born_first, m.born_last, m.era, m.life, m.status,
        m.trade, m.home, m.address, m.away, m.wedding, m.father, m.mother, m.child, partners,
        m.is_anchor, m.child_forename, m.child_first, m.child_last, m.filed, same, apart,
    ) = row
    m.partners, m.same, m.apart = tuple(partners), tuple(same), tuple(apart)
    return m
# fmt: on
