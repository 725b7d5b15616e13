"""Forenames and surnames, reduced to the forms in which they are compared."""

import re
from functools import lru_cache
from importlib.resources import files
from typing import Final

from snaps_rt.certificates.words import UNREAD, fold

_TITLES: Final = frozenset(
    "mr mrs miss ms dr rev revd sir lady dame capt widow jun junr jr sen senr sr esq".split()
)
_NO_FORENAMES: Final = frozenset(
    "infant baby child son daughter male female boy girl stillborn wife".split()
)
_MAC: Final = re.compile(r"\bM(?:['\u2019\u2018`]|a?c\b\.?)\s*(?=\w\w)|\bMc", re.IGNORECASE)
_ALTERNATIVES: Final = re.compile(r"\s+(?:or|alias|vel|formerly)\s+|\s*/\s*", re.IGNORECASE)
_DIGIT: Final = re.compile(r"\d")
_LATIN_CASES: Final = (
    ("i", "us"),
    ("o", "us"),
    ("um", "us"),
    ("ae", "a"),
    ("am", "a"),
    ("em", "es"),
)


def _load_forenames() -> tuple[dict[str, str], dict[str, tuple[str, ...]]]:
    full_forms: dict[str, str] = {}
    families: dict[str, tuple[str, ...]] = {}
    for line in files("snaps_rt.certificates").joinpath("forenames.txt").read_text().splitlines():
        if not line.startswith("#"):
            same, _, related = line.partition("|")
            name, *forms = same.split()
            full_forms.update(dict.fromkeys(forms, name))
            for member in (name, *related.split()):
                families[member] = (*families.get(member, ()), name)
    return full_forms, families


_FULL_FORMS, _FAMILIES = _load_forenames()


@lru_cache(maxsize=1 << 16)
def read_forenames(text: str) -> tuple[str, ...]:
    """Each forename in turn, with abbreviations and Latin forms written out."""
    words = _letters(_ALTERNATIVES.split(text, maxsplit=1)[0]).split()
    return tuple(
        _full_form(word) for word in words if word not in _TITLES and word not in _NO_FORENAMES
    )


@lru_cache(maxsize=1 << 16)
def read_surnames(text: str) -> tuple[str, ...]:
    """The surname as one word, and then any other that is offered, as in "Ross or Mackay"."""
    if not fold(text):
        return ()
    names = (_letters(part).replace(" ", "") for part in _ALTERNATIVES.split(text, maxsplit=3))
    return tuple(name for name in names if name)


def family_name(forename: str) -> str:
    """The name that this one most often stands for: "janet" for "jessie"."""
    families = _FAMILIES.get(forename)
    return forename if families is None else families[0]


def is_known_forename(name: str) -> bool:
    return name in _FAMILIES


def are_variants(one: str, other: str) -> bool:
    """Whether one person might well go by both forenames."""
    families = _FAMILIES.get(other, ())
    if any(family in families for family in _FAMILIES.get(one, ())):
        return True
    if other in _nominatives(one) or one in _nominatives(other):
        return True
    return _shortens(one, other) or _shortens(other, one)


def _shortens(short: str, full: str) -> bool:
    """Clerks cut a name off, or kept its start and last letter: "theo", "theodr", "kenh"."""
    if len(short) < 3 or len(full) < len(short) + 2 or short in _FAMILIES:
        return False
    return full.startswith(short) or (full.startswith(short[:-1]) and short[-1] == full[-1])


def _letters(text: str) -> str:
    folded = fold(_MAC.sub("Mac", text))
    words = _DIGIT.sub(UNREAD, folded).split()
    return " ".join(word for word in words if word.strip(UNREAD))


def _full_form(word: str) -> str:
    if word in _FAMILIES:
        return word
    for form in (word, *_nominatives(word)):
        # Antonio and Roberto are names of their own more often than Latin datives.
        if form in _FULL_FORMS and (form == word or not word.endswith("o")):
            return _FULL_FORMS[form]
    return word


def _nominatives(word: str) -> list[str]:
    return [word.removesuffix(case) + end for case, end in _LATIN_CASES if word.endswith(case)]
