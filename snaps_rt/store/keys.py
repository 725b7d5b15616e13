"""The key prefix of every table. A change to one, or to a row's layout, is a new format version."""

from typing import Final

FORMAT_VERSION: Final = 1

# What differs between replicas of one collection, and so is left out of the digest.
LOCAL: Final = b"\x00"
OFFSET: Final = LOCAL + b"offset"  # where to go on reading the journal
# Present while deleted text may linger in the files: the first key that it was under, in the one
# table that held it, or empty if it may be anywhere.
UNSCRUBBED: Final = LOCAL + b"unscrubbed"

COMMANDS: Final = b"c"  # command number -> command
CHANGES: Final = b"d"  # command number -> what it changed
ENTRIES: Final = b"e"  # certificate id -> its revisions and mention numbers
TOTALS: Final = b"t"
SETTINGS: Final = b"g"
HOLDINGS: Final = b"y"  # place and kind -> certificates by year
CASES: Final = b"f"  # case id -> the commands that made it

PERSONS: Final = b"p"  # person id -> mentions, with their links
OWNERS: Final = b"o"  # page of mention numbers -> person ids
JUDGEMENTS: Final = b"j"
JUDGED_CERTIFICATES: Final = b"i"
SECOND_THOUGHTS: Final = b"q"
LEARNED: Final = b"l"
COHORTS: Final = b"h"
APPEARANCES: Final = b"w"
CUSTOMS: Final = b"u"
ADDRESSES: Final = b"a"
RUNNERS_UP: Final = b"r"  # mention number -> the candidate that came second

# Each of these is shared out among several tables by a further byte.
NAMES: Final = b"N"
PLACES: Final = b"P"
STREETS: Final = b"R"
TRADES: Final = b"T"
COUPLE_BLOCKS: Final = b"C"
NAMESAKE_BLOCKS: Final = b"K"
SEARCH: Final = b"S"
GAZETTEER: Final = b"G"
REVIEW: Final = b"V"
