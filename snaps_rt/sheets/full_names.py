"""Splitting a name that is written in one cell."""

import re
from typing import Final

from snaps_rt.certificates.names import PARTICLES, TITLES, split_maiden
from snaps_rt.certificates.words import fold

_DEAD: Final = re.compile(r"\(?\s*(?:[+†]|\b(?:deceased|decd|dec'd)\b\.?)\s*\)?", re.IGNORECASE)
_ALTERNATIVE: Final = ("or", "alias", "vel", "y")  # "Ross or Mackay", "Abalos y Cucho"
_WORD: Final = re.compile(r"[(\[][^)\]]*[)\]](?!\S)|\S+")


def split_name(written: str) -> dict[str, str | bool]:
    """A party's fields from "Ann Mackay M.S. Ross", "Mackay, Ann" or "Juan de la Roca +"."""
    name, marks = _DEAD.subn("", written)
    name, maiden = split_maiden(name)
    surname, comma, forename = name.partition(",")
    if not comma or fold(forename) in TITLES:
        forename, surname = _at_last_word(name.replace(",", " "))
    parts = {"forename": forename, "surname": surname, "maiden_surname": maiden}
    fields: dict[str, str | bool] = {key: part.strip(" ,") for key, part in parts.items()}
    return {key: value for key, value in (fields | {"deceased": bool(marks)}).items() if value}


def _at_last_word(name: str) -> tuple[str, str]:
    words = _WORD.findall(name)
    if not fold(name):
        return name, ""
    start = len(words) - 1
    while start > 0 and (fold(words[start]) in TITLES or words[start][0] in "(["):
        start -= 1  # "Ross junr", "Ross (sic)"
    while start > 1:
        if fold(words[start - 1]) in PARTICLES:
            start -= 1
        elif start > 2 and fold(words[start - 1]) in _ALTERNATIVE:
            start -= 2
        else:
            break
    start = max(start, 1)  # a word alone is a forename
    return " ".join(words[:start]), " ".join(words[start:])
