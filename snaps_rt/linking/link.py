"""The record of why two mentions are held to be one person."""

from typing import Final

from msgspec import Struct

# Why two mentions were compared.
BASES: Final = ("couple", "partner", "sibling", "parent", "namesake", "judgement")
COUPLE: Final = 0  # both partners match another couple
PARTNER: Final = 1  # both are partners of one person
SIBLING: Final = 2  # both are children of one parent
PARENT: Final = 3  # both are the father, or the mother, of one person
NAMESAKE: Final = 4  # no relative in common
JUDGEMENT: Final = 5


class Link(Struct, array_like=True, gc=False):
    left: int  # mention numbers
    right: int
    basis: int
    score: int  # log-odds, in hundredths of a nat
    weights: list[int]  # by `evidence.FIELDS`; they add up to the score
