"""Splitting a name that is written in one cell."""

import re
from typing import Final

from snaps_rt.certificates.names import PARTICLES, SUFFIX, TITLES, is_known_forename, split_maiden
from snaps_rt.certificates.words import fold

_DEAD: Final = re.compile(
    r"\(?\s*(?:[+†]|\b(?:deceased|decd|dec'd)\b\.?)\s*\)?|\(dec\.?\)", re.IGNORECASE
)
_ALTERNATIVE: Final = ("or", "alias", "vel", "y")  # "Ross or Mackay", "Abalos y Cucho"
_WORD: Final = re.compile(r"[(\[][^)\]]*[)\]](?!\S)|\S+")
_PREFIX: Final = re.compile(r"[MO]['\u2019\u2018`]|Ó")
# Before any other name, a bare O is more likely an initial. An Irish name often drops its O anyway.
_AFTER_O: Final = frozenset(
    """beirne boyle brian brien bryan byrne callaghan carroll connell conner connor conor dea
    doherty donnel donnell donoghue donohue donovan dowd driscoll dwyer farrell flaherty flynn gara
    gorman grady hagan halloran hanlon hara hare hea herlihy higgins kane keefe keeffe kelly leary
    loughlin mahoney mahony malley mara meara neal neil neill regan reilly riley riordan rourke
    shaughnessy shea sullivan toole""".split()
)
_RUN_ON: Final = re.compile(r"(?<=\w\.)(?=[A-Z][\w'\u2019])")  # "J.Ross"
_DEGREE: Final = re.compile(r"(?:dd|md|ma|ba|bd|mb|lld|llb|phd|jp|mp|ws|rn)\b")


def split_name(written: str) -> dict[str, str | bool]:
    """A party's fields from "Ann Mackay M.S. Ross", "Mackay, Ann" or "Juan de la Roca +"."""
    name, marks = _DEAD.subn("", written)
    name, maiden = split_maiden(name)
    surname, comma, forename = name.partition(",")
    if not comma or fold(forename) in TITLES or SUFFIX.fullmatch(name.rstrip(), len(surname)):
        forename, surname = _at_last_word(name.replace(",", " "))
    elif _describes(forename.strip(), surname):
        forename, surname = _at_last_word(surname)
    parts = {"forename": forename, "surname": surname, "maiden_surname": maiden}
    fields: dict[str, str | bool] = {key: part.strip(" ,") for key, part in parts.items()}
    return {key: value for key, value in (fields | {"deceased": bool(marks)}).items() if value}


def _describes(tail: str, head: str) -> bool:
    """As in "John Ross, farmer" and "John Ross, M.A.", but not "Ross, M.A." or "Ross, john"."""
    words = fold(_RUN_ON.sub(" ", head)).split()
    if len(words) < 2 or words[0] in (*PARTICLES, "o") or words[1] in _ALTERNATIVE:
        return False
    if _DEGREE.match(tail.replace(".", "").lower()) and tail[:2] != "Ma":  # "Ma." is Maria
        return True
    return tail[:1].islower() and not head.islower() and not is_known_forename(tail.split()[0])


def _at_last_word(name: str) -> tuple[str, str]:
    words = _WORD.findall(_RUN_ON.sub(" ", name))
    if not fold(name):
        return name, ""
    start = len(words) - 1
    if suffix := SUFFIX.search(name):
        before = start - len(suffix[0].split())
        # Senior is a surname too: "John Senior", "Mary Ann Senior".
        is_surname = "senior" in fold(suffix[0])
        if before > 0 and not (is_surname and is_known_forename(fold(words[before]))):
            start = before
    while start > 0 and (fold(words[start]) in TITLES or words[start][0] in "(["):
        start -= 1  # "Ross junr", "Ross (sic)"
    while start > 1:
        if _is_prefix(words[start - 1], words[start]):
            start -= 1
        elif start > 2 and fold(words[start - 1]) in _ALTERNATIVE:
            start -= 2
        else:
            break
    start = max(start, 1)  # a word alone is a forename
    return " ".join(words[:start]), " ".join(words[start:])


def _is_prefix(word: str, surname: str) -> bool:
    if word == "O":
        return fold(surname) in _AFTER_O
    return fold(word) in PARTICLES or _PREFIX.fullmatch(word) is not None
