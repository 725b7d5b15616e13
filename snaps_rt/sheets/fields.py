"""The flat names of a certificate's fields, and the headers that are taken to mean them."""

import re
from typing import Final

from rapidfuzz import fuzz, process

from snaps_rt.certificates.numerals import plain
from snaps_rt.certificates.schema import Bystander, Certificate, Party, People

Path = tuple[str, ...]

PRINCIPAL: Final = "principal"  # stands for the child or the deceased, by the row's kind
FULL_NAME: Final = "name"  # to be split
DATE_FIELDS: Final = ("date", "registered", "birth_date")
NAME_FIELDS: Final = (FULL_NAME, "forename", "surname", "maiden_surname", "other_surnames")

_NESTED: Final = ("parents_marriage", "others", "extra", "people")
_OF_THE_PRINCIPAL: Final = (
    "forename",
    "surname",
    "maiden_surname",
    "sex",
    "age",
    "birth_date",
    "marital_status",
)
_SYNONYMS: Final = (
    (r"'s\b|\(s\)", ""),
    (r"(?:fore|first|given|christian)[\W_]?names?", "forename"),
    (r"(?:last|family)[\W_]?name", "surname"),
    (r"maiden[\W_]?name", "maiden surname"),
    (r"full[\W_]?name", "name"),
    (r"gender", "sex"),
    (r"date[\W_]of[\W_]birth", "birth date"),
    (r"place[\W_]of[\W_]birth", "birth place"),
    (r"(father|mother|groom|bride|child|spouse)s(?![a-z])", r"\1"),
    (r"^people[\W_]", ""),
)
_OTHER: Final = re.compile(r"others?(\d{1,2})([a-z]+)")
_EXTRA: Final = re.compile(r"extra[_. ](.+)", re.IGNORECASE | re.DOTALL)


def squashed(header: str) -> str:
    """Without case, accents, spacing or punctuation."""
    return re.sub(r"[^a-z0-9]", "", plain(header))


def _paths() -> dict[str, Path]:
    paths: dict[str, Path] = {
        name: (name,) for name in Certificate.__struct_fields__ if name not in _NESTED
    }
    paths |= {f"parents_marriage_{name}": ("parents_marriage", name) for name in ("date", "place")}
    paths |= {name: ("people", PRINCIPAL, name) for name in _OF_THE_PRINCIPAL}
    for role in People.__struct_fields__:
        paths[role] = "people", role, FULL_NAME
        for name in (*Party.__struct_fields__, FULL_NAME):
            paths[f"{role}_{name}"] = "people", role, name
    return paths


_PATHS: Final = _paths()
_BY_KEY: Final = {squashed(name): path for name, path in _PATHS.items()} | {
    squashed(f"{path[2]} of {path[1]}"): path for path in _PATHS.values() if path[0] == "people"
}
_OF_OTHERS: Final = {squashed(name): name for name in (*Bystander.__struct_fields__, FULL_NAME)}


def path_of(header: str) -> Path | None:
    """Where in a certificate a column of this name goes."""
    if extra := _EXTRA.fullmatch(header):
        return "extra", extra[1]
    key = _key(header)
    if (other := _OTHER.fullmatch(key)) and other[2] in _OF_OTHERS:
        return "others", other[1].zfill(2), _OF_OTHERS[other[2]]
    return _BY_KEY.get(key)


def nearest_field(header: str) -> str | None:
    found = process.extractOne(
        _key(header), list(_PATHS), scorer=fuzz.ratio, processor=squashed, score_cutoff=70
    )
    return found[0] if found else None


def _key(header: str) -> str:
    words = plain(header)
    for pattern, usual in _SYNONYMS:
        words = re.sub(pattern, usual, words)
    return squashed(words)
