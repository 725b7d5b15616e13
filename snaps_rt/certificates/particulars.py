"""Sex, marital status and address, as written."""

import re
from functools import lru_cache
from typing import Final

from snaps_rt.certificates.words import fold

_SEXES: Final = {
    **dict.fromkeys("m male man boy son masculinus hombre varon masculino".split(), "male"),
    **dict.fromkeys("f female woman girl daughter dau femina mujer femenino".split(), "female"),
}
_STATUSES: Final = {
    **dict.fromkeys("s single bachelor batchelor bach spinster unmarried".split(), "single"),
    **dict.fromkeys("soltero soltera".split(), "single"),
    **dict.fromkeys("m married wife husband casado casada".split(), "married"),
    **dict.fromkeys("w widow widower widowed relict viudo viuda vidua viduus".split(), "widowed"),
    **dict.fromkeys("d divorced divorcee".split(), "divorced"),
}
_HOUSE: Final = re.compile(r"(?:no )?(\d{1,4})[a-z]? (.+)")
_STREET_WORDS: Final = {"st": "street", "rd": "road", "pl": "place", "sq": "square", "la": "lane"}


def read_sex(text: str) -> str | None:
    return _SEXES.get(fold(text))


def read_status(text: str) -> str | None:
    return _STATUSES.get(fold(text).partition(" ")[0])


@lru_cache(maxsize=1 << 15)
def read_address(text: str) -> tuple[int, str, str]:
    """House number, street and place; 0 or empty for any that is not there."""
    head, _, place = text.rpartition(",")
    if not head.strip(" 0123456789"):
        head, place = text, ""
    street, number = fold(head), 0
    if house := _HOUSE.fullmatch(street):
        number, street = int(house[1]), house[2]
    name, space, last = street.rpartition(" ")
    return number, name + space + _STREET_WORDS.get(last, last), fold(place)
