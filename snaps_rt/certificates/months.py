"""Month names, abbreviated, misspelt or in the Roman numerals of continental registers."""

from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

SPELLINGS = (
    "january jan jany janry i",
    "february feb febr feby febry ii",
    "march mar mch iii",
    "april apr apl iv",
    "may v",
    "june jun vi",
    "july jul vii",
    "august aug augt viii",
    "september sep sept sepr septr ix",
    "october oct octr x",
    "november nov novr xi",
    "december dec decr xii",
)
NUMBERS = {word: number for number, row in enumerate(SPELLINGS, 1) for word in row.split()}
# Only the full and three-letter forms attract misspellings: anything short is near a numeral.
USUAL = {word: NUMBERS[word] for row in SPELLINGS for word in row.split()[:2] if len(word) > 2}


class Month(NamedTuple):
    number: int
    exact: bool


@lru_cache(maxsize=4096)
def month_named(word: str) -> Month | None:
    """The month that a lower-case word names, if it is nearer to one than to any other."""
    # A lone letter is more often a slip than a numeral.
    if word in NUMBERS:
        return Month(NUMBERS[word], exact=True) if len(word) > 1 else None
    if sum(map(str.isalpha, word)) < 2 or len(word) < 3:
        return None
    distances = {usual: OSA.distance(word, usual) for usual in USUAL}
    least = min(distances.values())
    nearest = {USUAL[usual] for usual, distance in distances.items() if distance == least}
    tolerated = 2 if len(word) > 5 else 1
    return Month(nearest.pop(), exact=False) if least <= tolerated and len(nearest) == 1 else None
