"""How often each value was given for one field of one person.

Nearly all tallies hold one value, so a tally is a chain of small nodes and not a dict, and an empty
one is None. The first node always holds the commonest value.
"""

from typing import Final

LONGEST: Final = 16  # values beyond so many are not kept


class Tally:
    __slots__ = ("count", "rest", "value")

    def __init__(self, value: int, count: int) -> None:
        self.value = value
        self.count = count
        self.rest: Tally | None = None


def counted(tally: Tally | None, value: int, count: int) -> Tally | None:
    """The tally, with this many more of the value. 0 is no value."""
    if not value:
        return tally
    if tally is None:
        return Tally(value, count)
    node, length = tally, 1
    while node.value != value:
        if node.rest is None:
            if length == LONGEST:
                return tally
            node.rest = Tally(value, 0)
        node = node.rest
        length += 1
    node.count += count
    if node.count > tally.count:
        node.value, tally.value = tally.value, node.value
        node.count, tally.count = tally.count, node.count
    return tally


def count_of(tally: Tally | None, value: int) -> int:
    """-1 if the value is not there at all."""
    while tally is not None:
        if tally.value == value:
            return tally.count
        tally = tally.rest
    return -1


def commonest(tally: Tally | None) -> int:
    return 0 if tally is None else tally.value


def shared(mine: Tally | None, theirs: Tally | None) -> int:
    """The value that both give most often; 0 if they have none in common."""
    best, most = 0, -1
    while mine is not None:
        count = min(mine.count, count_of(theirs, mine.value))
        if count > most:
            best, most = mine.value, count
        mine = mine.rest
    return best


def variety(tally: Tally | None) -> int:
    length = 0
    while tally is not None:
        length += 1
        tally = tally.rest
    return length


def values(tally: Tally | None) -> list[int]:
    """The commonest first."""
    found = []
    while tally is not None:
        found.append(tally.value)
        tally = tally.rest
    return found
