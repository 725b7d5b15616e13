"""The stored rows of what the commands have done."""

from msgspec import Struct


class ChangeRecord(Struct, array_like=True, gc=False):
    """A link that was cut and made again within the command leaves no trace here."""

    moves: list[tuple[int, int, int]]  # mention, person before, person after; 0 is nobody
    merges: int
    splits: int


class Totals(Struct):
    commands: int = 0  # accepted so far, which is also the number of the last
    last_mention: int = 0
    certificates: int = 0  # current ones: a correction adds none, and a retraction takes one away
    births: int = 0
    deaths: int = 0
    marriages: int = 0
    mentions: int = 0
    people: int = 0
    merges: int = 0
    splits: int = 0
    judgements: int = 0
    unlinked: int = 0  # commands that made the linker fail, and were stored without links
