"""The stored rows of what the linker counts and learns."""

from msgspec import Struct

from snaps_rt.commands import Judgement


class Word(Struct, array_like=True, gc=False):
    """One distinct spelling. The lists have an item for each slot of its lexicon."""

    code: int
    text: str
    counts: list[int]
    standards: list[int]  # the code of the word that it is taken to mean
    root: int  # shared by a forename and its pet forms
    count: int = 0
    recheck_count: int = 0  # `standards` is worked out again when the word's count reaches this,
    recheck_total: int = 0  # or the whole lexicon's reaches this
    listed: bool = False  # common enough for other spellings to be mended to it


class Census(Struct, array_like=True, gc=False):
    size: int
    total: int
    totals: list[int]  # by slot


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
