"""How alike a stored word is to one asked for, from 0 to 100, for each kind of word."""

from typing import Final

from rapidfuzz.distance import OSA

from snaps_rt.certificates.names import family_name
from snaps_rt.certificates.words import UNREAD, could_be

EXACT: Final = 100
MAX_EDITS: Final = 2
PET_NAME: Final = 85
PART_OF_PLACE: Final = 85
PARTLY_READ: Final = 95
INITIAL: Final = 60
UNKNOWN: Final = 30  # a blank beats a value that is plainly different


def edits_allowed(asked: str) -> int:
    """Two slips turn most short names into other names."""
    return 0 if len(asked) < 2 else 1 if len(asked) < 5 else MAX_EDITS


def _as_far_as_read(asked: str, stored: str) -> int:
    """Either may have letters that could not be read. The more that could, the better."""
    for partial, other in ((stored, asked), (asked, stored)):
        if UNREAD in partial and could_be(partial, other):
            read = len(partial) - partial.count(UNREAD)
            return INITIAL + (PARTLY_READ - INITIAL) * read // len(other)
    return 0


class Likeness:
    """By slips of the pen: letters added, dropped, changed or swapped. Surnames need no more.

    Subclasses know of words that are related though spelt apart. Such a pair must share a key.
    """

    def similarity(self, asked: str, stored: str) -> int:
        related = max(self.relatedness(asked, stored), _as_far_as_read(asked, stored))
        edits = OSA.distance(asked, stored)
        if edits > edits_allowed(asked):
            return related
        return max(EXACT - EXACT * edits // (len(asked) + 1), related)

    def relatedness(self, asked: str, stored: str) -> int:
        return 0

    def filing_keys(self, stored: str) -> list[str]:
        return []

    def seeking_keys(self, asked: str) -> list[str]:
        return self.filing_keys(asked)


class ForenameLikeness(Likeness):
    """Jessie is Janet, and J. may be either."""

    def relatedness(self, asked: str, stored: str) -> int:
        family = family_name(stored)
        if family == asked or family_name(asked) in (stored, family):
            return PET_NAME
        return INITIAL if asked == stored[0] or stored == asked[0] else 0

    def filing_keys(self, stored: str) -> list[str]:
        return [stored, family_name(stored), stored[0] + "."]

    def seeking_keys(self, asked: str) -> list[str]:
        return [asked, family_name(asked), asked[0], asked + "."]


class PlaceLikeness(Likeness):
    """Dornoch is near enough to "Dornoch, Sutherland"."""

    def relatedness(self, asked: str, stored: str) -> int:
        one, other = set(asked.split()), set(stored.split())
        return PART_OF_PLACE if one <= other or other <= one else 0

    def filing_keys(self, stored: str) -> list[str]:
        return stored.split()
