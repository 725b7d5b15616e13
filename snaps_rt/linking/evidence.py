"""Weights that add up. Each is a log-likelihood ratio in hundredths of a nat, a whole number."""

from math import exp, log
from typing import Final

NAT: Final = 100

FIELDS: Final = (
    "prior",
    "forename",
    "surname",
    "sex",
    "age",
    "lifespan",
    "marital status",
    "occupation",
    "parents",
    "partner",
    "wedding",
    "place",
    "address",
    "birth spacing",
    "child",
    "rivals",
    "ceiling",
    "similarity",
)
PRIOR: Final = 0
FORENAME: Final = 1
SURNAME: Final = 2
SEX: Final = 3
AGE: Final = 4
LIFESPAN: Final = 5
STATUS: Final = 6
TRADE: Final = 7
PARENTS: Final = 8
PARTNER: Final = 9
WEDDING: Final = 10
PLACE: Final = 11
ADDRESS: Final = 12
SPACING: Final = 13
CHILD: Final = 14
RIVALS: Final = 15
CEILING: Final = 16
SIMILARITY: Final = 17  # the paper's scorer has only this

LINK_AT: Final = 110  # three to one: a wrong relative is worse than a missing one
SURE: Final = 400
WORTH_WATCHING: Final = -200
HOPELESS: Final = -400


class Evidence:
    """`notes` are (outcome, weight) pairs laid end to end, for `learning` to count."""

    __slots__ = ("_outcome_weights", "notes", "total", "weights")

    def __init__(self, outcome_weights: list[int]) -> None:
        self._outcome_weights = outcome_weights
        self.weights = [0] * len(FIELDS)
        self.total = 0
        self.notes: list[int] = []

    def add(self, field: int, weight: int) -> None:
        self.weights[field] += weight
        self.total += weight

    def worth(self, outcome: int) -> int:
        return self._outcome_weights[outcome]

    def observe(self, field: int, outcome: int, rarity: int = 0) -> None:
        weight = self._outcome_weights[outcome] + rarity
        self.weights[field] += weight
        self.total += weight
        self.notes.append(outcome)
        self.notes.append(weight)


def weight(ratio: float) -> int:
    return int(NAT * log(ratio))


def ratio(weight: int) -> float:
    return exp(min(weight, 50 * NAT) / NAT)


def rivalry(scores: list[int]) -> int:
    """What a link loses to rivals with these scores, when at most one of them all can be right."""
    odds = 1.0
    for score in scores:
        odds += ratio(score)
    return -weight(odds)


def probability(score: int) -> float:
    return 1 / (1 + ratio(-score))
