"""A row of the register."""

from msgspec import Struct


class Entry(Struct, array_like=True, gc=False):
    """All that has arrived under one certificate id."""

    history: list[int]  # command numbers, the current revision last
    mentions: dict[str, int]  # every role it ever had; a role keeps its number through corrections
