"""What a store holds, so that a reader can tell "not found" from "not looked for"."""

from msgspec import Struct


class Covered(Struct):
    """The certificates of one kind from one place."""

    place: str
    kind: str
    first_year: int
    last_year: int
    certificates: int
