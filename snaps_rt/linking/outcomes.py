"""Every way that a comparison can come out, with how often it does among true and false matches.

`m`, among true matches, is a starting belief for carefully kept registers; `learning` moves it.
`u`, among false ones, is fixed. It is 1 where the rarity of the shared value is used instead.
"""

from typing import Final, NamedTuple


class Outcome(NamedTuple):
    group: str
    name: str
    m: float
    u: float


OUTCOMES: Final[list[Outcome]] = []


def _group(group: str, *outcomes: tuple[str, float, float]) -> int:
    """Enter the outcomes, and give the code of the first. The rest follow on."""
    OUTCOMES.extend(Outcome(group, *outcome) for outcome in outcomes)
    return len(OUTCOMES) - len(outcomes)


# Degrees of likeness. All but the last are also offsets within the two name groups.
SAME: Final = 0
VARIANT: Final = 1
CLOSE: Final = 2
SIMILAR: Final = 3
DIFFERENT: Final = 4
INITIAL: Final = 5  # not learned: it says how a name was written, not how well

FORENAMES: Final = _group(
    "forename",
    ("same", 0.92, 1),
    ("variant", 0.05, 1),
    ("close", 0.02, 1),
    ("similar", 0.006, 1),
    ("different", 0.004, 1),
)
SURNAMES: Final = _group(
    "surname",
    ("same", 0.95, 1),
    ("variant", 0.002, 1),
    ("close", 0.034, 1),
    ("similar", 0.01, 1),
    ("different", 0.004, 1),
)

# In each pair, agreement comes first.
MIDDLE_NAMES: Final = _group("middle name", ("same", 0.95, 1), ("different", 0.05, 1))
SEXES: Final = _group("sex", ("same", 0.995, 1), ("different", 0.005, 1))
TRADES: Final = _group("trade", ("same", 0.6, 1), ("different", 0.4, 1))
HOMES: Final = _group("home", ("same", 0.8, 1), ("different", 0.2, 1))
HAUNTS: Final = _group("relative's home", ("same", 0.5, 1), ("different", 0.5, 1))
HOUSES: Final = _group("address", ("same", 0.5, 1), ("different", 0.5, 1))
LODGINGS: Final = _group("relative's address", ("same", 0.2, 1), ("different", 0.8, 1))
SURVIVALS: Final = _group("alive after death", ("no", 0.9995, 0.8), ("yes", 0.0005, 0.5))
MOURNINGS: Final = _group("alive after being called dead", ("no", 0.99, 0.9), ("yes", 0.01, 0.3))
LIFE_STAGES: Final = _group("impossible age", ("no", 0.9995, 1), ("yes", 0.0005, 0.5))
STATUSES: Final = _group("single after marrying", ("no", 0.99, 0.9), ("yes", 0.01, 0.4))

ERAS: Final = _group("generations apart", ("no", 0.999, 1), ("yes", 0.001, 1))

WEDDINGS: Final = _group(
    "wedding", ("same", 0.9, 1), ("one part differs", 0.099, 0.015), ("different", 0.001, 1)
)

# Years between two stated births. `u` is for people born within a decade or so of each other.
AGE_STEPS: Final = (0, 1, 2, 5, 10)
ADULT_AGES: Final = _group(
    "age",
    ("same", 0.6, 1),
    ("within 1 year", 0.2, 0.1),
    ("within 2 years", 0.09, 0.1),
    ("within 5 years", 0.08, 0.25),
    ("within 10 years", 0.025, 0.28),
    ("further", 0.005, 0.22),
)
CHILD_AGES: Final = _group(
    "child's age",
    ("same", 0.85, 1),
    ("within 1 year", 0.12, 0.1),
    ("within 2 years", 0.015, 0.1),
    ("within 5 years", 0.01, 0.25),
    ("within 10 years", 0.003, 0.28),
    ("further", 0.002, 0.22),
)

CLASHES: Final = _group("births under nine months apart", ("no", 0.999, 0.85), ("yes", 0.001, 0.3))
SPACING_STEPS: Final = (4, 8, 14)
SPACINGS: Final = _group(
    "nearest births",
    ("within 4 years", 0.8, 0.5),
    ("within 8 years", 0.13, 0.24),
    ("within 14 years", 0.05, 0.17),
    ("further", 0.02, 0.09),
)
WEDLOCK_STEPS: Final = (-2, 4, 12, 25)
WEDLOCKS: Final = _group(
    "first birth known after the wedding",
    ("long before", 0.02, 0.22),
    ("within 4 years", 0.55, 0.28),
    ("within 12 years", 0.3, 0.3),
    ("within 25 years", 0.125, 0.17),
    ("further", 0.005, 0.03),
)
SUCCESSIONS: Final = _group(
    "second union",
    ("soon after the first partner's death", 0.4, 0.015),
    ("long after it", 0.15, 0.06),
    ("soon after the first union's last trace", 0.25, 0.08),
    ("long after that", 0.15, 0.15),
    ("while the first partner lived", 0.04, 0.3),
    ("while the first union lasted", 0.01, 0.4),
)
