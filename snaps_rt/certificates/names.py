"""Forenames and surnames, reduced to the forms in which they are compared."""

import re
from functools import lru_cache
from importlib.resources import files
from typing import Final

from snaps_rt.certificates.schema import Party, Text
from snaps_rt.certificates.words import UNREAD, fold

PARTICLES: Final = frozenset(
    "de del della di da du dos la las le los van von der den ten ter mac mc st ap ab".split()
)
TITLES: Final = frozenset(
    "mr mrs miss ms dr rev revd sir lady dame capt widow jun junr jr sen senr sr esq".split()
)
_NO_FORENAMES: Final = frozenset(
    "infant baby child son daughter male female boy girl stillborn wife".split()
)
_MAC: Final = re.compile(r"\bM(?:['\u2019\u2018`]|a?c\b\.?)\s*(?=\w\w)|\bMc", re.IGNORECASE)
_MAIDEN: Final = re.compile(
    r"\b(?:(?-i:MS|M\. ?S\.?|m\. ?s\.?)|m/s|n[eé]\u0301?e|formerly|maiden (?:sur)?name)[\s:]+(?=\S)"
    # At the start of a name, these are a title and initials.
    r"|(?<=[\s(,])(?-i:ms[.\s:]+(?=\S)|(?:MS|M\. ?S|m\. ?s)\.(?=\w\w))",
    re.IGNORECASE,
)
_GENERATION: Final = r"senior|junior|[sj]nr|ii|iii|iv|the (?:younger|elder)|yr"
SUFFIX: Final = re.compile(rf"(?<=[\w?.])[ ,]+(?:{_GENERATION})\.?\s*$", re.IGNORECASE)
_REMARK: Final = re.compile(
    rf"\(\s*(?:dec|dec'?d|deceased|late|{_GENERATION}|{'|'.join(sorted(TITLES))})\.?\s*\)",
    re.IGNORECASE,
)
_ALTERNATIVES: Final = re.compile(
    rf"\s(?:or|alias|als\.?|vel|y)\s|/|\((?!sic|[?!])|{_MAIDEN.pattern}", re.IGNORECASE
)
_SPANISH_TITLE: Final = re.compile(r"^(?:don|do[nñ]a|fray)\s+(?=\w\w)", re.IGNORECASE)
# Letters that clerks used for one another before spelling was fixed.
_SAME_SOUNDS: Final = tuple(
    (re.compile(pattern), letter)
    for pattern, letter in (
        ("ph", "f"),
        ("y", "i"),
        ("v", "b"),
        ("z|c(?=[ei])", "s"),
        ("c?k|qu(?=[ei])|c(?!h)", "k"),
        ("g(?=[ei])", "j"),
        ("^h(?=[iu])|^g(?=ua)|(?<=t)h", ""),
        (r"(.)\1", r"\1"),
    )
)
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
    usual = next(filter(str.strip, _ALTERNATIVES.split(text, maxsplit=2)), "")
    words = _letters(_SPANISH_TITLE.sub("", usual)).split()
    return tuple(
        _full_form(word) for word in words if word not in TITLES and word not in _NO_FORENAMES
    )


@lru_cache(maxsize=1 << 16)
def read_surnames(text: str) -> tuple[str, ...]:
    """The surname as one word, and then any other: "Ross or Mackay", or "Roca" for "de la Roca"."""
    if not fold(text):
        return ()
    names, bare_names = [], []
    for part in _ALTERNATIVES.split(_REMARK.sub("", text), maxsplit=3):
        words = _letters(SUFFIX.sub("", part)).split()
        words = [word for word in words if word not in TITLES] or words
        names.append("".join(words))
        if len(words) > 1 and words[0] in PARTICLES:
            bare_names.append("".join([word for word in words if word not in PARTICLES]))
    return tuple([name for name in names + bare_names if name and name != "n"])  # nomen nescio


@lru_cache(maxsize=1 << 16)
def split_maiden(name: str) -> tuple[str, str]:
    """The name a woman goes by, and her first: of "Gunn formerly Bain M.S. Ross", Gunn and Ross."""
    known_by, *earlier = _MAIDEN.split(name)
    return (known_by.rstrip(" ,("), earlier[-1].rstrip(") ")) if earlier else (name, "")


def surnames_of(party: Party) -> tuple[Text, Text]:
    """The surname and the maiden surname, which may have been written in one field."""
    surname, maiden = party.surname, party.maiden_surname
    if isinstance(surname, str) and " " in surname and not maiden:
        return split_maiden(surname)
    return surname, maiden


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


def sound_alike(one: str, other: str) -> bool:
    return _sound(one) == _sound(other)


@lru_cache(maxsize=1 << 14)
def _sound(name: str) -> str:
    for pattern, letter in _SAME_SOUNDS:
        name = pattern.sub(letter, name)
    return name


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
