"""A pedigree as a file."""

from typing import NamedTuple


class Rendered(NamedTuple):
    text: str
    media_type: str
    suffix: str  # with its dot
    notes: list[str]  # what was dropped or had to be invented; each one line, with ids and no names
