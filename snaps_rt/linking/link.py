"""The record of why two mentions are held to be one person."""

from typing import Final

from snaps_rt.store.table import pack, unpacker

# Why two mentions were compared.
BASES: Final = ("couple", "partner", "sibling", "parent", "namesake", "judgement")
COUPLE: Final = 0  # both partners match another couple
PARTNER: Final = 1  # both are partners of one person
SIBLING: Final = 2  # both are children of one parent
PARENT: Final = 3  # both are the father, or the mother, of one person
NAMESAKE: Final = 4  # no relative in common
JUDGEMENT: Final = 5

_unpack_weights: Final = unpacker(list[int])


class Link:
    """`score` is log-odds in hundredths of a nat. The weights are seldom read, so stay packed."""

    __slots__ = ("basis", "left", "packed_weights", "right", "score")

    def __init__(
        self, left: int, right: int, basis: int, score: int, weights: list[int] | bytes
    ) -> None:
        self.left = left  # the mention that was being resolved
        self.right = right  # the mention through which its person was found
        self.basis = basis
        self.score = score
        self.packed_weights = weights if isinstance(weights, bytes) else pack(weights)

    @property
    def weights(self) -> list[int]:
        """By `evidence.FIELDS`. They add up to the score."""
        weights: list[int] = _unpack_weights(self.packed_weights)
        return weights
