"""The stored rows of what the linker counts and learns."""

from msgspec import Struct

from snaps_rt.commands import Judgement


class Generation(Struct, array_like=True, gc=False):
    """The lists have an item for each outcome."""

    until: int  # the command at which the weights are next worked out
    counts: list[int]
    weights: list[int]


class Ruling(Struct, array_like=True):
    """A stored judgement."""

    judgement: Judgement
    command: int
    left: int  # mention numbers
    right: int
    suspended: str = ""  # why, if a later correction has made it impossible
